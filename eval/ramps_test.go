package eval_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/reference"
	"approx/eval/interval"
)

func rampsOf(f eval.Op, level float64, knots, weights []float64) (*eval.Program, bool) {
	b := eval.NewBuilder(1)
	sum, ok := b.Ramps(f, b.Var(0), level, len(knots), func(yield func(knot, weight float64) bool) {
		for k := 0; k < len(knots) && yield(knots[k], weights[k]); k++ {
		}
	})
	return b.Program(sum), ok
}

func TestATableOfRampsHoldsTheirExactSum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		f, level := []eval.Op{eval.Relu, eval.Step}[trial%2], r.NormFloat64()
		knots, weights := make([]float64, 20), make([]float64, 20)
		for k := range knots {
			knots[k] = float64(r.IntN(30)-15) / 7 // some are equal
			weights[k] = math.Ldexp(r.NormFloat64(), r.IntN(200)-100)
		}
		slices.Sort(knots)
		weights[10] = -weights[9] // which leaves only rounding, where their knots are equal
		p, _ := rampsOf(f, level, knots, weights)
		for _, knot := range knots {
			for _, x := range []float64{interval.Down(knot), knot, knot + r.Float64()} {
				want, size := reference.Exact(level), math.Abs(level)
				for k := 0; k < len(knots) && knots[k] <= x; k++ {
					term := reference.Exact(weights[k])
					if f == eval.Relu {
						term = reference.Mul(term, reference.Exact(x, -knots[k]))
					}
					want = reference.Add(want, term)
					size += 8 * math.Abs(weights[k])
				}
				got, _ := bound.Of(p).Enclose(x)
				if !reference.Between(want, got.Lo, got.Hi) || got.Width() > 0x1p-50*got.Mag()+0x1p-96*size {
					t.Fatalf("trial %d at %v: got %v, want %.20g", trial, x, got, want)
				}
			}
		}
	}
}

func TestRampsThatOverflowMakeNoTable(t *testing.T) {
	_, ok := rampsOf(eval.Relu, 0, []float64{0, 1, 2}, []float64{1e308, 1e308, -1e308})
	if ok {
		t.Error("a slope of 2e308 went into a table")
	}
}
