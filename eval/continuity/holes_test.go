package continuity_test

import (
	"testing"

	"approx/eval/continuity"
	"approx/internal/fixture"
)

func TestJumpsAcrossHoles(t *testing.T) {
	for _, c := range []struct {
		dim  int
		text string
		want continuity.Verdict
	}{
		{1, "abs(x)/x", jumps},
		{1, "1e-9*abs(x - 0.3)/(x - 0.3) + x", jumps},
		{1, "abs(3*x - 1)/(3*x - 1)", jumps},
		{1, "atan(1/x)", jumps},
		{1, "atan(tan(2*x))", jumps},
		{1, "1/(1 + exp(1/x))", jumps},
		{1, "sin(1/x)", mayJump},
		{1, "sin(x)/x", byRounding},
		{1, "x^2/(1 - cos(x))", byRounding},
		{1, "x*log(abs(x))", byRounding},
		{1, "1/x", continuous}, // a pole
		{1, "tan(2*x)", continuous},
		{1, "log(abs(3*x - 1))", continuous},
		{1, "(1 + x)*log(1 + x)", continuous},
		{1, "1/sqrt(1 - x^2)", continuous},
		{1, "x == 0 ? 1 : sin(x)/x", continuous},
		{1, "1/(x*x - 2*x + 1.01)", continuous},
		{2, "y*abs(x)/x", mayJump},
		{2, "abs(x - y)/(x - y)", mayJump},
		{2, "(x^2 + y^2)*log(x^2 + y^2)", continuous},
		{2, "y*(1 + x)*log(1 + x)", continuous},
		{2, "(1 - x^2 - y^2)^1.5/(2 + x*y)", continuous},
	} {
		got := continuity.AcrossHoles(fixture.Program(t, c.dim, c.text), nil, fixture.Cube(c.dim, -1, 1), work)
		if got.Verdict != c.want || got.Verdict == byRounding && got.Gap > 1e-12 {
			t.Errorf("%s: got %+v, want the verdict %v", c.text, got, c.want)
		}
	}
}

func TestAHoleOffTheRegionDoesNotCount(t *testing.T) {
	p := fixture.Program(t, 1, "abs(x)/x")
	for condition, want := range map[string]continuity.Verdict{"x > 0": continuous, "x < -0.3": continuous, "x > -0.3": jumps} {
		got := continuity.AcrossHoles(p, fixture.Program(t, 1, condition), fixture.Cube(1, -1, 1), work)
		if got.Verdict != want {
			t.Errorf("where %s: got %+v, want the verdict %v", condition, got, want)
		}
	}
}

// The slope of abs(x) jumps at 0, which is where the box is first halved.
func TestASlopeJumpsWhereARegionIsHalved(t *testing.T) {
	slope := fixture.Program(t, 1, "diff(abs(x), x)")
	for condition, want := range map[string]continuity.Verdict{"x > -0.9": jumps, "abs(x) < 0.25": jumps, "x >= 0": continuous, "x > 0.1": continuous} {
		got := continuity.OfOutputsWhere(slope, fixture.Program(t, 1, condition), fixture.Cube(1, -1, 1), 10*work)
		if got.Verdict != want {
			t.Errorf("where %s: got %+v, want the verdict %v", condition, got, want)
		}
	}
}
