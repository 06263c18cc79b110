package construct_test

import "testing"

const sampled = " | check: {prove: false, grid: 2e4, samples: 1e4}"

func TestDeepSquare(t *testing.T) {
	passes(t, "target: 1 + x - 3*x^2 | domain: [-1, 2] | sweep: {m: 0..6} | architecture: {kind: relu-deep, levels: m} | "+
		"expect: [error == 3*9*4^(-m-1), bound == 3*9*4^(-m-1), nodes == 2*m, hidden_layers == m, pieces == 2^m]")
	passes(t, "target: (x - 1000.5)^2 | domain: [1000, 1001] | epsilon: 1e-6 | architecture: relu-deep | expect: nodes == 18")
	passes(t, "target: 2*x | domain: [0, 1] | epsilon: 0 | architecture: relu-deep | expect: nodes == 0")
}

func TestDeepProduct(t *testing.T) {
	passes(t, "target: x*y | domain: {x: [-2, 2], y: [-3, 3]} | sweep: {m: 0..3} | architecture: {kind: relu-deep, levels: m} | "+
		"expect: [error == 6*4^(-m-1), bound == 6*4^(-m-1), nodes == 4*m + 4]")
}

func TestDeepPolynomialsMeetTheBoundForChainedProducts(t *testing.T) {
	// The bound is Σ (j − 1)·|c_j|·4^(−m−1).
	for target, c := range map[string]int{"x^3": 2, "x^5": 4, "x^64": 63, "x^4 - 2*x^3 + x": 7, "x^2*y - y^3": 4, "(x + y)^4": 48} {
		passes(t, "target: %s | domain: {x: [-1, 1], y: [-1, 1]} | sweep: {m: [2, 5]} | architecture: {kind: relu-deep, levels: m} | "+
			"expect: error <= bound <= %d*4^(-m-1)"+sampled, target, c)
	}
}

func TestDeepSizesFromEpsilon(t *testing.T) {
	for _, problem := range []string{
		"exp(x) | domain: [-1, 1]", "1/(1 + 25*x^2) | domain: [-1, 1]", "cos(40*acos(x)) | domain: [-1, 1]",
		"(x - 100)^7 | domain: [99, 101]", "sin(x*y) | domain: {x: [0, 2], y: [1, 2]}", "prod(k, 1, 20, x[k]) | domain: [0, 1] | dim: 20",
	} {
		passes(t, "target: %s | sweep: {epsilon: [0.05, 1e-8]} | architecture: relu-deep | expect: [error <= bound, nodes <= 200*ln(1/epsilon)]"+sampled, problem)
	}
	refuses(t, "too rough.*use relu", "target: step(x) | domain: [-1, 1] | epsilon: 0.1 | architecture: relu-deep")
}
