package verify_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"approx/internal/fixture"
	"approx/verify"
)

func TestSamplesTellAFunctionFromItsDerivative(t *testing.T) {
	const target = "target: 'let a = 2*x + 2; let b = 3*x + 2; gamma(a) + diff(gamma(b), x)'"
	c := run(t, target+onUnit+byZero+" | check: {prove: false}", verify.Options{}).Cases[0]
	// Both terms rise, so the sum is largest at 1.
	fixture.Near(t, "sup", c.Grid.Sup.Or(0), math.Gamma(4)+3*math.Gamma(5)*mathext.Digamma(5), 1e-9)
}

func TestSamplesFindThePeakWhereAReluIsItsVariable(t *testing.T) {
	// From 0 on the approximant is x. At (0.7 + d, 0) the error is about 30.7 + d − 94.55·d²/2, since Σk² = 9455.
	const spec = "target: -sum(k, 1, 30, cos(k*(x - 0.7)/10 + y/100)) | domain: {x: [-1, 1], y: [0, 1]} | check: {prove: false, samples: 2e6, grid: 2e6}"
	c := run(t, spec+formula("relu(x) + sum(k, 1, 20, relu(-x - 0.5 - k/100)^2)"), verify.Options{}).Cases[0]
	fixture.Near(t, "sup", c.Error.Value.Or(0), 30.7+0.5/94.55, 1e-6)
}

func TestAGridIsAccurateWhereANarrowMeasureLies(t *testing.T) {
	// The tenth moment of a normal law is 945·sd¹⁰.
	const spec = "target: sin(x + 0.0004)^10 | domain: [-1, 1] | norm: L1 | measure: {kind: normal, mean: -0.0004, sd: 0.0001}"
	c := run(t, spec+byZero+" | check: {prove: false, samples: 0, grid: 1e6}", verify.Options{}).Cases[0]
	fixture.Near(t, "L1", c.Grid.L1.Or(0)/945e-40, 1, 1e-3)
}

func TestAGoldenAllowsForTheDigitsThatCancel(t *testing.T) {
	rounding := func(approximant string) float64 {
		return run(t, "target: cos(x)"+onUnit+formula(approximant), verify.Options{Fingerprint: true}).Cases[0].Rounding
	}
	// Each sine is off by up to 2⁻⁵⁴, which the division makes 5.5e-10.
	if got := rounding("(sin(x + 1e-7) - sin(x))/1e-7"); got < 4*5.5e-10 || got > 1e-6 {
		t.Errorf("a difference quotient gets %g", got)
	}
	if got := rounding("1 - x^2/2"); got > 1.1e-12 {
		t.Errorf("a plain polynomial gets %g", got)
	}
}

func TestAPeakOfRoundingHidesNoTrueOne(t *testing.T) {
	// At the left end the target's float value is 0, not 1/2.
	c := run(t, "target: (1 - cos(x))/x^2 | domain: [1e-8, 1] | check: {prove: false, grid: 1000, samples: 0}"+formula("0.5"), verify.Options{}).Cases[0]
	fixture.Near(t, "sup", c.Error.Value.Or(0), math.Cos(1)-0.5, 1e-9)

	// Near 0 the error is x²/24.
	for text, want := range map[string]float64{
		"target: (1 - cos(x))/x^2 | domain: [1e-8, 1e-4]":                 1e-8 / 24,
		"target: (1 - cos(x))/x^2 | domain: [1e-8, 1] | where: x < 0.01":  1e-4 / 24,
		"target: 'x < 0.01 ? (1 - cos(x))/x^2 : 0.5' | domain: [1e-8, 1]": 1e-4 / 24,
	} {
		c := run(t, text+" | check: {prove: false}"+formula("0.5"), verify.Options{}).Cases[0]
		fixture.Near(t, text, c.Error.Value.Or(0)/want, 1, 0.1)
	}
}
