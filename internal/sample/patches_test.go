package sample

import (
	"errors"
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestPatchesKeepAGridExact(t *testing.T) {
	// The trapezoid rule is exact for these products of waves, so Parseval's identity holds on the grid.
	for _, c := range []struct {
		dim      int
		text     string
		sup, sum float64
	}{
		{1, "sum(k, 1, 30, cos(2*pi*k*x))", 30, 15},
		{2, "sum(k, 1, 200, 0.5^k*cos(2*pi*x + k)^2*cos(2*pi*y) + 0.5^k*sin(2*pi*x + k)^2*cos(2*pi*y))", 1, 0.5},
	} {
		p, m := fixture.Program(t, c.dim, c.text), measure.Uniform(fixture.Cube(c.dim, 0, 1))
		g := &grid{axes: newAxes(m.Domain, 1e6)}
		j := g.job(p)
		if newPlanner(&j); j.root.smooth == nil {
			t.Fatalf("%s has no patches", c.text)
		}
		got := fixture.Must(Grid(t.Context(), p, m, 1e6, 2))
		fixture.Near(t, c.text+": sup", got.Sup, c.sup, 1e-13)
		fixture.Near(t, c.text+": mean square", got.MeanSquare, c.sum, 1e-13)
	}
}

func TestAGridSeesWhatLiesAtOneOfItsPoints(t *testing.T) {
	const points = 1<<20 + 1
	spike := fixture.Program(t, 1, "sin(x)*exp(-x) + 5*exp(-1e16*(x - 12345/2^20)^2)")
	at := 12345.0 / (1 << 20)
	got := fixture.Must(Grid(t.Context(), spike, measure.Uniform(unit), points, 2))
	fixture.Near(t, "the spike", got.Sup, 5+math.Sin(at)*math.Exp(-at), 1e-13)

	gap := fixture.Program(t, 1, "sin(x)*exp(-x) + ((x - 12345/2^20)^2 - 1e-14)^40.5")
	_, err := Grid(t.Context(), gap, measure.Uniform(unit), points, 2)
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); !ok || undefined.At[0] != at {
		t.Errorf("the gap at %v gives %v", at, err)
	}
}
