package construct_test

import "testing"

func TestOneRidgeIsItsInterpolant(t *testing.T) {
	passes(t, sampledOnly+"target: cos(pi*(y - 3)/2) | domain: {x: [0, 1], y: [3, 5]} | architecture: {kind: relu-ridge, terms: 2, cells: 1, series: plain}"+
		" | expect: nodes == 1 and near(error, sqrt(1 - 4/pi^2) - 1 + 2*asin(2/pi)/pi, 1e-6)")
}

func TestAProductOfThreeCosinesIsFourRidges(t *testing.T) {
	passes(t, sampledOnly+"target: cos(pi*x[1])*cos(2*pi*x[2])*cos(pi*x[3]) | domain: [1, 2] | dim: 3"+
		" | architecture: {kind: relu-ridge, terms: 3, cells: 100, series: plain} | expect: nodes == 400 and error <= (4*pi/100)^2/8")
}

func TestRidgesAreSizedBySearch(t *testing.T) {
	passes(t, sampledOnly+"target: x*y | "+unitSquare+"epsilon: 0.2 | architecture: relu-ridge | expect: hidden_layers == 1 and size < 10")
}
