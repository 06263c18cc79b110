package construct_test

import "testing"

func TestKernelRegression(t *testing.T) {
	passes(t, "data: [[0, 1], [10, -1]] | architecture: {kind: kernel, sigma: 1, ridge: 3} | expect: near(train_error, 3/4, 1e-9)")
	passes(t, "data: [[0, 1], [0, 3], [1, 0]] | architecture: {kind: kernel, ridge: 0} | expect: near(train_error, 1, 1e-9)")
	passes(t, sampledOnly+"target: 1 | "+unitSquare+"architecture: {kind: kernel, centers: 1, sigma: 1, ridge: 0} | expect: near(error, 1 - exp(-1/4), 1e-9)")
}

func TestThePolynomialKernelSpansItsDegree(t *testing.T) {
	passes(t, sampledOnly+"target: x*y - x^2 + 1 | "+unitSquare+
		"architecture: {kind: kernel, centers: [4, 7], kernel: polynomial, degree: 2, ridge: 0} | expect: error == 0")
}

func TestCentresOnTheRowsGiveTheSameFit(t *testing.T) {
	// K = [[1, k], [k, 1]] has the eigenvector (1, 1), so both residuals are ridge/(1 + k + ridge).
	passes(t, "data: [[0, 1], [1, 1]] | architecture: [{kind: kernel, sigma: 1, ridge: 2}, {kind: kernel, sigma: 1, ridge: 2, centers: 2}]"+
		" | expect: near(train_error, 2/(3 + exp(-1/2)), 1e-9)")
}

func TestKernelDefaultsConverge(t *testing.T) {
	passes(t, sampledOnly+"target: sin(3*x)*exp(x) | domain: [1, 3] | epsilon: 1e-3 | architecture: kernel | expect: size < 100")
}

func TestKernelRefuses(t *testing.T) {
	for options, message := range map[string]string{
		"ridge: -1": "negative", "sigma: 0": "sigma", "degree: 2": "kernel: polynomial",
		"kernel: polynomial, sigma: 1": "no sigma", "kernel: polynomial, degree: 2000": "float64",
	} {
		refuses(t, message, "target: x | domain: [0, 1] | architecture: {kind: kernel, centers: 3, %s}", options)
	}
}
