package sample

import (
	"math"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestGridNorms(t *testing.T) {
	for _, c := range normsOnALine(t) {
		for _, points := range []int64{30_001, 100_000} {
			got := fixture.Must(Grid(t.Context(), c.p, c.m, points, 2))
			fixture.Near(t, c.name+": L1", got.L1, c.l1, 3e-4)
			fixture.Near(t, c.name+": L2", got.L2, c.l2, 3e-4)
		}
	}
	for _, c := range normsInSpace(t) {
		got := fixture.Must(Grid(t.Context(), c.p, c.m, 1e6, 2))
		fixture.Near(t, c.name+": L1", got.L1, c.l1, 1e-2)
		fixture.Near(t, c.name+": L2", got.L2, c.l2, 1e-2)
	}
}

func TestAxesGetTheRootRoundedDown(t *testing.T) {
	for _, c := range []struct {
		points int64
		want   []int64
	}{
		{1e10, []int64{1e10}},
		{1e5, []int64{316, 316}},
		{1000, []int64{10, 10, 10}},
		{999, []int64{9, 9, 9}},
		{1e10, []int64{100, 100, 100, 100, 100}},
		{1, []int64{1, 1}},
		{15, []int64{2, 2, 2, 1}},
		{1e5, append(slices.Repeat([]int64{2}, 16), slices.Repeat([]int64{1}, 48)...)},
	} {
		if got := axisCounts(len(c.want), c.points); !slices.Equal(got, c.want) {
			t.Errorf("%d points: got %v, want %v", c.points, got, c.want)
		}
	}
}

func TestGridIncludesBothEndsExactly(t *testing.T) {
	m := measure.Uniform(fixture.Cube(1, 0.1, 0.7))
	for _, points := range []int64{2, 7, 1000, 99_991} {
		for text, want := range map[string]float64{"x": 0.7, "1 - x": 0.1} {
			got := fixture.Must(Grid(t.Context(), fixture.Program(t, 1, text), m, points, 1))
			if got.At[0] != want || got.Points != points {
				t.Errorf("%s on %d points: peak at %v among %d, want %v", text, points, got.At[0], got.Points, want)
			}
		}
	}
}

// Cutting and specialising must neither lose a point nor visit one twice.
func TestGridAgreesWithPlainEvaluation(t *testing.T) {
	const n = 301
	for name, p := range map[string]*eval.Program{"boxes": boxError(t, 2, "x*y + x", 6, 0.02), "dense": denseError(t, eval.Relu, 12)} {
		sup, mean := 0.0, 0.0
		weight := func(i int) float64 { return min(1, 0.5+float64(i%(n-1))) / (n - 1) }
		for i := range n * n {
			v := math.Abs(fast.Of(p).At(float64(i/n)/(n-1), float64(i%n)/(n-1)))
			sup, mean = max(sup, v), mean+v*weight(i/n)*weight(i%n)
		}
		got := fixture.Must(Grid(t.Context(), p, measure.Uniform(fixture.Cube(2, 0, 1)), n*n, 2))
		fixture.Near(t, name+": sup", got.Sup, sup, 1e-12)
		fixture.Near(t, name+": value at the peak", math.Abs(fast.Of(p).At(got.At...)), sup, 1e-12)
		fixture.Near(t, name+": L1", got.L1, mean, 1e-11)
	}
}

func TestGridInManyVariables(t *testing.T) {
	p := fixture.Program(t, 20, "sum(k, 1, 20, x[k])")
	got := fixture.Must(Grid(t.Context(), p, measure.Uniform(fixture.Cube(20, 0, 1)), 1e5, 2))
	if got.Points != 1<<16 || got.PerAxis != 1 || got.Sup != 16+4*0.5 || got.L1 != 10 {
		t.Errorf("got %+v", got)
	}
}

func TestOpenPointsDoNotCount(t *testing.T) {
	// In exact arithmetic 10·0.3 is just under 3, and in float64 it is 3.
	p := fixture.Program(t, 1, "floor(10*x) - sum(k, 1, 10, x*(1/0.1) - k >= 0) + (10*x >= 3) - (x > 0.3) + x/1000")
	if !bound.Of(p).Open(0.3) || math.Abs(fast.Of(p).At(0.3)) < 0.5 {
		t.Fatalf("the example needs a spurious value at 0.3, got %g", fast.Of(p).At(0.3))
	}
	got := fixture.Must(Grid(t.Context(), p, measure.Uniform(unit), 11, 1))
	fixture.Near(t, "sup", got.Sup, 1e-3, 1e-9)
	fixture.Near(t, "L1", got.L1, 0.5e-3, 1e-9)
	refined, _, err := Refine(t.Context(), p, unit, [][]float64{{0.3}})
	if err != nil {
		t.Fatal(err)
	}
	fixture.Near(t, "refined sup", refined, 1e-3, 1e-9)
}
