package search

import (
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func supOf(t *testing.T, text string, box eval.Box) Bounds {
	t.Helper()
	return tighten(t, Sup(fixture.Program(t, len(box), text), box, nil, Settings{Jobs: 1}), Goal{Precision: 1e-9, Effort: 0.02})
}

func TestJumpsThatDifferByRoundingAreOne(t *testing.T) {
	line, square := fixture.Cube(1, 0, 1), fixture.Cube(2, 0, 1)
	for _, c := range []struct {
		text string
		box  eval.Box
	}{
		{"step(x - 0.3) - step(x - (0.1 + 0.2))", line},
		{"step(3*x - 1) - step(x - 1/3)", line},
		{"sign(3*x - 1) - sign(x - 1/3)", line},
		{"sign(sin(2*pi*x)) - sign(0.5 - x)", fixture.Cube(1, 0.1, 0.9)},
		{"(x == 0.3) - (10*x == 3)", line},
		{"floor(300*x) - sum(k, 1, 300, step(x - k/300))", line},
		{"(x <= 0.3) - (10*x <= 3)", line},
		{"(x > 0.3) - (10*x >= 3)", line},
		{"floor(10*x) - sum(k, 1, 3, step(x - k/10))", fixture.Cube(1, 0, 0.3)},
		{"floor(10*(x + 0.3)) - sum(k, 1, 9, step(x + 0.3 - k/10))", fixture.Cube(1, -0.3, 0.65)},
		{"floor(x/0.1) - floor(10*x)", line},
		{"floor(x/3) - step(x - 3)", fixture.Cube(1, 0, 5)},
		{"step(x^2 - 2) - step(x - sqrt(2))", fixture.Cube(1, 0, 2)},
		{"floor(5*x^2) - sum(k, 1, 5, step(x - sqrt(k/5)))", line},
		{"step(sin(x) - 0.5) - step(x - pi/6)", line},
		{"step(floor(10*x) - 2.5) - step(step(x - 0.3) - 0.5)", line},
		{"floor(5*x)*floor(5*y) - sum(k, 1, 5, step(x - k/5))*sum(k, 1, 5, step(y - k/5))", square},
		{"exp(y)*(step(3*x - 1) - step(x - 1/3))", square},
	} {
		t.Run(c.text, func(t *testing.T) {
			wantEnclosed(t, supOf(t, c.text, c.box), 0, 0)
			l2 := L2(fixture.Program(t, len(c.box), c.text), measure.Uniform(c.box), Settings{Jobs: 1})
			small := func() bool { return l2.Bounds().Upper <= 1e-12 }
			wantEnclosed(t, tighten(t, l2, Goal{Decided: small, Polish: None, Effort: 0.02}), 0, 0)
		})
	}
}

func TestOtherPointsHaveTheirExactValue(t *testing.T) {
	line := fixture.Cube(1, 0, 1)
	for _, c := range []struct {
		text      string
		box       eval.Box
		want      float64
		witnessed bool // a float attains it
	}{
		{"(x > 0.3) - step(x - 0.3)", line, 1, true},
		{"(x > 0.3) - step(x - 0.3) + 1e-30*floor(10*x)", line, 1, true},
		{"(3*x > 1) - step(3*x - 1)", line, 1, false},
		{"(x^2 > 0.5) - step(x^2 - 0.5)", line, 1, false},
		{"(x/3 > 1) - step(x - 3)", fixture.Cube(1, 0, 5), 1, true},
		{"5*(x == 0.3) + 1e-30*floor(10*x)", line, 5, false},
		{"(x > 0.3) - step(x - 0.3) + floor(10*x) - sum(k, 1, 10, step(x - k/10))", line, 1, false},
		{"step(x - 1)", line, 1, true},
		{"step(x - 1) - 2*step(2*x - 2)", line, 1, true},
		{"floor(x/3) - 2*step(x - 3)", fixture.Cube(1, 0, 3), 1, true},
		{"step(x) - step(x - 1e-20)", fixture.Cube(1, -1, 1), 1, true},
		{"step(x - 0.5) - step(x - 0.5 - 2^-47)", line, 1, true},
		{"step(x - 0.5) - step(x - 0.5 - 1e-10)", fixture.Cube(1, 0, 1e6), 1, true},
		{"5*(abs(x - 0.3) < 1e-18)", line, 5, true},
		{"5*exp(-(1e17*(x - 0.3))^2) + floor(10*x) - sum(k, 1, 10, step(x - k/10))", line, 5, false},
		{"step(x - 0.5) - 2^54*(relu(x - 0.5 + 2^-54) - relu(x - 0.5))", line, 1, false},
		{"step(3*x - 1) - clamp(1e30*(3*x - 1), 0, 1)", line, 1, false},
		{"sum(k, 1, 20, step(30*x - k) - (30*x > k))", line, 1, false},
		{"log(abs(sin(x)))", fixture.Cube(1, 3, 4), math.Inf(1), false},
		{"1e-40/(x^2 - 0.5)", line, math.Inf(1), false},
	} {
		t.Run(c.text, func(t *testing.T) {
			b := supOf(t, c.text, c.box)
			if b.Upper < c.want || b.Lower > c.want || c.witnessed && b.Lower < c.want*(1-1e-9) {
				t.Errorf("got %+v, want %v", b, c.want)
			}
		})
	}
}

func TestKinksBetweenFloatsAreFollowedExactly(t *testing.T) {
	for _, text := range []string{
		"1e20*(relu(3*x - 1) - relu(1 - 3*x) - (3*x - 1))",
		"1e20*(abs(7*x - 2) - max(7*x - 2, 2 - 7*x))",
		"sum(k, 1, 29, step(30*x - k)) - min(floor(30*x), 29)",
		"sum(k, 1, 29, relu(30*x - k) - (abs(30*x - k) + 30*x - k)/2)",
	} {
		t.Run(text, func(t *testing.T) { wantEnclosed(t, supOf(t, text, fixture.Cube(1, 0, 1)), 0, 0) })
	}
}

func TestAGuardBetweenFloatsGuardsItsBranch(t *testing.T) {
	for _, text := range []string{
		"abs(x/0.3) < 1 ? exp(-1/(1 - (x/0.3)^2)) : 0",
		"abs(3*x - 1) < 1 ? exp(-1/(1 - (3*x - 1)^2)) : 0",
		"let u = (x - 0.2)/0.7; u^2 < 1 ? exp(1/(u^2 - 1)) : 0",
		"abs(x) < 0.3 ? exp(-1/(1 - (x/0.3)^2)) : 0",
		"abs(x) < 0.5 ? exp(-0.25/(0.25 - x^2)) : 0",
	} {
		t.Run(text, func(t *testing.T) { wantEnclosed(t, supOf(t, text, fixture.Cube(1, -1, 1)), 1/math.E, 1e-8) })
	}
}

// All of the measure lies between two jumps of its density that are one float apart.
func TestADensityIsAllowedNoLeniency(t *testing.T) {
	line := fixture.Cube(1, 0, 1)
	m := measure.Measure{Domain: line, Parts: []measure.Part{{Weight: 1, Density: fixture.Program(t, 1, "1e-40 + (0.5 <= x)*(x < 0.5 + 2^-53)")}}}
	q := L1(fixture.Program(t, 1, "x + step(x - 0.75)"), &m, Settings{Jobs: 1})
	b := tighten(t, q, Goal{Precision: 1e-6, Effort: 0.02})
	if b.Lower > 0.5+1e-15 || b.Upper < 0.5 || b.Upper > 0.51 {
		t.Errorf("got %+v, want 0.5", b)
	}
}
