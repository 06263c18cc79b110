package bound_test

import (
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

func TestAHeavyNetworkIsNeitherLengthenedNorCopiedForEachCell(t *testing.T) {
	const width = 1100
	r := rand.New(rand.NewPCG(1, 1))
	p := example.Build(2, func(b *eval.Builder, layer []eval.Ref) eval.Ref {
		for _, units := range []int{width, width, 1} {
			next, weights := make([]eval.Ref, units), make([]float64, len(layer))
			for u := range next {
				for k := range weights {
					weights[k] = r.NormFloat64() / 30
				}
				next[u] = b.Apply(eval.LeakyRelu, b.Affine(r.NormFloat64()/100, weights, layer), b.Const(0.01))
			}
			layer = next
		}
		return layer[0]
	})
	whole := bound.Of(p).Specialise(eval.Box{{Lo: -1, Hi: 1}, {Lo: -1, Hi: 1}})
	if whole.Reads() > p.Reads() {
		t.Errorf("specialising turned %d weights into %d", p.Reads(), whole.Reads())
	}
	var a bound.Analyser
	cell := bound.Cell{Box: eval.Box{{Lo: 0, Hi: 1}, {Lo: -1, Hi: 1}}, Program: whole}
	if !a.Enter(&cell) || cell.Program != whole {
		t.Error("half of the domain has a copy of its own")
	}
	got, want := a.Enclose(1).Range, fast.Of(p).At(0.3, -0.6)
	if !got.Contains(want) {
		t.Errorf("%v misses %v", got, want)
	}
}
