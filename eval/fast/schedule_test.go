package fast_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

// Layers are narrow, dense or wider than a running sum, and some units are read twice.
func TestBatchesAgreeWithSinglePointsOnWideLayers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	for trial := range 40 {
		dim := []int{1, 2, 7}[r.IntN(3)]
		p := example.Build(dim, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			unit := func(inputs []eval.Ref) eval.Ref {
				weights := make([]float64, len(inputs))
				for k := range weights {
					weights[k] = r.NormFloat64() / math.Sqrt(float64(len(inputs)))
				}
				return b.Affine(r.NormFloat64(), weights, inputs)
			}
			inputs := x
			for range 1 + r.IntN(3) {
				layer, activations := []eval.Ref{x[0], inputs[len(inputs)-1]}, [][]eval.Op{{eval.Relu}, {eval.Tanh}, {eval.Relu, eval.Tanh, eval.Sin}}[r.IntN(3)]
				for range []int{1, 3, 95, 96, 300}[r.IntN(5)] {
					layer = append(layer, b.Apply(activations[r.IntN(len(activations))], unit(inputs)))
				}
				inputs = layer
			}
			return unit(inputs)
		})
		const points = 70
		var e fast.Evaluator
		e.Load(fast.Of(p).Specialise(slices.Repeat(eval.Box{{Lo: -9, Hi: 9}}, dim)))
		for axis := range dim {
			for i := range points {
				e.Input(axis)[i] = r.NormFloat64()
			}
		}
		for i, got := range e.Run(points) {
			x := make([]float64, dim)
			for axis := range x {
				x[axis] = e.Input(axis)[i]
			}
			if want := fast.Of(p).At(x...); !(math.Abs(got-want) <= 1e-12) {
				t.Fatalf("trial %d at %v: got %v, want %v", trial, x, got, want)
			}
		}
	}
}
