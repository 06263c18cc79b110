package construct_test

import "testing"

func TestSplineErrors(t *testing.T) {
	for _, row := range [][3]string{
		// Clamped, the spline of x^4 is off by (x - a)²(x - b)² on each cell [a, b].
		{"x^4 | domain: [0, 1]", "cells: 4, ends: clamped", "1/8^4"},
		{"x^2 | domain: [3, 5]", "cells: 1", "1"},
		{"x^2 | domain: [3, 5]", "cells: 1, ends: natural", "1"},
		{"x^3 | domain: [-1, 1]", "cells: 2", "2/sqrt(27)"},
		// The natural spline through |x| at -1, 0 and 1 is (3x² - |x|³)/2.
		{"abs(x) | domain: [-1, 1]", "cells: 2, ends: natural", "1/sqrt(27)"},
	} {
		passes(t, "target: %s | architecture: {kind: spline, %s} | expect: near(error, %s, 1e-6)", row[0], row[1], row[2])
	}
}

func TestSplineReproducesCubics(t *testing.T) {
	for _, options := range []string{"cells: 3", "cells: 49", "cells: 1, ends: clamped", "cells: 10, ends: clamped"} {
		passes(t, "target: x^3/3 - x + 0.1 | domain: [-0.7, 1.9] | epsilon: 0 | architecture: {kind: spline, %s}", options)
	}
}

func TestSplineIsClampedToTheSlopesInsideTheDomain(t *testing.T) {
	const spec = "target: '%s' | domain: [-1, 0] | epsilon: 0 | architecture: {kind: spline, cells: 3, ends: clamped}"
	passes(t, spec, "abs(x) + relu(-1 - x)")
	passes(t, spec, "x == 0 ? 0 : 2*x")
	refuses(t, "no finite slope at x = 0", spec, "sqrt(-x)")
	refuses(t, "no finite slope at x = 0", spec, "sqrt(abs(x))")
}
