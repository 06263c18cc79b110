package verify_test

import (
	"math"
	"strings"
	"testing"

	"approx/verify"
	"approx/verify/result"
)

// measured is a spec of a formula, and what is to come of it.
type measured struct {
	target, formula, rest string
	status                result.Status
	error                 float64 // if not 0
	says                  string
}

func (m measured) check(tb testing.TB) {
	tb.Helper()
	text := "target: '" + m.target + "' | architecture: {kind: formula, formula: '" + m.formula + "'} | " + m.rest
	r := run(tb, text, verify.Options{})
	if r.Status != m.status || !strings.Contains(messages(r), m.says) {
		tb.Fatalf("got %v, saying %q", r.Status, messages(r))
	}
	if m.error != 0 && !(math.Abs(r.Cases[0].Error.Value.Or(0)-m.error) <= 1e-4*m.error) {
		tb.Errorf("the error is %v, want %v", r.Cases[0].Error, m.error)
	}
}

func TestSpecialFunctions(t *testing.T) {
	const few = " | check: {grid: 500, samples: 500}"
	const square = "domain: {x: [-1, 1], y: [-1, 1]} | "
	for name, row := range map[string]measured{
		"gamma between poles":   {"gamma(x)", "0", "domain: [-0.5, -0.25] | expect: near(error, -gamma(-1/4), 1e-6)", result.Pass, 4 * math.Gamma(0.75), ""},
		"a pole of gamma":       {"gamma(x)", "0", "domain: [-sqrt(2), -0.3] | epsilon: 1e30", result.Invalid, 0, "x = -1"},
		"one between floats":    {"gamma(3*x)", "0", "domain: [-0.4, -0.3] | epsilon: 1e30", result.Undecided, 0, "pole"},
		"a guarded pole":        {"x == 0 ? 1 : x*gamma(x)", "1", "domain: [-0.5, 1] | epsilon: 1", result.Pass, math.SqrtPi - 1, ""},
		"a divergent integral":  {"gamma(x)", "0", "domain: [0, 1] | norm: L1 | epsilon: 1e30", result.Fail, 0, ""},
		"Raabe's integral":      {"lgamma(x)", "0", "domain: [0, 1] | norm: L1", result.Pass, math.Log(2*math.Pi) / 2, ""},
		"Bessel's equation":     {"0", "let j = besselj(3, x); diff(j, x, 2) + diff(j, x)/x + (1 - 9/x^2)*j", "domain: [1, 9] | epsilon: 1e-9", result.Pass, 0, ""},
		"a jinc":                {"x == 0 ? 0.5 : besselj(1, x)/x", "0", "domain: [-20, 20] | epsilon: 0.5", result.Pass, 0.5, ""},
		"atan2 over the origin": {"atan2(y, x)", "0", square + "epsilon: 3.2", result.Pass, math.Pi, ""},
		"atan2 as an inverse":   {"atan2(2*sin(x), 2*cos(x))", "x", "domain: [-3, 3] | epsilon: 1e-9", result.Pass, 0, ""},
		"atanh to its pole":     {"atanh(x)", "0", "domain: [0, 1] | norm: L1", result.Pass, math.Ln2, ""},
		"acosh from its edge":   {"acosh(x)", "0", "domain: [1, 2]", result.Pass, math.Log(2 + math.Sqrt(3)), ""},
		"acosh past its edge":   {"acosh(x)", "0", "domain: [0.5, 2]", result.Invalid, 0, "undefined"},
		"asinh far out":         {"asinh(x)", "0", "domain: [-1e200, 0]", result.Pass, math.Ln2 + 200*math.Ln10, ""},
		"erfc far out":          {"erfc(x)", "0", "domain: [20, 30]", result.Pass, math.Erfc(20), ""},
		"an economised power":   {"x^8", "x^8 - chebyshev(8, x)/128", "domain: [-1, 1] | expect: degree == 6", result.Pass, 1.0 / 128, ""},
		"Legendre's norm":       {"0", "legendre(84, x)", "domain: [-1, 1] | norm: L2 | expect: degree == 84", result.Pass, 1.0 / 13, ""},
		"leaky slopes":          {"leaky_relu(x, 3)", "leaky_relu(x)", "domain: [-1, 1]", result.Pass, 2.99, ""},
		"elu":                   {"elu(x)", "relu(x)", "domain: [-1, 1]", result.Pass, 1 - 1/math.E, ""},
		"a binade's edges":      {"x/2^floor(log2(x))", "(x < 2 ? x : x < 4 ? x/2 : x/4) + 1e-3*x", "domain: [1, 4] | epsilon: 5e-3", result.Pass, 4e-3, ""},
		"a guarded overflow":    {"0", "x == 0 ? 0 : (let z = y/x; z/(z*z + 1/4))", "domain: {x: [-1, 1], y: [0.5, 1]} | epsilon: 1.1", result.Pass, 1, ""},
		"names shared":          {"gamma(gamma)*x", "let elu = 2; elu(elu)*x", "domain: [0, 0x1p-1] | params: {gamma: 0x4}", result.Pass, 2, ""},
		"constants": {"0", "0", "domain: [0, 1] | expect: ['0x1.8p-3 == 3/16', '0XfF + 0x.8 + 0x1e+2 == 287.5', 'gamma(6) == 120', 'atan2(0, 0) == 0', " +
			"'atan2(-0, -1) == pi', 'atan2(-1, -1) == -3*pi/4', 'legendre(2, 3) == 13', 'chebyshev(3, 2) == 26', 'besselj(0, 0) == 1', " +
			"'near(acosh(5/4), log(2), 1e-15)', 'near(atanh(-3/5), -log(2), 1e-15)', 'near(silu(log(3)), 0.75*log(3), 1e-15)']", result.Pass, 0, ""},
		// Each margin is more than five standard deviations.
		"draws": {"0", "0", "domain: [0, 1] | expect: ['abs(sum(k, 1, 4000, random(k, 7)^2)/4000 - 1/3) < 0.025', " +
			"'abs(sum(k, 1, 4000, randn(k, 7)^2)/4000 - 1) < 0.12', 'abs(sum(k, 1, 4000, randn(7, k)*random(7, k))/4000) < 0.05']", result.Pass, 0, ""},
	} {
		row.rest += few
		t.Run(name, func(t *testing.T) { row.check(t) })
	}
}

// kernels are polynomials of mathematical libraries, with the errors that Sollya finds. The sine and the logarithm are
// fdlibm's, and the exponential is that of Arm's optimized routines.
var kernels = map[string]measured{
	"sin": {"x == 0 ? 1 : sin(x)/x", "1 + sum(k, 1, 6, S[k]*x^(2*k))", "domain: [0, pi/4] | epsilon: 2^-58 | params: {S: [-1.66666666666666324348e-01, " +
		"8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06, -2.50507602534068634195e-08, 1.58969099521155010221e-10]}",
		result.Fail, 3.483747109e-18, "x = 0.765446"},
	"log": {"x == 0 ? 0 : (log(1 + x) - log(1 - x))/x - 2", "sum(k, 1, 7, L[k]*x^(2*k))", "domain: [0, 0.1716] | epsilon: 2^-58.45 | params: {L: [6.666666666666735130e-01, " +
		"3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01, 1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01]}",
		result.Pass, 2.500636239e-18, ""},
	"exp": {"exp(x)", "1 + x + sum(k, 1, 4, C[k]*x^(k + 1))", "domain: [-log(2)/256, log(2)/256] | epsilon: 1.6*2^-66 | " +
		"params: {C: [0.49999999999996786, 0.16666666666665886, 0.0416666808410674, 0.008333335853059549]}", result.Pass, 2.107373221e-20, ""},
}

func TestErrorsBelowRoundingAreDecided(t *testing.T) {
	for name, row := range kernels {
		t.Run(name, func(t *testing.T) { row.check(t) })
	}
	// On [−h, h] with h = 1e-6, exp(x) less this is x⁴/24, and more by a part in 5e6.
	const cubic, tiny = "1 + x + x^2/2 + x^3/6", "domain: [-1e-6, 1e-6] | "
	for name, row := range map[string]measured{
		"true":           {"exp(x)", cubic, tiny + "epsilon: 4.2e-26", result.Pass, 1e-24 / 24, ""},
		"false":          {"exp(x)", cubic, tiny + "epsilon: 4.1e-26", result.Fail, 1e-24 / 24, ""},
		"with no claim":  {"exp(x)", cubic, tiny + "norm: sup", result.Pass, 1e-24 / 24, ""},
		"L1":             {"exp(x)", cubic, tiny + "norm: L1 | epsilon: 8.4e-27", result.Pass, 1e-24 / 120, ""},
		"L2":             {"exp(x)", cubic, tiny + "norm: L2 | epsilon: 1.3e-26", result.Fail, 1e-24 / 72, ""},
		"relative":       {"sin(x)", "x - x^3/6", "domain: [1e-9, 1e-5] | weight: relative | epsilon: 8e-23", result.Fail, 1e-20 / 120, ""},
		"a zero at 1":    {"x == 1 ? 1 : log(x)/(x - 1)", "1 - (x - 1)/2 + (x - 1)^2/3", "domain: [1 - 1e-7, 1 + 1e-7] | epsilon: 3e-22", result.Pass, 1e-21 / 4, ""},
		"a guard counts": {"x == 0 ? 0 : sin(x)/x - 1", "2^-70 - x^2/6", "domain: [0, 1e-5] | epsilon: 2^-70*0.99", result.Fail, 0x1p-70, ""},
		"a narrow spike": {"exp(x)", cubic + " + 1e-20*exp(-(1e12*x - 3e5)^2)", tiny + "epsilon: 1e-21", result.Fail, 1e-20, ""},
		"reduced in range": {"exp(x)", "let k = round(100*x); let r = x - k/100; exp(k/100)*sum(j, 0, 7, r^j/factorial(j))", "domain: [0, 0.1] | epsilon: 1.1e-23",
			result.Pass, math.Exp(0.1) * math.Pow(0.005, 8) / 40320 * (1 - 0.005/9), ""},
	} {
		t.Run(name, func(t *testing.T) { row.check(t) })
	}
}

func BenchmarkLibraryKernels(b *testing.B) {
	for name, row := range kernels {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				row.check(b)
			}
		})
	}
}
