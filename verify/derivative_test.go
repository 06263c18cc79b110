package verify_test

import (
	"math"
	"testing"

	"approx/verify"
	"approx/verify/result"
)

const (
	onBothSides = " | domain: [-1, 1]"
	slopesAgree = " | norm: W1inf | epsilon: 1e-12"
)

func TestEachSideOfAKinkIsTakenOnItsOwn(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"facing ReLUs":      {"target: abs(x)" + onBothSides + slopesAgree + formula("relu(x) + relu(-x)"), result.Pass, 0, ""},
		"a condition":       {"target: abs(x)" + onBothSides + slopesAgree + formula("x <= 0 ? -x : x"), result.Pass, 0, ""},
		"at an end":         {"target: abs(x) | domain: [-1, 0]" + slopesAgree + formula("-x"), result.Pass, 0, ""},
		"a floor at an end": {"target: abs(mod(x, 1) - 0.5)" + onUnit + slopesAgree + formula("abs(x - 0.5)"), result.Pass, 0, ""},
		"slanted":           {"target: max(x, y)" + onSquare + slopesAgree + formula("(x + y + abs(y - x))/2"), result.Pass, 0, ""},
		"apart by rounding": {"target: abs(x - 0.3)" + onUnit + slopesAgree + formula("abs(10*x - 3)/10"), result.Pass, 0, ""},
		"apart by more":     {"target: abs(x - 0.3)" + onUnit + slopesAgree + formula("abs(x - 0.3 - 1e-13)"), result.Fail, 2, ""},
		"a steep ramp":      {"target: x" + onUnit + " | norm: W1inf | epsilon: 2" + formula("clamp(1e17*(x - 0.3), 0, 1)"), result.Undecided, 0, ""},
		"a flat condition":  {`target: "relu(x) <= 0 ? 3*x : x" | domain: [-0.1, 1] | norm: W1inf | epsilon: 2` + byZero, result.Fail, 3, ""},
	})
}

func TestWhatJumpsHasNoDerivative(t *testing.T) {
	const staircase = " | architecture: {kind: threshold, cells: 10}"
	checkOutcomes(t, map[string]outcomeRow{
		"the approximant":      {"target: x" + onUnit + " | norm: H1" + staircase, result.Invalid, 0, "the approximant jumps"},
		"the target":           {"target: sign(x)" + onBothSides + " | norm: W1inf" + byZero, result.Invalid, 0, "the target jumps at x = 0"},
		"in a claim":           {"target: x" + onUnit + " | expect: h1 < 9" + staircase, result.Invalid, 0, "h1 does not apply"},
		"a slope":              {"target: diff(abs(x), x, 2)" + onBothSides + byZero, result.Invalid, 0, "a slope that jumps"},
		"across a fixed one":   {"target: diff(step(t)*x, t) | domain: {t: 0, x: [1, 2]}" + byZero, result.Invalid, 0, "jumps"},
		"only perhaps":         {`target: "diff(x^2 + y^2 < 0.5 ? sin(x^2 + y^2) : sin(0.5), x)"` + onSquare + byZero, result.Undecided, 0, "not proved continuous"},
		"without a switch":     {"target: 0" + onBothSides + " | norm: H1" + formula("abs(x)/x"), result.Invalid, 0, "the approximant jumps"},
		"at a pole of a part":  {"target: 0" + onBothSides + " | norm: L2" + formula("diff(atan(1/x), x)"), result.Invalid, 0, "jumps at x = 0"},
		"perhaps along a line": {"target: 0 | domain: {x: [-1, 1], y: [0, 1]} | norm: L2" + formula("diff(abs(x)/x, x)"), result.Undecided, 0, "where it has no value"},
		"a slope in a region":  {"target: diff(abs(x), x, 2)" + onBothSides + " | where: x > -0.9" + byZero, result.Invalid, 0, "a slope that jumps"},
		"by rounding":          {`target: "x < pi ? sin(x) : 0" | domain: [0, 4] | norm: W1inf` + byZero, result.Pass, 1, ""},
		"by too much of it":    {"target: 1 | domain: [0, 4]" + formula("diff(x < pi ? 1e13*sin(x) : 0, x)"), result.Undecided, 0, "too much beside"},
	})
}

func TestNoClaimPassesOnADerivativeThatMayNotExist(t *testing.T) {
	// A grader reads the claims one by one.
	r := run(t, "target: 1 | domain: [0, 4] | expect: error <= 1e14"+formula("diff(x < pi ? 1e13*sin(x) : 0, x)"), verify.Options{})
	if got := r.Cases[0].Claims[0].Status; got != result.Undecided {
		t.Errorf("the claim's verdict is %v, and the case's %v", got, r.Status)
	}
}

func TestDiff(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"mixed":                     {"target: diff(diff(x^4*y^2, x, 3), y)" + onSquare + byZero, result.Pass, 48, ""},
		"in a fixed variable":       {"target: diff(exp(t*x), t) | domain: {t: 1, x: [0, 2]}" + byZero, result.Pass, 2 * math.E * math.E, ""},
		"of a root that ends there": {"target: 0 | domain: {t: 0, x: [1, 2]} | epsilon: 0.5" + formula("diff(x*sqrt(t), t)"), result.Undecided, 0, ""},
		"Markov's inequality":       {"target: diff(chebyshev(9, x), x)" + onBothSides + byZero, result.Pass, 81, ""},
		"of what is undefined":      {"target: diff(log(x), x) | domain: [-2, -1]" + byZero, result.Invalid, 0, "undefined"},
		"not in a variable":         {"target: diff(x, 2)" + onUnit + byZero, result.Invalid, 0, "a variable of the domain"},
		"of no whole order":         {"target: diff(x, x, 0.5)" + onUnit + byZero, result.Invalid, 0, "whole number"},
		"too long":                  {"target: diff(exp(sin(x)*tanh(x)), x, 99)" + onUnit + byZero, result.Invalid, 0, "limit"},
		"of the target":             {"target: x" + onUnit + formula("diff(target(x), x)"), result.Invalid, 0, "must be a constant"},
		"params of the new names":   {"params: {diff: 2, h1: 4} | target: diff*diff(x^2, x)" + onUnit + " | expect: error == h1" + byZero, result.Pass, 4, ""},
		"no theorem covers it":      {"target: x^2" + onUnit + " | norm: H1 | expect: bound > 0 | architecture: {kind: relu-hat, cells: 2}", result.Invalid, 0, "bound does not apply"},
	})
}
