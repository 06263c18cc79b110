package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	ref "approx/eval/internal/reference"
	"approx/eval/internal/wide"
)

func seriesProgram(series []float64) *Program {
	b := NewBuilder(1)
	var coefficients []Ref
	for _, c := range series {
		coefficients = append(coefficients, b.Const(c))
	}
	return b.Program(b.Chebyshev(b.Var(0), coefficients))
}

func TestASeriesRangeLosesNoSmallCoefficient(t *testing.T) {
	series := append([]float64{0, 1}, slices.Repeat([]float64{0x1p-54}, 200)...)
	span, _ := seriesProgram(series).Range(Box{{Lo: -1, Hi: 1}})
	if !ref.Between(ref.Exact(series...), span.Lo, span.Hi) {
		t.Errorf("%v misses the value at 1", span)
	}
}

func TestASeriesAtAPointHoldsTheExactValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		series := make([]float64, 3+r.IntN(20))
		for k := range series {
			series[k] = r.NormFloat64()
		}
		p, x := seriesProgram(series), 3*r.Float64()-1.5
		got := p.chebyshevAt(&p.Nodes[p.Result()], func(Ref) wide.Number { return wide.Of(x) })
		span, _ := p.Range(PointBox([]float64{x}))
		want := ref.Chebyshev(series, ref.Exact(x))
		if !ref.Near(want, got.Err, got.Hi, got.Lo) || !ref.Between(want, span.Lo, span.Hi) {
			t.Fatalf("%v at %v is not %v, or not in %v", series, x, got, span)
		}
	}
}
