package construct_test

import "testing"

func TestTaylorErrors(t *testing.T) {
	for _, row := range [][3]string{
		{"1/(1 + 25*x^2) | domain: [-1, 1]", "degree: 4", "25^3/26"},
		{"1/x | domain: [1, 3]", "degree: 9", "2^-10"},
		{"1/(1 - x) | domain: [0.25, 0.5]", "degree: 3, center: 0", "1/8"},
		{"abs(x) | domain: [-1, 1]", "degree: 3, center: 0.5", "2"},
	} {
		passes(t, sampledOnly+"target: %s | architecture: {kind: taylor, %s} | expect: near(error, %s, 1e-9)", row[0], row[1], row[2])
	}
}

func TestTaylorWritesRoundingAsZero(t *testing.T) {
	passes(t, "target: sin(x) | domain: [3, 4] | architecture: {kind: taylor, degree: 6, center: pi} | expect: parameters == 3 and degree == 6")
}

func TestTaylorRefuses(t *testing.T) {
	refuses(t, "x = 0.*minimax", "target: abs(x) | domain: [-1, 1] | architecture: {kind: taylor, degree: 2}")
	refuses(t, "chebyshev", "target: sqrt(x) | domain: [0, 1] | architecture: {kind: taylor, degree: 2, center: 0}")
	refuses(t, "float64.*chebyshev", "target: 1/(1 + 25*x^2) | domain: [-1, 1] | architecture: {kind: taylor, degree: 600}")
	// 1/k! underflows from k = 171, and 300^k makes those the largest terms.
	refuses(t, "float64.*chebyshev", "target: exp(x) | domain: [-300, 300] | architecture: {kind: taylor, degree: 500}")
	refuses(t, "float64.*chebyshev", "target: exp(1e100*x) | domain: [0, 1e-100] | architecture: {kind: taylor, degree: 5}")
	passes(t, "target: exp(x) | domain: [-1, 1] | epsilon: 0 | architecture: {kind: taylor, degree: 500}")
}

func TestTaylorRefusesCoefficientsThatRoundingHasSwamped(t *testing.T) {
	refuses(t, "lost in rounding", "target: sin(x)/x | domain: [1e-3, 1] | architecture: {kind: taylor, degree: 10, center: 1e-3}")
	passes(t, "target: 1/(1 + x + x^2) | domain: [0, 0.5] | epsilon: 0 | architecture: {kind: taylor, degree: 100}")
	passes(t, "target: sin(x)*exp(-x) | domain: [-3, 3] | epsilon: 0 | architecture: {kind: taylor, degree: 100}")
}

func TestTaylorExplainsAGuardedCentre(t *testing.T) {
	refuses(t, "changes branch.*fills a gap", `target: "x == 0 ? 1 : sin(x)/x" | domain: [-1, 1] | architecture: {kind: taylor, degree: 4}`)
}
