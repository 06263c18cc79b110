package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"approx/internal/report"
	"approx/verify"
	"approx/verify/result"
)

type verdictRow struct {
	spec   string
	status result.Status
	says   string
}

func checkVerdicts(t *testing.T, rows map[string]verdictRow) {
	for name, row := range rows {
		t.Run(name, func(t *testing.T) {
			r := run(t, row.spec, verify.Options{})
			if r.Status != row.status || !strings.Contains(messages(r), row.says) {
				t.Errorf("got %s, want %s and %q in:\n%s", r.Status, row.status, row.says, messages(r))
			}
		})
	}
}

func formula(text string) string { return ` | architecture: {kind: formula, formula: "` + text + `"}` }

func TestTheScaleIsTheTargetsSizeInTheClaimsOwnNorm(t *testing.T) {
	// The target's sup is 1e30, and its L1 norm is about 69.
	const steep = "target: 1/x | domain: [1e-30, 1] | norm: L1 | "
	checkVerdicts(t, map[string]verdictRow{
		"no mass at the peak": {"target: exp(x) | domain: [-40, 40] | norm: L1 | measure: normal | epsilon: 0" + formula("0"), result.Fail, ""},
		"above its own":       {steep + "expect: l1 == 0" + formula("1/x + 1e-10"), result.Fail, ""},
		"within its own":      {steep + "expect: l1 == 0" + formula("1/x + 1e-11"), result.Pass, ""},
		"another norm's":      {steep + "expect: sup == 0" + formula("1/x + 1e-6"), result.Pass, ""},
		"proved 0":            {unit + "target: 0 | norm: L2 | epsilon: 0" + formula("1e-13"), result.Pass, ""},
		"0 at every sample":   {unit + "target: 1e-20*exp(-(1e9*(x - 0.3))^2) | epsilon: 0" + formula("1e-13"), result.Fail, ""},
		"not proved 0":        {unit + "target: sin(x)^2 + cos(x)^2 - 1 | epsilon: 0 | check: {effort: 0.001}" + formula("1e-13"), result.Undecided, "the target's size"},
		"of the rows":         {"data: [[0, 1e6], [1, 1e6]] | epsilon: 0" + formula("1e6 + 1e-7"), result.Pass, ""},
		// The slope of the eight errors is -0.628192, by quadrature. Each is far below 1e-12 of exp(25).
		"a fit drops no real error": {"target: exp(x) | domain: [-25, 25] | norm: L2 | measure: normal | sweep: {n: 1..8} | " +
			"architecture: {kind: taylor, center: 0, degree: n} | expect: near(decay, -0.628192, 1e-5)", result.Pass, ""},
	})
}

func TestABoundIsProvedOrDecidesNothing(t *testing.T) {
	const spike = unit + "target: x^2 + exp(-(1e6*(x - 0.31))^2) | architecture: {kind: relu-deep, levels: 4}"
	checkVerdicts(t, map[string]verdictRow{
		"a spike between samples": {spike + " | expect: bound <= 1e-3", result.Undecided, "no bound for these weights"},
		// The theorem gives 8e-16, but values near 1e9 are rounded by up to 6e-8.
		"rounded weights": {"target: 1e9 + sin(x) | domain: [0, 1e-3] | architecture: {kind: relu-hat, cells: 400} | expect: bound <= 1e-12", result.Undecided, "no bound for these weights"},
		"nearly a maximum": {"target: max(x[1], x[2]) + 5*(x[1] == 1) | domain: [0, 1] | dim: 2 | " +
			"architecture: {kind: graph, edges: [[1, 2]], beta: 10} | expect: bound <= 0.1", result.Undecided, "no bound for these weights"},
		"attained": {square + "architecture: {kind: relu-hat, cells: 4} | expect: bound == 1/64", result.Pass, ""},
	})
	if c := run(t, spike, verify.Options{}).Cases[0]; !c.Bound.IsZero() {
		t.Errorf("the error is %v, and the bound %v", c.Error, c.Bound)
	}
}

func TestAConstantThatIsNotProvedDecidesNothing(t *testing.T) {
	// So little effort leaves the constant of this target far from settled.
	const wiggly = "target: sin(100*x)*sin(100*y)*sin(100*w) + sin(100*(x - y)*w)/2 | domain: {x: [0, 1], y: [0, 1], w: [0, 1]} | check: {effort: 1e-9, prove: false, grid: 8, samples: 0} | "
	derived := run(t, wiggly+"expect: lipschitz > 0"+formula("0"), verify.Options{}).Cases[0].Claims[0].Values[0]
	lower, upper := derived.Lower.Or(0), derived.Upper.Or(0)
	if !(lower < 0.99*upper) {
		t.Fatalf("the test needs a loose enclosure, and got %v", derived)
	}
	between := fmt.Sprint((lower + upper) / 2)
	checkVerdicts(t, map[string]verdictRow{
		"derived":    {wiggly + "expect: lipschitz <= " + between + formula("0"), result.Undecided, "raise check.effort"},
		"declared":   {wiggly + "lipschitz: " + between + " | expect: lipschitz > 0" + formula("0"), result.Undecided, "not proved"},
		"in a bound": {wiggly + "lipschitz: " + between + " | expect: bound > 0 | architecture: {kind: partition, cells: 1}", result.Undecided, "not proved"},
		"for a size": {wiggly + "lipschitz: " + between + " | epsilon: 500 | expect: size == 1 | architecture: partition", result.Pass, "neither proved nor shown false"},
	})
}

func TestUndecidedAdvisesEffortOnlyIfTheBudgetRanOut(t *testing.T) {
	for text, advised := range map[string]bool{
		square + "norm: L1 | architecture: {kind: relu-deep, levels: 12} | check: {effort: 1e-5, samples: 0} | expect: error <= 1.0001*4^-12/6": true,
		unit + "target: x^2 + exp(-(1e6*(x - 0.31))^2) | architecture: {kind: relu-deep, levels: 4} | expect: error <= bound":                   false,
	} {
		r := run(t, text, verify.Options{})
		if r.Status != result.Undecided || strings.Contains(messages(r), "check.effort") != advised {
			t.Errorf("%s: got %s: %s", text, r.Status, messages(r))
		}
	}
}

func TestAnErrorThatCountsAsZeroIsShownAsZero(t *testing.T) {
	for claim, shown := range map[string]string{"epsilon: 0": "0 <= 0", "expect: 2*error == 0": "0", "epsilon: 1e-3": "1.11e-16 <= 0.001"} {
		c := run(t, unit+"target: 1 | "+claim+formula("1 - 2^-53"), verify.Options{}).Cases[0]
		if got := report.Error(&c); got != shown || c.Error.Value != result.Of(0x1p-53) {
			t.Errorf("%s: %v is shown as %s", claim, c.Error.Value, got)
		}
	}
}

func TestASampleThatOverflowsRefutesNoIntegral(t *testing.T) {
	// With a slope of 1.7002945554501985 and a pole at 1.25, the integral is 1e301·(0.25^0.1 + 0.75^0.1)/slope^0.9 = 1.1425e301.
	r := run(t, "target: 0 | domain: [1, 2] | norm: L1 | epsilon: 1.154e301 | check: {grid: 100, samples: 1000, effort: 0.001}"+
		formula("let d = abs(1.7002945554501985*x - 2.125368194312748); d > 0 ? 1e300*d^-0.9 : 0"), verify.Options{})
	if r.Status != result.Pass {
		t.Errorf("got %v, saying %q", r.Status, messages(r))
	}
}
