package construct_test

import "testing"

func TestFormulaReadsParamsAndTheTarget(t *testing.T) {
	// The chord of x² misses by a quarter of the square of its length.
	passes(t, "params: {b: 3} | target: x^2 | domain: [0, b] | architecture: {kind: formula, formula: target(b)*x/b} | expect: [error == 9/4, degree == 1]")
	refuses(t, "nodes", "target: x | domain: [0, 1] | architecture: {kind: formula, formula: x} | expect: nodes == 0")
}
