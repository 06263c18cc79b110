package construct_test

import "testing"

func TestFourierErrors(t *testing.T) {
	for _, row := range [][3]string{
		// Parseval, for a sawtooth and for a pulse whose jump is at no panel's edge.
		{"x | domain: [100, 101] | norm: L2", "terms: 20", "sqrt(1/12 - sum(k, 1, 20, 1/k^2)/(2*pi^2))"},
		{"x < 0.3 | domain: [0, 1] | norm: L2", "terms: 9", "sqrt(0.21 - 2*sum(k, 1, 9, (sin(0.3*pi*k)/(pi*k))^2))"},
		{"x | domain: [0, 1]", "terms: 0", "1/2"},
		{"cos(3*x + 1) | domain: [0, 2*pi]", "terms: 4, series: fejer", "3/5"},
		// A frequency far above the sum's must not alias onto it, and the measure has no say in the coefficients.
		{"cos(1025*x) + cos(x) | domain: [0, 2*pi]", "terms: 2", "1"},
		{"x | domain: [0, 1] | norm: L1 | measure: {kind: points, at: [0.9]}", "terms: 0", "0.4"},
	} {
		passes(t, "target: %s | architecture: {kind: fourier, %s} | expect: near(error, %s, 1e-6)", row[0], row[1], row[2])
	}
}

func TestFourierIsExactOnTrigonometricPolynomials(t *testing.T) {
	for _, problem := range []string{"sin(x)^5 - cos(2*x - 1) | domain: [0, 2*pi]", "1 + sin(14*pi*x) | domain: [0, 1]", "cos(pi*x + 2) | domain: [-3, 1]"} {
		passes(t, "target: %s | epsilon: 0 | architecture: {kind: fourier, terms: 8}", problem)
	}
}
