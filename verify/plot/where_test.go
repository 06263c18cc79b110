package plot

import (
	"math"
	"slices"
	"testing"
)

func TestWhatWhereExcludesIsBlank(t *testing.T) {
	const spec = "target: sqrt(1 - x^2 - y^2)\ndomain: {x: [-1, 1], y: [-1, 1]}\nwhere: x^2 + y^2 <= 1\narchitecture: {kind: formula, formula: 1}"
	for _, panel := range draw(t, spec, View{Draft: true}).rows[0].Panels {
		blank := 0.0
		for _, excluded := range panel.Heat.Excluded {
			if excluded {
				blank++
			}
		}
		if share := blank / float64(len(panel.Heat.Values)); math.Abs(share-(1-math.Pi/4)) > 0.03 || slices.Contains(legend(panel), "undefined") {
			t.Errorf("%s: a share of %v is blank, and the legend is %q", panel.Description, share, legend(panel))
		}
	}
}

func TestTheErrorIsDrawnWithItsWeightOnTheRegion(t *testing.T) {
	const spec = "target: -x\ndomain: [0, 4]\nwhere: x >= 2\nweight: relative\narchitecture: {kind: formula, formula: 1 - x}"
	errors := draw(t, spec, View{}).rows[0].Panels[1]
	span := heights(errors.Marks[0])
	if math.Abs(span.Lo-0.25) > 1e-3 || math.Abs(span.Hi-0.5) > 1e-3 || !slices.Contains(legend(errors), "worst: 0.5 at x = 2") {
		t.Errorf("the errors span %v, and the legend is %q", span, legend(errors))
	}
}
