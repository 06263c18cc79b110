package construct_test

import "testing"

func TestLinearFits(t *testing.T) {
	passes(t, "data: [[0, 0], [1, 1], [2, 4], [3, 9]] | norm: L2 | architecture: linear | expect: near(error, 1) and near(train_error, 1)")
	passes(t, "data: [[0, 0, 1], [1, 2, 2], [2, 4, 3]] | architecture: linear | expect: error == 0")
	passes(t, sampledOnly+"target: x*y | "+unitSquare+"architecture: linear | expect: near(error, 1/4, 1e-9)")
	passes(t, "target: sum(k, 1, 40, k*x[k]) | domain: [0, 1] | dim: 40 | check: {prove: false, grid: 0, samples: 100}"+
		" | architecture: linear | expect: error == 0 and parameters == 41")
}

func TestLinearFitsAcrossADiagonal(t *testing.T) {
	// The best planes are the constant 1/3, and x + y − 1/2.
	passes(t, sampledOnly+"target: abs(x - y) | "+unitSquare+"architecture: linear | expect: near(error, 2/3, 1e-6)")
	passes(t, "target: x + y > 1 | "+unitSquare+"norm: L2 | architecture: linear | expect: near(error, sqrt(1/12), 1e-6)")
}
