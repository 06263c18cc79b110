package plot

import (
	"math"
	"slices"
	"testing"

	"approx/internal/fixture"
)

// On x², n chords miss by 1/(4n²), and m levels, with 2m nodes, by 4^-(m+1).
const square = unitInterval + "target: x^2\n"

func TestASweepShowsErrorsBoundsAndRates(t *testing.T) {
	panels := Sweep(run(t, square+"sweep: {n: [16, 4, 64]}\narchitecture: [{kind: relu-hat, cells: n}, {kind: bernstein, degree: n}]")).rows[0].Panels
	p := panels[0]
	if want := []string{"relu-hat, rate −2", "bernstein, rate −1", "bound", "fit"}; len(panels) != 1 || !slices.Equal(legend(p), want) {
		t.Fatalf("%d panels with the legend %q", len(panels), legend(p))
	}
	fixture.Near(t, "the middle of a log axis from 4 to 64", p.X.Value(0.5), 16, 1e-9)
	lines := 0
	for _, m := range p.Marks {
		if len(m.Points) < 2 {
			continue
		}
		// Both bounds are attained, and both fits exact. Bernstein's error is 1/(4n).
		lines++
		power := math.Round(math.Log(4*m.Points[0].Y) / math.Log(m.Points[0].X))
		for i, at := range m.Points {
			fixture.Near(t, "a height", at.Y, math.Pow(at.X, power)/4, 1e-6)
			if power != -1 && power != -2 || i > 0 && at.X <= m.Points[i-1].X {
				t.Errorf("a line passes through %v", m.Points)
			}
		}
	}
	if lines != 6 {
		t.Errorf("%d lines, want errors, a bound and a fit for each of two", lines)
	}
}

func TestGeometricDecayGetsALinearAxisToo(t *testing.T) {
	panels := Sweep(run(t, square+"sweep: {m: 1..7}\narchitecture: {kind: relu-deep, levels: m}")).rows[0].Panels
	mark(t, panels[1], "relu-deep, decay −0.693") // ln 2 for each node
	fixture.Near(t, "the middle of the axis from 2 to 14", panels[1].X.Value(0.5), 8, 1e-9)
}

func TestASweepCountsItsFailures(t *testing.T) {
	remark := Sweep(run(t, square+"epsilon: 0.02\nsweep: {n: 2..6}\narchitecture: {kind: relu-hat, cells: n}")).rows[0].Remark
	if remark != "fail: 2 of 5 cases, proved" {
		t.Error(remark)
	}
}

func TestZerosAndFixedSizesStayOnTheChart(t *testing.T) {
	p := Sweep(run(t, unitInterval+"target: x\nsweep: {c: [0, 1, 2]}\narchitecture: {kind: formula, formula: x + c}")).rows[0].Panels[0]
	mark(t, p, "exactly 0")
	if p.X.Label != "c" || p.X.Lo > 0 {
		t.Errorf("the axis is %+v", p.X)
	}
}

func TestTwoSweptNamesGiveALineForEachValueOfOne(t *testing.T) {
	p := Sweep(run(t, unitInterval+"target: a*x^2\nsweep: {a: [1, 2], n: [2, 4, 8]}\narchitecture: {kind: relu-hat, cells: n}")).rows[0].Panels[0]
	fixture.Near(t, "the largest error at a=1", heights(mark(t, p, "relu-hat, a=1")).Hi, 1./16, 1e-9)
	fixture.Near(t, "the largest error at a=2", heights(mark(t, p, "relu-hat, a=2")).Hi, 2./16, 1e-9)
}

func TestNoSweepWithoutErrorsThatVary(t *testing.T) {
	for _, spec := range []string{chords, unitInterval + "target: x\nsweep: {n: [1, 2]}\narchitecture: {kind: relu-hat, cells: n}"} {
		if Sweep(run(t, spec)).Rows() != 0 {
			t.Errorf("a sweep is drawn for\n%s", spec)
		}
	}
}

func TestASweptNameGetsAFittedLine(t *testing.T) {
	p := Sweep(run(t, unitInterval+"target: 0\nsweep: {n: [1, 4, 16]}\narchitecture: {kind: formula, formula: x/n^2}")).rows[0].Panels[0]
	want := []string{"formula, rate −2", "fit"}
	if !slices.Equal(legend(p), want) {
		t.Errorf("the legend is %q", legend(p))
	}
}
