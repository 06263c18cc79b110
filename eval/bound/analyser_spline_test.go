package bound_test

import (
	"math"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/elementary"
)

// Each piece is the cubic Taylor polynomial of exp about its left end, so its error is largest at its right end,
// where it is about exp(x)·h⁴/24. One coefficient at a time is then spoiled.
func TestASplineIsBoundedPieceByPiece(t *testing.T) {
	const cells, h, spoiled, extra = 64, 1.0 / 1024, 17, 1e-9
	for power := -1; power <= 3; power++ {
		knots, coefficients := make([]float64, cells), [4][]float64{}
		for i := range knots {
			knots[i] = float64(i) * h
			for k, factorial := range []float64{1, 1, 2, 6} {
				coefficients[k] = append(coefficients[k], elementary.Exp(knots[i])/factorial)
			}
		}
		want := math.Exp(cells*h) * h * h * h * h / 24
		if power >= 0 {
			coefficients[power][spoiled] -= extra / math.Pow(h, float64(power))
			want = extra
		}
		b := eval.NewBuilder(1)
		x := b.Var(0)
		offset, value := b.Apply(eval.Sub, x, b.Steps(x, knots[1:], knots)), b.Steps(x, knots[1:], coefficients[3])
		for k := 2; k >= 0; k-- {
			value = b.Apply(eval.Add, b.Apply(eval.Mul, value, offset), b.Steps(x, knots[1:], coefficients[k]))
		}
		cell := bound.NewCell(bound.Of(b.Program(b.Apply(eval.Sub, value, b.Apply(eval.Exp, x)))), eval.Box{{Hi: cells * h}})
		var a bound.Analyser
		a.Enter(&cell)
		got := a.Enclose(7).Range.Mag()
		if got < 0.99*want || got > 1.02*want {
			t.Errorf("with power %d spoiled the bound is %g, want %g", power, got, want)
		}
	}
}
