package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
)

func tighten(t testing.TB, q *Quantity, goal Goal) Bounds {
	t.Helper()
	if err := Tighten(t.Context(), goal, q); err != nil {
		t.Fatal(err)
	}
	return q.Bounds()
}

// wantEnclosed fails unless b is proved, holds the true value and is as tight as asked.
func wantEnclosed(t *testing.T, b Bounds, want, precision float64) {
	t.Helper()
	slack := 1e-14 * math.Abs(want)
	if b.Lower > want+slack || b.Upper < want-slack {
		t.Errorf("UNSOUND: [%v, %v] misses %v", b.Lower, b.Upper, want)
	}
	if b.Statistical || !(relativeGap(b) <= precision || b.Upper <= 1e-12) {
		t.Errorf("[%v, %v] (statistical: %v) is wider than %v, at %v", b.Lower, b.Upper, b.Statistical, precision, b.Doubt)
	}
}

// randomNetwork returns a dense network with normal weights.
func randomNetwork(r *rand.Rand, dim int, activation eval.Op, widths ...int) *eval.Program {
	b := eval.NewBuilder(dim)
	inputs := b.Vars()
	unit := func() eval.Ref {
		weights := make([]float64, len(inputs))
		for k := range weights {
			weights[k] = r.NormFloat64() * math.Sqrt(2/float64(len(inputs)))
		}
		return b.Affine(r.NormFloat64()/2, weights, inputs)
	}
	for _, width := range widths {
		layer := make([]eval.Ref, width)
		for i := range layer {
			layer[i] = b.Apply(activation, unit())
		}
		inputs = layer
	}
	return b.Program(unit())
}
