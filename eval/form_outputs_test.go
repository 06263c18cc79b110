package eval_test

import (
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

func TestSeveralOutputsAreSubtractedOneByOne(t *testing.T) {
	sorted := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Outputs(b.Apply(eval.Min, x...), b.Apply(eval.Max, x...))
	})
	scaled := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Outputs(example.Line(b, 3, x[0], 0), x[1])
	})
	gap := eval.Difference(sorted, scaled)
	// At (5, 2) the outputs are (2, 5) and (15, 2).
	for k, want := range []float64{-13, 3} {
		if got := fast.Of(gap.Output(k)).At(5, 2); got != want {
			t.Errorf("output %d is %v, want %v", k, got, want)
		}
	}
	short := bound.Of(gap).Specialise(eval.Box{{Lo: 4, Hi: 6}, {Lo: 1, Hi: 3}})
	batch := make([]float64, 1)
	fast.From(short).Values(batch, []float64{5}, []float64{2})
	span, _ := short.Enclose(5, 2)
	if len(short.Outputs()) != 2 || batch[0] != 13 || fast.Of(gap).At(5, 2) != 13 || span.Lo != 13 || span.Hi != 13 {
		t.Errorf("%d outputs, of which the largest is %v in a batch and in %v, want 2 and 13", len(short.Outputs()), batch[0], span)
	}
}
