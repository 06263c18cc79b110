package verify_test

import (
	"math"
	"strings"
	"testing"

	"approx/verify"
	"approx/verify/result"
)

func TestOverflowAndCancellationSayNothingAboutAFormula(t *testing.T) {
	const few = " | check: {grid: 500, samples: 500}"
	const guardedByPi = "target: 'x == 1 ? pi : sin(pi*x)/(1 - x)' | domain: [0.9, 1.1] | architecture: {kind: formula, formula: pi} | "
	formula := func(text string) string { return " | architecture: {kind: formula, formula: '" + text + "'}" }
	for name, row := range map[string]struct {
		spec   string
		status result.Status
		error  float64 // if not 0
		says   string
	}{
		"softplus":   {"target: relu(x) | domain: [-1, 1] | epsilon: 1e-3" + formula("log(1 + exp(1000*x))/1000"), result.Pass, math.Ln2 / 1000, ""},
		"activation": {"target: relu(x) | domain: [-1, 1] | epsilon: 1e-3 | architecture: {kind: network, layers: [{activation: log(1 + e^z), weights: [1000]}, {weights: [0.001]}]}", result.Pass, math.Ln2 / 1000, ""},
		"log cosh":   {"target: abs(x) | domain: [-1e9, 1e9] | epsilon: 0.7" + formula("log((exp(x) + exp(-x))/2)"), result.Pass, math.Ln2, ""},
		"log-sum-exp": {"target: max(x, y) | domain: {x: [-1, 1], y: [-1, 1]} | epsilon: 7e-4" + formula("log(exp(1000*x) + exp(1000*y))/1000"),
			result.Pass, math.Ln2 / 1000, ""},
		"tail of erf":          {"target: 0 | domain: [0, 6] | epsilon: 11" + formula("exp(-x^2)/(1 - erf(x))"), result.Pass, math.Exp(-36) / math.Erfc(6), ""},
		"a guarded mean":       {"target: 'x == 0 ? 0.5 : log((1 + exp(x))/2)/x' | domain: [-1, 1] | epsilon: 1e-6 | architecture: {kind: chebyshev, degree: 12}", result.Pass, 0, ""},
		"built past 0/0":       {"target: 'x == 0 ? 0.5 : (1 - cos(x))/x^2' | domain: [-1e-4, 1e-4] | epsilon: 1e-12 | architecture: {kind: chebyshev, degree: 6}", result.Pass, 0, ""},
		"another overflow":     {"target: log(x^2 + exp(1000*x))/1000 | domain: [0.1, 1] | epsilon: 1e-3" + few + formula("x"), result.Undecided, 0, "exp(1000*x) overflows"},
		"cancellation":         {"target: exp(-x)/(1 - tanh(x/2)) | domain: [0, 60] | epsilon: 0.6" + formula("1"), result.Undecided, 0, "1 - tanh(x/2) loses its digits"},
		"rounded pole":         {guardedByPi + "epsilon: 0.1", result.Undecided, 0, "sin(pi*x)/(1 - x) has a pole that only"},
		"refuted elsewhere":    {guardedByPi + "epsilon: 0.01", result.Fail, math.Pi - math.Sin(0.1*math.Pi)/0.1, ""},
		"rounded pole in L1":   {"target: (x^2 - 0.01)/(x - 0.1) | domain: [0, 1] | norm: L1 | epsilon: 1e-3" + formula("x + 0.1"), result.Undecided, 0, "rounding of a constant"},
		"true pole":            {"target: 0 | domain: [0, 1] | norm: L1 | epsilon: 1e3" + formula("(x^2 - 0.02)/(x - 0.1)"), result.Fail, 0, ""},
		"too large":            {"target: exp(x) | domain: [0, 1000]" + formula("0"), result.Invalid, 0, "too large for a float64"},
		"constant":             {"target: x^171/factorial(171) | domain: [0, 63]" + formula("0"), result.Invalid, 0, "factorial(171) is too large"},
		"constant in a branch": {"target: 'x > 2 ? 1/exp(1000) : 0' | domain: [0, 1]" + formula("0"), result.Invalid, 0, "exp(1000) is too large"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, row.spec, verify.Options{})
			if r.Status != row.status || !strings.Contains(messages(r), row.says) {
				t.Fatalf("got %v, saying %q", r.Status, messages(r))
			}
			if row.error != 0 && !(math.Abs(r.Cases[0].Error.Value.Or(0)-row.error) <= 1e-5*row.error) {
				t.Errorf("the error is %v, want %v", r.Cases[0].Error, row.error)
			}
		})
	}
}
