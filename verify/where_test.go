package verify_test

import (
	"math"
	"strings"
	"testing"

	"approx/internal/limits"
	"approx/verify"
	"approx/verify/result"
)

type outcomeRow struct {
	spec   string
	status result.Status
	error  float64 // if not 0
	says   string
}

func checkOutcomes(t *testing.T, rows map[string]outcomeRow) {
	for name, row := range rows {
		t.Run(name, func(t *testing.T) {
			r := run(t, row.spec+" | check: {grid: 900, samples: 900, precision: 1e-4}", verify.Options{})
			if r.Status != row.status || !strings.Contains(messages(r), row.says) {
				t.Fatalf("got %v, saying %q", r.Status, messages(r))
			}
			if row.error == 0 {
				return
			}
			e := r.Cases[0].Error
			lower, upper := e.Lower.Or(math.NaN()), e.Upper.Or(math.NaN())
			if !(lower <= row.error*(1+1e-6) && row.error*(1-1e-6) <= upper && upper-lower <= 1e-3*upper) {
				t.Errorf("the error is %v, want %v", e, row.error)
			}
		})
	}
}

const (
	onSquare = " | domain: {x: [-1, 1], y: [-1, 1]}"
	onDisc   = onSquare + " | where: x^2 + y^2 <= 1"
	byZero   = " | architecture: {kind: formula, formula: 0}"
)

func TestOnlyThePointsOfARegionCount(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"largest on the edge":   {"target: 5*x - 12*y" + onDisc + byZero, result.Pass, 13, ""},
		"undefined outside":     {"target: sqrt(1 - x^2 - y^2) + x" + onDisc + byZero, result.Pass, math.Sqrt2, ""},
		"edge spelled two ways": {"target: sqrt(1 - (x^2 + y^2)/0.49) + 1" + onSquare + " | where: sqrt(x^2 + y^2) <= 0.7" + byZero, result.Pass, 2, ""},
		"rescaled":              {"target: x | norm: L2" + onDisc + byZero, result.Pass, 0.5, ""},
		"not rescaled":          {"target: 1 - x^2 - y^2 | norm: L1 | measure: lebesgue" + onDisc + byZero, result.Pass, math.Pi / 2, ""},
		"half a normal law":     {"target: x | domain: [-12, 12] | where: x > 0 | norm: L1 | measure: normal" + byZero, result.Pass, math.Sqrt(2 / math.Pi), ""},
		"a mixture as a whole": {"target: x | domain: [0, 2] | where: x >= 1 | norm: L1 | measure: {kind: mixture, parts: [uniform, {kind: points, at: 2}]}" + byZero,
			result.Pass, (0.25*1.5 + 0.5*2) / 0.75, ""},
		"an atom on an open edge": {"target: x + 1 | domain: [-1, 1] | where: x > 0 | norm: L1 | measure: {kind: points, at: [0, 1]}" + byZero, result.Pass, 2, ""},
		"a segment":               {"target: x*y" + onSquare + " | where: x + y == 1" + byZero, result.Pass, 0.25, ""},
		"a fixed variable":        {"target: x | domain: {t: 2, x: [0, 3]} | where: x <= t" + byZero, result.Pass, 2, ""},
		"several outputs":         {"target: [x, 2*sqrt(1 - x^2 - y^2)]" + onDisc + " | architecture: {kind: formula, formula: [0, 0]}", result.Pass, 2, ""},
		"rows of data":            {"data: [[0, 1], [1, 2], [2, 50]] | where: x < 1.5" + byZero, result.Pass, 2, ""},
		"drawn data":              {"target: sqrt(x) | domain: [-1, 1] | where: x >= 0 | data: {points: 20} | expect: train_error <= 1" + byZero, result.Pass, 1, ""},
		"the scale is the region's": {"target: 'x > 1 ? 1e12 : 1' | domain: [0, 2] | where: x <= 1 | epsilon: 0 | architecture: {kind: formula, formula: 1.00001}",
			result.Fail, 0, ""},
	})
}

// The float 0.3 lies just below 3/10, so these regions hold only points of a band.
func TestNoPointOfARegionDropsOutAtAJump(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"between its own edges": {"target: 1 | domain: [0, 1] | where: x >= 0.3 and 10*x < 3 | epsilon: 0.5" + byZero, result.Fail, 1, ""},
		"beside the target's":   {"target: floor(10*x) - 3 | domain: [0, 1] | where: 0.3 <= x <= 0.35 | epsilon: 0.5" + byZero, result.Fail, 1, ""},
		"the error keeps its leniency": {"target: floor(10*x) | domain: [0, 1] | where: 0.25 <= x <= 0.35 | epsilon: 0 | architecture: {kind: formula, formula: 2 + step(x - 0.3)}",
			result.Pass, 0, ""},
	})
}

func TestARegionMustHoldSomethingToMeasure(t *testing.T) {
	const line = "target: x | domain: [-1, 1] | epsilon: 9"
	checkOutcomes(t, map[string]outcomeRow{
		"empty":              {"target: x" + onSquare + " | where: x^2 - 2*x*y + y^2 < -0.01" + byZero, result.Invalid, 0, "no point"},
		"open at the end":    {line + " | where: x > 1" + byZero, result.Invalid, 0, "no point"},
		"no float":           {line + " | where: 3*x == 1" + byZero, result.Undecided, 0, "no point was found"},
		"a point has none":   {line + " | where: x >= 1 | norm: L1" + byZero, result.Invalid, 0, "no mass"},
		"a circle has none":  {"target: x" + onSquare + " | where: x^2 + y^2 == 1 | expect: l2 <= 1" + byZero, result.Invalid, 0, "no mass"},
		"no atom there":      {line + " | where: x > 0 | norm: L2 | measure: {kind: points, at: [0]}" + byZero, result.Invalid, 0, "no mass"},
		"no row there":       {"data: [[0, 1], [1, 2]] | where: 0 < x < 1" + byZero, result.Invalid, 0, "no point of the data"},
		"undefined":          {line + " | where: sqrt(x) < 0.5" + byZero, result.Invalid, 0, "condition is undefined"},
		"a number":           {line + " | where: x^2 - 1" + byZero, result.Invalid, 0, "true or false"},
		"undefined inside":   {"target: sqrt(0.5 - x^2 - y^2)" + onDisc + byZero, result.Invalid, 0, "the target is undefined"},
		"a kind needs a box": {"target: sqrt(1 - x^2 - y^2)" + onDisc + " | architecture: {kind: chebyshev, degree: 3}", result.Invalid, 0, "outside `where`"},
	})
}

func TestLipschitzConstantsAreThoseOfTheRegion(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"convex":       {"target: sqrt(x) | domain: [-1, 4] | where: x >= 1 | expect: near(lipschitz, 1/2)" + byZero, result.Pass, 0, ""},
		"a disc":       {"target: x^2 + y^2" + onDisc + " | expect: 2.8 <= lipschitz <= 2.9" + byZero, result.Pass, 0, ""},
		"across a gap": {"target: tanh(100*x) | domain: [-1, 1] | where: abs(x) >= 0.2 | expect: lipschitz <= 1" + byZero, result.Undecided, 0, ""},
	})
}

func TestADerivativeMindsOnlyTheJumpsOfTheRegion(t *testing.T) {
	const staircase = "floor(x) + x^2 | domain: [0, 2] | where: abs(x - 1) >= 0.3 and x <= 1.5"
	checkOutcomes(t, map[string]outcomeRow{
		"a norm":       {"target: " + staircase + " | norm: W1inf" + byZero, result.Pass, 3.25, ""},
		"diff":         {"target: diff(step(x) + x^2, x) | domain: [-1, 1] | where: x >= 0.1" + byZero, result.Pass, 2, ""},
		"a jump in it": {"target: step(x - 0.7) | domain: [-1, 1] | where: x >= 0.1 | norm: H1" + byZero, result.Invalid, 0, "jumps"},
		"relative":     {"target: exp(2*x) | domain: [0, 1] | norm: W1inf | weight: relative" + byZero, result.Pass, 2, ""},
	})
}

func TestBothSidesOfAKinkCountOnARegionWithoutVolume(t *testing.T) {
	// Each error is 1 on the side of 0 that is in the domain, and 0 on the other.
	const leftOnly = "target: 1 + diff(relu(-x), x) | domain: [0, 1] | epsilon: 0.5"
	checkOutcomes(t, map[string]outcomeRow{
		"a point":          {leftOnly + " | where: x == 0" + byZero, result.Undecided, 0, ""},
		"an end":           {leftOnly + " | where: x <= 0" + byZero, result.Undecided, 0, ""},
		"a weight":         {leftOnly + " | weight: x == 0" + byZero, result.Undecided, 0, ""},
		"a factor":         {"target: (x <= 0)*(1 + diff(relu(-x), x)) | domain: [0, 1] | epsilon: 0.5" + byZero, result.Undecided, 0, ""},
		"the approximant":  {"target: 0 | domain: [-1, 1] | epsilon: 0.5" + formula("(x == 0)*diff(x == 0 ? 0 : x, x)"), result.Undecided, 0, ""},
		"under W1inf":      {"target: 0 | domain: [-1, 1] | epsilon: 0.5 | norm: W1inf" + formula("(x == 0)*diff(x == 0 ? 0 : x, x)"), result.Undecided, 0, ""},
		"away from 0":      {"target: 0 | domain: [0, 1] | epsilon: 0.5" + formula("(x == 0.5)*diff(x == 0.5 ? 0.5 : x, x)"), result.Undecided, 0, ""},
		"under a diff":     {"target: 0 | domain: [-1, 1] | epsilon: 0.5" + formula("diff((x == 0)*diff(x == 0 ? 0 : x, x), x)"), result.Undecided, 0, ""},
		"in the condition": {`target: 0 | domain: [-1, 1] | epsilon: 0.5 | where: "diff(x == 0 ? 0 : x, x) > 0.5"` + formula("x == 0"), result.Invalid, 0, "kink"},
		"inside the set":   {"target: abs(x) | where: abs(x - 0.5) >= 0.25" + onBothSides + slopesAgree + formula("max(x, -x)"), result.Pass, 0, ""},
		"a guarded root":   {"target: 0.1*diff(abs(x), x) | domain: [-1, 1] | epsilon: 0.5 | where: (x >= 0.5 and sqrt(x - 0.5) <= 0.3) or x <= 0.2" + byZero, result.Pass, 0.1, ""},
		"a jump beside it": {"target: diff(relu(-x), x) | domain: [0, 1] | epsilon: 0.5" + formula("-(x <= 0)"), result.Undecided, 0, ""},
		"a closed end":     {"target: 0 | domain: [0, 1] | epsilon: 0.5 | norm: W1inf | where: x <= 0 or x > 0.5" + formula("x > 0 ? min(x, 0.4) : 0"), result.Undecided, 0, ""},
		"a lone root":      {leftOnly + " | where: x*(0.5 - x) <= 0" + formula("x > 0.2"), result.Undecided, 0, ""},
		"a guarded point":  {`target: "diff(x == 0 ? 0 : x, x)" | domain: [-1, 1] | epsilon: 0.5 | where: x == 0` + byZero, result.Undecided, 0, ""},
		"beside a stretch": {"target: 1 + diff(relu(-x) - relu(x - 0.4), x) | domain: [0, 1] | epsilon: 0.5 | where: x == 0 or x > 0.5" + byZero, result.Undecided, 0, ""},
		"across a line":    {"target: diff(3*relu(x - 0.3) + x, x)" + onSquare + " | where: y == 1" + byZero, result.Pass, 4, ""},
		"all but the kink": {"target: abs(x) | where: x != 0" + onBothSides + slopesAgree + formula("relu(x) + relu(-x)"), result.Pass, 0, ""},
	})
}

func TestTheProductOfAConstantWeightAndErrorIsNotRounded(t *testing.T) {
	r := run(t, "target: 0 | domain: [0, 1] | weight: 1e-200"+formula("1e-200"), verify.Options{})
	if upper := r.Cases[0].Error.Upper.Or(0); upper <= 0 {
		t.Errorf("an error of 1e-400 is said to be at most %v", upper)
	}
}

func TestAWeightMultipliesTheError(t *testing.T) {
	checkOutcomes(t, map[string]outcomeRow{
		"before the square": {"target: 1 | domain: [0, 1] | weight: x | norm: L2" + byZero, result.Pass, math.Sqrt(1.0 / 3), ""},
		"output by output": {"target: [-2 - x, 40] | domain: [0, 1] | weight: relative | expect: near(error[2], 1/40) | architecture: {kind: formula, formula: [-1 - x, 41]}",
			result.Pass, 0.5, ""},
		"beside a zero":       {"target: sin(x) | domain: [0, 1] | where: x > 0 | weight: relative" + formula("x"), result.Pass, 1/math.Sin(1) - 1, ""},
		"at a zero":           {"target: sin(x) | domain: [0, 1] | weight: relative" + formula("x"), result.Invalid, 0, "the target is 0 at x = 0"},
		"undefined":           {"target: 1 | domain: [-1, 1] | weight: sqrt(x)" + byZero, result.Invalid, 0, "the weight is undefined"},
		"on rows":             {"data: [[0, 1], [1, 4]] | weight: relative" + formula("2"), result.Pass, 1, ""},
		"a param's name":      {"params: {relative: 3, weight: 2, where: 1} | target: weight | domain: [0, where] | weight: relative" + byZero, result.Pass, 6, ""},
		"the scale has it":    {"target: 1 | domain: [0, 1] | weight: 1e-20 | epsilon: 0" + formula("1.001"), result.Fail, 1e-23, ""},
		"relative scale is 1": {"target: 1e15 | domain: [0, 1] | weight: relative | epsilon: 0" + formula("1.001e15"), result.Fail, 1e-3, ""},
		"no theorem has it":   {"target: x^2 | domain: [0, 1] | weight: 9 | expect: error <= bound | architecture: {kind: relu-hat, cells: 4}", result.Invalid, 0, "bound"},
		// The error of n even cells is 1/(4n²).
		"so sizes are searched": {"target: x^2 | domain: [0, 1] | weight: 100 | epsilon: 0.26 | architecture: relu-hat", result.Pass, 0.25, ""},
	})
}

func TestFitsHeedTheRegionAndTheWeight(t *testing.T) {
	const twoSides = "target: sign(x) | domain: [-1, 1] | where: abs(x) >= 0.25"
	checkOutcomes(t, map[string]outcomeRow{
		// The best line c·x has 1 − c/4 = c − 1.
		"minimax on two intervals": {twoSides + " | architecture: {kind: minimax, degree: 1}", result.Pass, 0.6, ""},
		// Chebyshev: x^n on an interval of length 4 is missed by 2, however much wider the domain is.
		"minimax on a small part": {"target: (x - 3)^12 | domain: [0, 1000] | where: 1 <= x <= 5 | architecture: {kind: minimax, degree: 11}", result.Pass, 2, ""},
		// 1 − x·p(x) is least for a multiple of a Chebyshev polynomial, and T_3(2) = 26.
		"relative minimax": {"target: 1/x | domain: [1, 3] | weight: relative | architecture: {kind: minimax, degree: 2}", result.Pass, 1.0 / 26, ""},
		// The weighted error is U_3(x)·√(1 − x²)/8.
		"a weight that vanishes": {"target: x^3 | domain: [-1, 1] | weight: sqrt(1 - x^2) | architecture: {kind: minimax, degree: 2}", result.Pass, 0.125, ""},
		// Under the density x² the best constant for x is 3/4.
		"weighted least squares": {"target: x | domain: [0, 1] | weight: x | norm: L2 | architecture: {kind: least-squares, degree: 0}", result.Pass, math.Sqrt(1.0/5 - 3.0/16), ""},
		// The best line is x·E|x|/E(x²), with E|x| = 5/8 and E(x²) = 7/16.
		"least squares on two": {twoSides + " | norm: L2 | architecture: linear", result.Pass, math.Sqrt(1 - 25.0/28), ""},
		"the other fits": {"target: sqrt(1.2 - x^2 - y^2)" + onDisc + " | epsilon: 0.45 | architecture: [linear, {kind: kernel, centers: 5}, {kind: trained, hidden: [4], activation: tanh, steps: 300}]",
			result.Pass, 0, ""},
	})
}

func TestASearchTriesTheLargestAllowedSize(t *testing.T) {
	// Interpolation is exact from degree 11 on, and doubling goes from 8 to 16.
	var options verify.Options
	options.Limits = limits.ForSpec()
	options.Limits.Degree = 12
	r := run(t, "target: x^11 | domain: [-1, 1] | epsilon: 1e-9 | architecture: chebyshev", options)
	if r.Status != result.Pass || *r.Cases[0].Size.Degree != 11 {
		t.Errorf("got %v, saying %q", r.Status, messages(r))
	}
}
