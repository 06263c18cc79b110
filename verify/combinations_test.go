package verify_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"approx/verify"
	"approx/verify/result"
)

func TestBranchesThatMeetHaveSlopes(t *testing.T) {
	const slopes = " | norm: W1inf" + byZero
	checkOutcomes(t, map[string]outcomeRow{
		"atan2 off its cut": {`target: "atan2(y, x) - pi/2" | domain: {x: [-1, 1], y: [0.5, 1]}` + slopes, result.Pass, 2, ""},
		"atan2 has a cut":   {`target: "atan2(y, x)" | domain: {x: [-2, -1], y: [-1, 1]}` + slopes, result.Invalid, 0, "jump"},
		"a bump":            {`target: "x^2 + y^2 < 1 ? (1 - x^2 - y^2)^2 : 0"` + onSquare + slopes, result.Pass, 8 / math.Sqrt(27), ""},
		"elu twice":         {`target: "diff(elu(x - y), x, 2)"` + onSquare + " | epsilon: 1.1" + byZero, result.Pass, 1, ""},
		"elu's constant":    {`target: elu(x) | domain: [-2, 2] | expect: "near(lipschitz_derivative, 1, 1e-6)"` + byZero, result.Pass, 2, ""},
		"relu twice":        {`target: "diff(relu(x - y) + relu(y - x), x, 2)"` + onSquare + byZero, result.Invalid, 0, "jump"},
	})
}

func TestAGuardedQuotientHasASlope(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		// The slope rises from 1 − 2/e to 1, and is 1/2 at the guarded point.
		"less 1/2":    {`target: "diff(x == 0 ? 1 : (exp(x) - 1)/x, x)" | domain: [-1, 1] | epsilon: 0.501 | architecture: {kind: formula, formula: 0.5}`, result.Pass, 0.5, ""},
		"flat":        {`target: "x == 0 ? 0 : x^2*log(x)" | domain: [0, 1] | norm: W1inf` + byZero, result.Pass, 1, ""},
		"wrong guard": {`target: "diff(x == 0 ? 0 : sin(x)/x, x)" | domain: [-1, 1]` + byZero, result.Invalid, 0, "jump"},
	})
}

func TestTheReciprocalOfAPolynomialSettles(t *testing.T) {
	// Schönhage: on the half line the best error lies between 3⁻ⁿ/40 and √2·3⁻ⁿ for this n. The note is absent if the error alternates.
	r := run(t, "target: exp(-x)\ndomain: [0, 100]\narchitecture: {kind: rational, degree: [0, 8]}\nexpect: 3^-8/40 < error < 3^-8", verify.Options{})
	if r.Status != result.Pass || strings.Contains(messages(r), "settle") {
		t.Errorf("got %s, saying %q", r.Status, messages(r))
	}
}

func TestAFunctionOfAFixedVariableIsACoefficient(t *testing.T) {
	const slice = "target: 0 | domain: {t: 1, x: [0, 1]} | architecture: {kind: formula, formula: "
	checkOutcomes(t, map[string]outcomeRow{
		"proved":     {slice + "exp(-t)*x^2} | expect: degree == 2", result.Pass, 1 / math.E, ""},
		"may cancel": {slice + "(exp(t)*exp(-t) - 1)*x^2 + x} | expect: degree == 2", result.Undecided, 0, ""},
		"a divisor":  {slice + "1/(exp(t) + x)} | expect: degree == 0", result.Invalid, 0, "degree"},
	})
}

func TestTheLogarithmOfAMeanIsExactlyZeroAtZero(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"guarded": {`target: "x == 0 ? 0.25 : log(0.75 + 0.25*exp(x))/x" | domain: [-1, 1]` + byZero, result.Pass, math.Log(0.75 + 0.25*math.E), ""},
		"far out": {`target: "log(0.75 + 0.25*exp(x))" | domain: [-1000, 1000]` + byZero, result.Pass, 1000 - math.Log(4), ""},
	})
}

func TestFitsToRowsHeedTheWeight(t *testing.T) {
	// No small fit parts the last two rows. The weight leaves out the last.
	const rows = "target: 1 | domain: [0, 1] | data: [[0, 1], [0.5, 1], [0.5000001, 3]] | weight: x <= 0.5 | measure: {kind: points, at: [0.5]} | norm: L1 | epsilon: 0.01 | architecture: "
	checkOutcomes(t, map[string]outcomeRow{
		"kernel":       {rows + "{kind: kernel, centers: 2}", result.Pass, 0, ""},
		"trained tanh": {rows + "{kind: trained, hidden: 2, activation: tanh, steps: 300}", result.Pass, 0, ""},
		"trained relu": {rows + "{kind: trained, hidden: 2, steps: 300}", result.Pass, 0, ""},
	})
}

func TestARelativeFitBesideAZeroSaysWhatToDo(t *testing.T) {
	const sine = "target: sin(x) | domain: [0, 1] | weight: relative | epsilon: 1e-4 | architecture: {kind: minimax, degree: 5} | where: "
	checkOutcomes(t, map[string]outcomeRow{
		"no gap": {sine + "x > 0", result.Invalid, 0, "keep a gap"},
		"a gap":  {sine + "x >= 1e-9", result.Pass, 0, ""},
	})
}

func TestASearchOutlastsAnErrorThatStandsStill(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"fine detail":  {"target: tanh(1e5*(x - 0.3)) | domain: [0, 1] | epsilon: 0.5 | architecture: spline", result.Pass, 0, ""},
		"not periodic": {"target: exp(x) | domain: [0, 1] | epsilon: 0.01 | architecture: fourier", result.Fail, 0, "up to terms: 64"},
		"a jump":       {"target: x > 0.3 | domain: [0, 1] | epsilon: 0.1 | architecture: spline", result.Fail, 0, "up to cells: 1024"},
	})
}

func TestAnInfiniteErrorSaysSo(t *testing.T) {
	r := run(t, "target: 1/x\ndomain: [0, 1]\nnorm: L1\nepsilon: 9\narchitecture: {kind: formula, formula: 0}", verify.Options{})
	if r.Status != result.Fail || !r.Cases[0].Error.Infinite {
		t.Errorf("got %s with the error %#v", r.Status, r.Cases[0].Error)
	}
}

func TestComparingBranchesEndsThoughTheirConstantsGrow(t *testing.T) {
	// On x = y each level is a constant, with twice the digits of the one before.
	levels := "let a0 = x - y + 0.3; "
	for k := range 30 {
		levels += fmt.Sprintf("let a%d = a%d*a%[2]d + 0.2; ", k+1, k)
	}
	checkOutcomes(t, map[string]outcomeRow{
		"a jump": {`target: "` + levels + `x > y ? a30 : 0" | domain: {x: [0, 0.1], y: [0, 0.1]} | norm: W1inf | epsilon: 1000` + byZero, result.Invalid, 0, "jump"},
	})
}

func TestASharedPoleHidesNoJump(t *testing.T) {
	const pole = "target: 1/x | domain: [-1, 1] | epsilon: 10 | norm: H1"
	checkOutcomes(t, map[string]outcomeRow{
		"the error is sign(x)": {pole + formula("1/x + abs(x)/x"), result.Invalid, 0, "jump"},
	})
}
