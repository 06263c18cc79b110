package model

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
)

func TestTabulatingKeepsTheValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	n := NewNetwork(2)
	n.AddLayer(ReLU)
	output := []Term{{1, 0.5}}
	type unit struct{ a, b, bias, share float64 }
	var units []unit
	for _, ridge := range []struct {
		a, b  float64
		count int
	}{{1, 0, 20}, {2, -1, 3}, {0, 0, 15}, {2, -1, 30}, {0, -3, 12}} {
		for range ridge.count {
			u := unit{ridge.a, ridge.b, float64(r.IntN(16)-8) / 8, float64(1 + r.IntN(9))}
			units = append(units, u)
			output = append(output, Term{n.AddUnit(u.bias, Term{0, u.a}, Term{1, u.b}), u.share})
		}
	}
	n.AddOutput(7, output...)
	if got := n.Tabulate(eval.Box{{Lo: -1, Hi: 1}, {Lo: -1, Hi: 1}}); got != 20+30+12 {
		t.Errorf("%d units are in tables", got)
	}
	for range 200 { // these numbers are so short that nothing is rounded
		x, y := float64(r.IntN(65)-32)/32, float64(r.IntN(65)-32)/32
		want := 7 + y/2
		for _, u := range units {
			want += u.share * max(u.a*x+u.b*y+u.bias, 0)
		}
		if got := fast.Of(n.Lower()).At(x, y); got != want {
			t.Fatalf("at (%v, %v): got %v, want %v", x, y, got, want)
		}
	}
}

func TestOnlyStepsTooFarApartForABandAreTabulated(t *testing.T) {
	for last, want := range map[float64]int{20: 21, 19: 0, math.Nextafter(19, 20): 0} {
		n := NewNetwork(1)
		n.AddLayer(Step)
		var output []Term
		for k := range 20 {
			output = append(output, Term{n.AddUnit(-float64(k), Term{0, 1}), 1})
		}
		n.AddOutput(0, append(output, Term{n.AddUnit(-last, Term{0, 1}), -1})...)
		if got := n.Tabulate(eval.Box{{Hi: 21}}); got != want {
			t.Errorf("with a last step at %v, %d units are in tables", last, got)
		}
		p := fast.Of(n.Lower())
		if p.At(interval.Down(3)) != 3 || p.At(3) != 4 || p.At(21) != 19 {
			t.Errorf("with a last step at %v, the stairs are wrong", last)
		}
	}
}
