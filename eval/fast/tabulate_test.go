package fast_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

func TestATabulatedNetworkHasTheSameValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	box := eval.Box{{Lo: -1, Hi: 2}}
	tabulated := 0
	for trial := range 200 {
		p := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			unit := func(inputs []eval.Ref) eval.Ref {
				weights := make([]float64, len(inputs))
				for k := range weights {
					weights[k] = math.Round(2*r.NormFloat64()) / 2 // so that kinks coincide, and slopes vanish
				}
				return b.Affine(math.Round(2*r.NormFloat64())/2, weights, inputs)
			}
			inputs := x
			for range 1 + r.IntN(4) {
				var layer []eval.Ref
				for range 2 + r.IntN(8) {
					layer = append(layer, b.Apply([]eval.Op{eval.Relu, eval.Relu, eval.Abs}[r.IntN(3)], unit(inputs)))
				}
				inputs = append(layer, b.Apply(eval.Min, unit(inputs), unit(inputs)))
			}
			return unit(append(inputs, b.Apply(eval.Sin, inputs[0]), b.Apply(eval.Floor, x[0])))
		})
		table, ok := fast.Of(p).Specialise(box).Tabulate(1e9)
		if !ok {
			continue
		}
		tabulated++
		var e fast.Evaluator
		e.Load(table)
		x := e.Input(0)[:97]
		for i := range x {
			x[i] = -1 + float64(i)/32
		}
		for i, got := range e.Run(len(x)) {
			if want := fast.Of(p).At(x[i]); !(math.Abs(got-want) <= 1e-11*max(1, math.Abs(want))) {
				t.Fatalf("trial %d at %v: got %v, want %v", trial, x[i], got, want)
			}
		}
	}
	if tabulated < 100 {
		t.Errorf("only %d networks were tabulated", tabulated)
	}
}

func TestTooManyPiecesAreNotTabulated(t *testing.T) {
	if _, ok := fast.Of(example.SawtoothSquare(40)).Specialise(example.Unit).Tabulate(1e18); ok {
		t.Error("tabulated 2^40 pieces")
	}
}
