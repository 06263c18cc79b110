package construct_test

import (
	"math"
	"testing"

	"approx/eval/fast"
)

// TestProjectionsAreAccurate checks the fit's own values, since its error is insensitive to them.
func TestProjectionsAreAccurate(t *testing.T) {
	for _, row := range []struct {
		problem, options string
		at               []float64
		want             float64
	}{
		{"abs(x) | domain: [-1, 1]", "degree: 3", []float64{0}, 3.0 / 16},
		{"sqrt(x) | domain: [0, 1]", "degree: 1", []float64{0}, 4.0 / 15},
		{"sqrt(abs(x - 0.3)) | domain: [0, 1]", "degree: 0", []float64{0}, (math.Pow(0.3, 1.5) + math.Pow(0.7, 1.5)) / 1.5},
		{"step(x - 0.3) | domain: [0, 1]", "degree: 0", []float64{0}, 0.7},
		{"exp(-(1000*(x - 0.3))^2) | domain: [0, 1]", "degree: 0", []float64{0}, math.SqrtPi / 1000},
		// Under the arcsine law the projection is the Chebyshev series, whose terms telescope at 0.
		{"abs(x) | domain: [-1, 1] | measure: {kind: beta, alpha: 0.5, beta: 0.5}", "degree: 100", []float64{0}, 2 / math.Pi / 101},
		// What is left of x^26 is the monic Legendre polynomial. gonum's 26-point rule would miss it.
		{"x^26 | domain: [-1, 1]", "degree: 25", []float64{0}, 10400600.0 / 495918532948104},
		{"x^2 | domain: [-1, 1] | measure: {kind: normal, mean: 0, sd: 0.01}", "degree: 1", []float64{0}, 1e-4},
		{"x^2 | domain: [0, 1] | measure: {kind: points, at: [0, 0.5, 1], weights: [1, 2, 1]}", "degree: 0", []float64{0}, 3.0 / 8},
		{"x | domain: [0, 1]", "features: [step(x - 0.3), 2*step(x - 0.3), 0]", []float64{1}, 0.65},
		{"1 | domain: [0, 1]", "features: [cbrt(x)]", []float64{1}, 5.0 / 4},
		{"abs(x - 0.3)*y | domain: {x: [0, 1], y: [0, 1]}", "degree: 0", []float64{0, 0}, 0.145},
		{"x^2*y^2 | domain: {x: [-1, 1], y: [-1, 1]}", "degree: 3", []float64{0, 0}, -1.0 / 9},
	} {
		m := build(t, "target: %s | architecture: {kind: least-squares, %s}", row.problem, row.options)
		if got := fast.Of(m.Lower()).At(row.at...); !(math.Abs(got-row.want) < 1e-11) {
			t.Errorf("%s, %s: got %v at %v, want %v", row.problem, row.options, got, row.at, row.want)
		}
	}
}

func TestFeaturesThatCannotFit(t *testing.T) {
	passes(t, "target: x | domain: [-1, 1] | architecture: {kind: least-squares, features: [1, x^2, cos(3*x)]} | expect: near(error, 1)")
	passes(t, "target: 1 | domain: [0, 1] | norm: L2 | sweep: {n: [1, 4, 8]}"+
		" | architecture: {kind: least-squares, features: {count: n, formula: x^i}} | expect: near(error, 1/(n + 1)) and size == n")
}

func TestMoreUnknownsThanRows(t *testing.T) {
	passes(t, "data: [[0, 1], [1, 3], [3, 2]] | architecture: {kind: least-squares, degree: 9} | expect: error == 0 and degree == 9")
}

func TestLeastSquaresRefuses(t *testing.T) {
	const line = "target: x | domain: [-1, 1] | architecture: "
	refuses(t, "not both", line+"{kind: least-squares, degree: 2, features: [x]}")
	refuses(t, "feature 2 is undefined", line+"{kind: least-squares, features: [x, sqrt(x)]}")
}
