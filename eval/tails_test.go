package eval

import (
	"math/rand/v2"
	"testing"
)

func TestTailsAgreeWithAPlainList(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var packed tails
	var plain []tail
	for range 400 {
		rarity := 1 + r.IntN(40)
		for range r.IntN(100) {
			var next tail
			if r.IntN(rarity) == 0 {
				next = tail{1 + r.Float64(), r.Float64()}
				packed.add(len(plain), next)
			}
			plain = append(plain, next)
		}
		plain = plain[:max(len(plain)-r.IntN(90), 0)]
		packed.truncate(len(plain))
		var fresh tails
		for k, want := range plain {
			if got := packed.at(uint(k)); got != want {
				t.Fatalf("tail %d is %v, want %v", k, got, want)
			}
			if want != (tail{}) {
				fresh.add(k, want)
				if !packed.mayBeAmong(&Node{Index: int32(max(k-r.IntN(70), 0)), Count: 70}) {
					t.Fatalf("tail %d is overlooked", k)
				}
			}
		}
		if !packed.equal(&fresh) {
			t.Fatal("what was dropped has left a trace")
		}
	}
}
