package construct_test

import "testing"

func TestMinimaxErrors(t *testing.T) {
	for _, row := range [][3]string{
		{"abs(x - 7) | domain: [6, 8]", "3", "1/8"},
		{"floor(10*x) | domain: [0, 1]", "4", "1/2"},
		{"step(x - 0.3) | domain: [0, 1]", "7", "1/2"},
		{"cos(40*acos(x)) | domain: [-1, 1]", "20", "1"},
		// Pachón and Trefethen, BIT 49 (2009), Table 1.
		{"1 - sin(5*abs(x - 0.5)) | domain: [-1, 1]", "10", "0.14320591977421"},
		{"max(sin(20*x), exp(x - 1)) | domain: [-1, 1]", "10", "0.38723296760148"},
	} {
		passes(t, sampledOnly+"target: %s | architecture: {kind: minimax, degree: %s} | expect: near(error, %s, 1e-8)", row[0], row[1], row[2])
	}
}

func TestMinimaxNearsBernsteinsConstant(t *testing.T) {
	passes(t, "target: abs(x) | domain: [-1, 1] | architecture: {kind: minimax, degree: 100} | expect: near(degree*error, 0.2801695)")
}
