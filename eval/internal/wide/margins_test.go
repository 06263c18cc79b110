package wide

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval/interval"
)

func holds(a Number, x *big.Rat) bool {
	return exact(a.Hi, a.Lo, -a.Err).Cmp(x) <= 0 && x.Cmp(exact(a.Hi, a.Lo, a.Err)) <= 0
}

func TestSizesAndRadiiAreRoundedUp(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		a, x := random(r)
		b, _ := random(r)
		u, v := math.Abs(a.Hi), math.Abs(b.Hi)
		if new(big.Rat).Abs(x).Cmp(exact(a.Mag())) > 0 {
			t.Fatalf("%v is larger than %v", a, a.Mag())
		}
		if new(big.Rat).Mul(exact(u), exact(v)).Cmp(exact(Product(u, v))) > 0 {
			t.Fatalf("%v·%v is above %v", u, v, Product(u, v))
		}
		if !holds(a.Widen(v), exact(a.Hi, a.Lo, a.Err, v)) {
			t.Fatalf("%v widened by %v is %v", a, v, a.Widen(v))
		}
		both := Enclosing(interval.Interval{Lo: -u, Hi: v})
		if !holds(both, exact(-u)) || !holds(both, exact(v)) {
			t.Fatalf("%v does not cover [%v, %v]", both, -u, v)
		}
	}
}

func TestAProductAllowsForEachUnderflow(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 2000 {
		// The leading product is far above underflow, and one with a low part is not.
		a := Of(1 + float64(r.IntN(4))/4).Add(Of(math.Ldexp(r.Float64(), -1040)))
		b := Of(math.Ldexp(1+float64(r.IntN(4))/4, -r.IntN(60)))
		if got := a.Mul(b); !holds(got, new(big.Rat).Mul(exact(a.Hi, a.Lo), exact(b.Hi))) {
			t.Fatalf("%v × %v = %v misses the exact value", a, b, got)
		}
	}
}
