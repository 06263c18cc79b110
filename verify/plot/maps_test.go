package plot

import (
	"math"
	"slices"
	"testing"

	"approx/internal/fixture"
	"approx/verify/plot/internal/chart"
)

func TestMapsLieTheRightWayRound(t *testing.T) {
	panels := draw(t, "domain: {u: [0, 1], v: [0, 2]}\ntarget: u + 3*v\narchitecture: {kind: formula, formula: u}", View{}).rows[0].Panels
	for k, want := range []func(u, v float64) float64{
		func(u, v float64) float64 { return u + 3*v },
		func(u, _ float64) float64 { return u },
		func(_, v float64) float64 { return -3 * v },
	} {
		p := panels[k]
		side := float64(p.Heat.Side)
		for i, value := range p.Heat.Values {
			u, v := (float64(i%p.Heat.Side)+0.5)/side, 2*(float64(i/p.Heat.Side)+0.5)/side
			if p.X.Label != "u" || p.Y.Label != "v" || math.Abs(value-want(u, v)) > 4/side {
				t.Fatalf("%s is %g at (%g, %g)", p.Description, value, u, v)
			}
		}
	}
	if panels[0].Heat.Scale.Range != panels[1].Heat.Scale.Range || panels[2].Heat.Scale.Range != chart.Span(-6, 6) {
		t.Errorf("the scales are %v, %v and %v", panels[0].Heat.Scale, panels[1].Heat.Scale, panels[2].Heat.Scale)
	}
}

func TestASpikeOnAMapIsRingedAndMagnified(t *testing.T) {
	rows := draw(t, `domain: {x: [0, 1], y: [0, 1]}
target: exp(-((x - 0.371234)*1e5)^2 - ((y - 0.61)*1e5)^2)
epsilon: 0.1
architecture: {kind: formula, formula: 0}`, View{}).rows
	at := mark(t, rows[0].Panels[2], "worst: −1").Points[0]
	fixture.Near(t, "x", at.X, 0.371234, 1e-6)
	fixture.Near(t, "y", at.Y, 0.61, 1e-6)
	fixture.Near(t, "the deepest cell", slices.Min(rows[0].Panels[2].Heat.Values), -1, 1e-6)
	if len(rows) != 2 || rows[1].Note != "magnified around the worst point, at y = 0.61" {
		t.Fatalf("%d rows, the last under %q", len(rows), rows[len(rows)-1].Note)
	}
	fixture.Near(t, "the peak", heights(mark(t, rows[1].Panels[0], "target")).Hi, 1, 1e-6)
}

// The error is worst at (1, 1, 2, 3).
const product = "domain: [[0, 1], [0, 1], [0, 2], [0, 3]]\ntarget: x[1]*x[2]*x[3]*x[4]\narchitecture: {kind: formula, formula: 0}"

func TestSlicesPassThroughTheWorstPoint(t *testing.T) {
	rows := draw(t, product, View{}).rows
	if len(rows) != 2 || rows[0].Note != "slice through the worst point, at x[3] = 2, x[4] = 3" || rows[1].Panels[0].X.Label != "x[3]" {
		t.Fatalf("%d rows, the first under %q", len(rows), rows[0].Note)
	}
	for _, p := range mark(t, draw(t, product, View{Axes: []int{3}}).rows[0].Panels[0], "target").Points {
		fixture.Near(t, "the target along x[4]", p.Y, 2*p.X, 1e-9)
	}
	if p := draw(t, product, View{Axes: []int{3, 0}}).rows[0].Panels[0]; p.X.Hi != 3 || p.Y.Hi != 1 || p.Heat.Span().Hi < 5.9 {
		t.Errorf("%s spans %v and %v", p.Description, p.X.Range, p.Y.Range)
	}
}

func TestBadAxesAreRefused(t *testing.T) {
	c := &run(t, product).Cases[0]
	for _, axes := range [][]int{{-1}, {4}, {1, 1}, {0, 1, 2}} {
		if _, err := Case(t.Context(), c, View{Axes: axes}); err == nil {
			t.Errorf("%v were taken", axes)
		}
	}
}

// The best plane through x·y on a square's corners misses each by 1/4.
func TestDataInSeveralVariables(t *testing.T) {
	panels := draw(t, "data: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 1]]\narchitecture: linear", View{}).rows[0].Panels
	for i, want := range []float64{-0.25, 0.25, 0.25, -0.25} {
		fixture.Near(t, "a residual", panels[2].Heat.Dots[i].Value, want, 1e-9)
	}
	if last := panels[0].Heat.Dots[3]; last != (chart.Dot{Point: chart.Point{X: 1, Y: 1}, Value: 1}) {
		t.Errorf("the last row is drawn as %v", last)
	}
	panels = draw(t, "data: [[0, 0, 0, 1], [1, 0, 0, -5], [0, 1, 1, 2]]\narchitecture: {kind: formula, formula: 0}", View{}).rows[0].Panels
	mark(t, panels[1], "worst: 5 in row 2")
}
