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

func TestASweptGridHasTheChordsError(t *testing.T) {
	// With m steps to a cell of width h, the trapezoid rule gives the chords of x² these norms.
	const cells, m = 256.0, 4096.0
	const h = 1 / cells
	for name, p := range map[string]*eval.Program{"one layer": hatError(t, "x^2", cells), "eight levels": sawtoothError(t, 8)} {
		got := fixture.Must(Grid(t.Context(), p, measure.Uniform(unit), cells*m+1, 2))
		fixture.Near(t, name+": sup", got.Sup, h*h/4, 1e-9)
		fixture.Near(t, name+": L1", got.L1, h*h/6*(1-1/(m*m)), 1e-9)
		fixture.Near(t, name+": mean square", got.MeanSquare, h*h*h*h/30*(1-1/(m*m*m*m)), 1e-9)
		for _, at := range got.Peaks {
			fixture.Near(t, name+": a peak's place in its cell", math.Mod(at[0], h), h/2, 1e-9)
		}
	}
}

func TestASweptGridKeepsEachPointOnItsSideOfAJump(t *testing.T) {
	// The staircase jumps at grid points, so x less it is j/n for each j below m, equally often, and once more 0.
	const cells, m = 64, 4096.0
	const n = cells * m
	b := eval.NewBuilder(1)
	breaks, levels := []float64{}, []float64{0}
	for k := 1.0; k <= cells; k++ {
		breaks, levels = append(breaks, k/cells), append(levels, k/cells)
	}
	p := eval.Difference(b.Program(b.Steps(b.Var(0), breaks, levels)), fixture.Program(t, 1, "x"))
	got := fixture.Must(Grid(t.Context(), p, measure.Uniform(unit), n+1, 2))
	fixture.Near(t, "sup", got.Sup, (m-1)/n, 1e-13)
	fixture.Near(t, "L1", got.L1, (m-1)/2/n, 1e-13)
}
