package construct_test

import "testing"

func TestBoxesOverlapInTheirMargins(t *testing.T) {
	passes(t, "target: 1 | domain: [0, 1] | norm: L1 | architecture: {kind: relu-box, cells: 4, margin: 0.01} | "+
		"expect: ['near(error, 3*0.01)', 'near(bound, 3*0.01)', nodes == 20, hidden_layers == 2]")
	passes(t, "target: 1 | domain: {x: [0, 1], y: [0, 1]} | architecture: {kind: relu-box, cells: [2, 3]} | expect: ['near(error, 3)', nodes == 54]")
}

func TestBoxMarginsTakeHalfOfEpsilon(t *testing.T) {
	passes(t, "target: 2 | domain: [0, 3] | norm: L1 | epsilon: 0.1 | architecture: {kind: relu-box, cells: 5} | expect: near(error, 0.05)")
	for _, setting := range []string{
		"L1 | measure: lebesgue", "L2", "L1 | measure: {kind: beta, alpha: 0.5, beta: 0.3}",
		// These sit on a border between cells.
		"L1 | measure: {kind: normal, mean: 1, sd: 0.1}", "L1 | measure: {kind: normal, mean: 1, sd: 1e-5}",
		"L1 | measure: {kind: density, formula: 1e-6 + exp(-1e8*(x - 1)^2)}",
	} {
		passes(t, "target: 5 + x | domain: [0, 3] | norm: %s | epsilon: 0.2 | architecture: relu-box | expect: error <= bound <= epsilon", setting)
	}
	refuses(t, "lost in rounding", "target: 1 | domain: [1, 2] | architecture: {kind: relu-box, cells: 2, margin: 1e-20}")
}
