package export_test

import (
	"math"
	"testing"

	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/limits"
	"approx/verify/onnx"
)

func TestAnExportHasEveryOutputAndReadsTheFixedVariables(t *testing.T) {
	const domain = "\ndomain: {t: 2, x: [0, 1], s: 3}\narchitecture: "
	for _, text := range []string{
		"target: t*x^2" + domain + "{kind: relu-hat, cells: 3}",
		"target: exp(t*x)" + domain + "{kind: chebyshev, degree: 3}",
		"target: exp(t*x)" + domain + "{kind: spline, cells: 3}",
		"target: [x, s]" + domain + "{kind: trained, hidden: 2, steps: 5}",
		"target: [x, s]" + domain + "{kind: formula, formula: [t*x, s - x]}",
		"target: [x, s]" + domain + `{kind: formula, formula: ["diff(sin(t*x), t)", s]}`,
	} {
		c := run(t, text).Cases[0]
		again := run(t, yamlOf(t, c)).Cases[0]
		fixture.Near(t, text, again.Error.Value.Or(math.NaN()), c.Error.Value.Or(0), 1e-9)

		allowed := limits.ForSpec()
		m, err := onnx.ReadModel(t.Context(), onnxOf(t, c), onnx.Settings{Variables: 3, Weights: allowed.Weights, Bytes: allowed.DataBytes})
		fixture.NoError(t, err)
		for k, want := range c.Subject.Approximant.Separately() {
			fixture.Near(t, text, fast.Of(m.Lower().Output(k)).At(2, 0.4, 3), fast.Of(want).At(0.4), 1e-12)
		}
	}
}

func TestAnExportedArccosineHasAValueAtBothEnds(t *testing.T) {
	c := run(t, "target: x\ndomain: [-1, 1]\narchitecture: {kind: formula, formula: acos(x)}", quick...).Cases[0]
	allowed := limits.ForSpec()
	m, err := onnx.ReadModel(t.Context(), onnxOf(t, c), onnx.Settings{Variables: 1, Weights: allowed.Weights, Bytes: allowed.DataBytes})
	fixture.NoError(t, err)
	for _, x := range []float64{-1, -0.3, 0.999, 1} {
		fixture.Near(t, "acos", fast.Of(m.Lower()).At(x), math.Acos(x), 1e-9)
	}
}
