package search

import (
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
)

// waves is the mean of a dense layer of sines, over a layer of tanh units. The sines' phases make them all 1 at
// one point, so its sup is 1.
func waves(dim, units int) *eval.Program {
	const top = 0.3 // in every variable
	b := eval.NewBuilder(dim)
	x := b.Vars()
	var first, second []eval.Ref
	for j := range units {
		first = append(first, b.Apply(eval.Tanh, b.Affine(float64(j)/16, []float64{0.5, -0.25}, []eval.Ref{x[j%dim], x[(j+1)%dim]})))
	}
	shares := make([]float64, units)
	for k := range units {
		weights, phase := make([]float64, units), math.Pi/2
		for j := range weights {
			weights[j] = math.Cos(float64(7*j*k + j))
			phase -= weights[j] * math.Tanh(top/4+float64(j)/16)
		}
		second = append(second, b.Apply(eval.Sin, b.Affine(phase, weights, first)))
		shares[k] = 1 / float64(units)
	}
	return b.Program(b.Affine(0, shares, second))
}

func TestADenseNetworkOfSixVariablesIsEnclosedOnAnyJobsAndInLittleMemory(t *testing.T) {
	var found []Bounds
	for _, jobs := range []int{1, 3} {
		q := Sup(waves(6, 16), fixture.Cube(6, 0, 1), nil, Settings{Jobs: jobs})
		race := q.search.(*supRace)
		race.layers = newLayerSearch(race.models)
		race.headStart = -1
		cramped(&race.layers.frontier)
		found = append(found, tighten(t, q, Goal{Precision: 1e-3, Effort: 0.05}))
		if b := found[0]; b.Lower > 1+1e-12 || b.Upper < 1-1e-12 || b.Upper-b.Lower > 1e-3 {
			t.Errorf("got %+v, want 1", b)
		}
	}
	if found[0].Lower != found[1].Lower || found[0].Upper != found[1].Upper {
		t.Errorf("one job gives %+v and three give %+v", found[0], found[1])
	}
}
