package construct_test

import "testing"

func TestSimplexErrorOnAProduct(t *testing.T) {
	// The error is a quarter of a cell's area, at its centre.
	passes(t, "target: x*y | domain: {x: [0.1, 1], y: [-1, 1]} | architecture: {kind: relu-simplex, cells: [3, 4]} | "+
		"expect: ['near(error, 0.3*0.5/4)', hidden_layers == 3]")
}

func TestSimplexReproducesWhatIsLinearOnEachSimplex(t *testing.T) {
	const format = "target: %s | domain: [0.3, 1.4] | dim: %d | epsilon: 0 | check: {prove: false, grid: 3000, samples: 1000} | architecture: {kind: relu-simplex, cells: 3}"
	passes(t, format, "2 - x[1]", 1)
	passes(t, format, "1 + x[1] + abs(x[1] - x[2])", 2)
	passes(t, format, "max(x[1], x[2], x[3]) - min(x[2], x[4])", 4)
}
