package search

import (
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestJobsChangeNoDigit(t *testing.T) {
	box := fixture.Cube(2, -1, 1)
	p := eval.Difference(randomNetwork(rand.New(rand.NewPCG(1, 3)), 2, eval.Relu, 12, 12), fixture.Program(t, len(box), "sin(x*y)"))
	for _, quantity := range []func(Settings) *Quantity{
		func(s Settings) *Quantity { return Sup(p, box, nil, s) },
		func(s Settings) *Quantity { return L1(p, measure.Uniform(box), s) },
	} {
		one, many := tighten(t, quantity(Settings{Jobs: 1}), Goal{}), tighten(t, quantity(Settings{Jobs: 5}), Goal{})
		if one.Lower != many.Lower || one.Upper != many.Upper {
			t.Errorf("one job gives %+v and five give %+v", one, many)
		}
	}
}
