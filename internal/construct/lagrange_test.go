package construct_test

import "testing"

func TestLagrangeErrors(t *testing.T) {
	for _, row := range [][3]string{
		{"x^3 | domain: [0, 2]", "points: [2, 0, 1]", "2/(3*sqrt(3))"},
		{"x^3 | domain: [0, 2]", "degree: 2", "2/(3*sqrt(3))"},
		{"x^2 | domain: [0, 1]", "degree: 1, points: [-1, 2]", "9/4"},
		{"x | domain: [0, 1]", "degree: 0", "1/2"},
		{"x^3 | domain: [0, 1] | data: [[0, 0], [1, 1]]", "", "2/(3*sqrt(3))"},
	} {
		passes(t, sampledOnly+"target: %s | architecture: {kind: lagrange, %s} | expect: near(error, %s, 1e-9)", row[0], row[1], row[2])
	}
	passes(t, "data: [[0, 1], [1, 3], [3, 2]] | architecture: lagrange | expect: error == 0 and degree == 2")
}

func TestLagrangeRefuses(t *testing.T) {
	const line = "target: abs(x) | domain: [-1, 1] | architecture: "
	refuses(t, "x = 0.5 is repeated.*least-squares", line+"{kind: lagrange, points: [0, 0.5, 1/2]}")
	refuses(t, "x = 1 is repeated", "data: [[0, 1], [1, 3], [1, 2]] | architecture: lagrange")
	refuses(t, "3 points has degree 2", line+"{kind: lagrange, degree: 3, points: [0, 0.5, 1]}")
	refuses(t, "beyond the range of float64.*chebyshev", line+"{kind: lagrange, degree: 1200}")
	refuses(t, "needs a target", "data: [[0, 1], [1, 3]] | architecture: {kind: lagrange, points: [0, 1]}")
}
