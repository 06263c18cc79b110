package plot

import (
	"math"
	"slices"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/verify/plot/internal/chart"
)

const unitInterval = "domain: [0, 1]\n"

// A chord over a cell of width h lies h²/4 above x², at the cell's middle.
const chords = unitInterval + "target: x^2\nepsilon: 0.02\narchitecture: {kind: relu-hat, cells: 4}"

func TestCurvesAreTheFunctions(t *testing.T) {
	panels := draw(t, chords, View{}).rows[0].Panels
	gap := func(x float64) float64 { u := math.Mod(x, 0.25); return u * (0.25 - u) }
	for _, curve := range []struct {
		mark chart.Mark
		want func(float64) float64
	}{
		{mark(t, panels[0], "target"), func(x float64) float64 { return x * x }},
		{mark(t, panels[0], "approximant"), func(x float64) float64 { return x*x + gap(x) }},
		{mark(t, panels[1], ""), gap},
	} {
		points := curve.mark.Points
		if points[0].X > 1e-9 || points[len(points)-1].X < 0.998 {
			t.Errorf("%q spans only %v to %v", curve.mark.Label, points[0], points[len(points)-1])
		}
		for _, p := range points {
			if math.Abs(p.Y-curve.want(p.X)) > 1e-12 {
				t.Errorf("%q passes through %v, want a height of %g", curve.mark.Label, p, curve.want(p.X))
			}
		}
	}
	if band := heights(mark(t, panels[1], "±ε = 0.02")); band.Lo != -0.02 || band.Hi != 0.02 || panels[1].Y.Hi < 0.02 {
		t.Errorf("the band is %v on the axis %v", band, panels[1].Y)
	}
	worst := mark(t, panels[1], "worst").Points[0]
	fixture.Near(t, "the worst error", worst.Y, 1./64, 1e-9)
	fixture.Near(t, "its place in a cell", math.Mod(worst.X, 0.25), 0.125, 1e-4)
}

func TestAnIntegralNormHasNoBand(t *testing.T) {
	if labels := legend(draw(t, "norm: L1\n"+chords, View{}).rows[0].Panels[1]); len(labels) != 1 || !strings.HasPrefix(labels[0], "worst") {
		t.Errorf("the legend is %q", labels)
	}
}

func TestASpikeBetweenSamplesIsDrawnAndMagnified(t *testing.T) {
	rows := draw(t, unitInterval+"target: exp(-((x - 0.371234)*1e8)^2)\nepsilon: 0.1\narchitecture: {kind: formula, formula: 0}", View{}).rows
	if len(rows) != 2 || rows[0].Remark != "fail: sup error 1 > 0.1, proved" {
		t.Fatalf("%d rows under %q", len(rows), rows[0].Remark)
	}
	for _, row := range rows {
		fixture.Near(t, "the target's peak", heights(mark(t, row.Panels[0], "target")).Hi, 1, 1e-6)
		fixture.Near(t, "the error's peak", heights(mark(t, row.Panels[1], "")).Lo, -1, 1e-6)
	}
	if x := rows[1].Panels[0].X; x.Lo > 0.371234-2e-8 || x.Hi < 0.371234+2e-8 || x.Hi-x.Lo > 2e-7 {
		t.Errorf("a spike of width 2e-8 is shown on %v", x.Range)
	}
}

// The error of m levels is 0 at each multiple of 2^-m, and 4^-(m+1) between two of them.
func TestAFineOscillationFillsItsEnvelope(t *testing.T) {
	rows := draw(t, unitInterval+"target: x^2\narchitecture: {kind: relu-deep, levels: 16}\ncheck: {prove: false, grid: 1000, samples: 0}", View{}).rows
	var tenths [10]chart.Range
	for _, p := range mark(t, rows[0].Panels[1], "").Points {
		tenth := &tenths[min(int(10*p.X), 9)]
		*tenth = tenth.With(p.Y / math.Pow(4, -17))
	}
	if len(rows) != 1 || slices.ContainsFunc(tenths[:], func(r chart.Range) bool { return r.Lo > 0.05 || r.Hi < 0.95 }) {
		t.Errorf("%d rows, and the error over its peak spans %v", len(rows), tenths)
	}
}

func TestAJumpStandsUpright(t *testing.T) {
	panel := draw(t, unitInterval+"target: x >= 1/3\nnorm: L1\narchitecture: {kind: formula, formula: x}", View{}).rows[0].Panels[0]
	points := mark(t, panel, "target").Points
	i := slices.IndexFunc(points, func(p chart.Point) bool { return p.Y == 1 })
	if len(points) != 4 || math.Abs(points[i].X-1./3) > 1e-9 || math.Abs(points[i-1].X-1./3) > 1e-9 {
		t.Errorf("a step at 1/3 is drawn through %v", points)
	}
}

func TestRoundingIsNotDrawnAsAnError(t *testing.T) {
	const identity = unitInterval + "target: sin(2*x)\narchitecture: {kind: formula, formula: 2*sin(x)*cos(x)}\n"
	panel := draw(t, identity+"epsilon: 0", View{}).rows[0].Panels[1]
	mark(t, panel, "rounding alone")
	if noise := heights(mark(t, panel, "")).Magnitude(); noise > panel.Y.Hi/10 {
		t.Errorf("noise of %g fills an axis up to %g", noise, panel.Y.Hi)
	}
	// An error as small is drawn in full where it decides the verdict.
	const shifted = unitInterval + "target: x\narchitecture: {kind: formula, formula: x + 1e-13}\nepsilon: "
	for _, epsilon := range []string{"2e-13", "5e-14"} {
		mark(t, draw(t, shifted+epsilon, View{}).rows[0].Panels[1], "worst")
	}
	mark(t, draw(t, unitInterval+"target: x\narchitecture: {kind: formula, formula: x}", View{}).rows[0].Panels[1], "0 at every point")
}

func TestAStrayingApproximantDoesNotFlattenTheTarget(t *testing.T) {
	panels := draw(t, "target: 1/(1 + 25*x^2)\ndomain: [-1, 1]\narchitecture: {kind: lagrange, degree: 20}", View{}).rows[0].Panels
	mark(t, panels[0], "approximant (runs off scale)")
	if value, err := panels[0].Y, panels[1].Y; value.Magnitude() > 3 || err.Lo > -59 { // Runge's error at degree 20 is 59.8
		t.Errorf("the values span %v and the errors %v", value.Range, err.Range)
	}
	if y := draw(t, unitInterval+"target: x\narchitecture: {kind: formula, formula: 100}", View{}).rows[0].Panels[0].Y; y.Hi < 100 {
		t.Errorf("an approximant that is far off everywhere is cut away: %v", y.Range)
	}
}

func TestWhereTheApproximantIsUndefinedIsMarked(t *testing.T) {
	row := draw(t, unitInterval+"target: x\narchitecture: {kind: formula, formula: sqrt(x - 0.5)}", View{}).rows[0]
	var marked chart.Range
	for _, p := range mark(t, row.Panels[0], "undefined").Points {
		if !math.IsNaN(p.Y) {
			marked = marked.With(p.X)
		}
	}
	if marked.Lo > 0.01 || math.Abs(marked.Hi-0.5) > 0.01 || row.Remark != "fail" || !strings.Contains(row.Note, "undefined") {
		t.Errorf("%v is marked, under %q and %q", marked, row.Remark, row.Note)
	}
}

func TestAnUndecidedPlotDoesNotSayProved(t *testing.T) {
	remark := draw(t, unitInterval+`target: sin(1/(x + 1e-6))
architecture: {kind: formula, formula: 2*sin(0.5/(x + 1e-6))*cos(0.5/(x + 1e-6))}
epsilon: 1e-9
check: {effort: 0.001}`, View{}).rows[0].Remark
	if !strings.HasPrefix(remark, "undecided: sup error in [") || strings.Contains(remark, "proved") {
		t.Error(remark)
	}
}

// The best line through (0, 0), (1, 3), (2, 0) is the constant 1.
func TestRowsAndTheirResiduals(t *testing.T) {
	panels := draw(t, "data: [[0, 0], [1, 3], [2, 0]]\narchitecture: linear", View{}).rows[0].Panels
	if got := mark(t, panels[0], "data").Points; !slices.Equal(got, []chart.Point{{X: 0, Y: 0}, {X: 1, Y: 3}, {X: 2, Y: 0}}) {
		t.Errorf("the rows are drawn at %v", got)
	}
	for i, want := range []float64{1, -2, 1} {
		fixture.Near(t, "a residual", mark(t, panels[1], "").Points[i].Y, want, 1e-12)
	}
	mark(t, panels[1], "worst: −2 at x = 1")
}

func TestAnUnevenMeasureIsShown(t *testing.T) {
	panel := draw(t, "norm: L1\nmeasure: {kind: points, at: [0.25, 0.75]}\n"+chords, View{}).rows[0].Panels[1]
	var places chart.Range
	for _, p := range mark(t, panel, drawsLabel).Points {
		places = places.With(p.X)
	}
	if places != chart.Span(0.25, 0.75) {
		t.Errorf("the draws span %v", places)
	}
}

func TestZoom(t *testing.T) {
	x := draw(t, unitInterval+"target: x*(1 - x)\narchitecture: {kind: formula, formula: 0}", View{Zoom: 10}).rows[0].Panels[0].X
	fixture.Near(t, "the left end", x.Lo, 0.45, 1e-6)
	fixture.Near(t, "the right end", x.Hi, 0.55, 1e-6)
}
