package construct_test

import "testing"

func TestSizesFromEpsilonSurviveRounding(t *testing.T) {
	for cells := 1; cells <= 30; cells++ {
		passes(t, "target: x | domain: [0, %d/100] | epsilon: 0.01 | lipschitz: 1 | architecture: threshold | check: {grid: 99, samples: 0} | "+
			"expect: nodes == %d", cells, cells)
	}
}

func TestABoundIsInTheSpecsNorm(t *testing.T) {
	// The sup bound is h = 1/2, and the domain has length 4.
	const format = "target: x | domain: [0, 4] | norm: %s | measure: %s | architecture: {kind: threshold, cells: 8} | expect: near(bound, %v)"
	passes(t, format, "sup", "lebesgue", 0.5)
	passes(t, format, "L1", "uniform", 0.5)
	passes(t, format, "L1", "lebesgue", 2)
	passes(t, format, "L2", "lebesgue", 1)
}

func TestSizesAreSearchedForWithoutABound(t *testing.T) {
	// The error for sqrt is 1/(4√n), and abs is its own interpolant from two cells on.
	passes(t, "target: sqrt(x) | domain: [0, 1] | epsilon: 0.06 | architecture: relu-hat | expect: nodes == 18")
	passes(t, "target: abs(x) | domain: [-1, 1] | epsilon: 0 | architecture: relu-hat | expect: nodes == 2")
}

func TestASizeNeedsANumberOrAnEpsilon(t *testing.T) {
	refuses(t, "cells.*epsilon", "target: x | domain: [0, 1] | architecture: relu")
	refuses(t, "add an epsilon", "target: x | domain: [0, 1] | architecture: {kind: relu-hat, cells: smallest}")
	refuses(t, "too few numbers", "target: x | domain: [1e15, 1e15 + 1] | architecture: {kind: relu-hat, cells: 100}")
}
