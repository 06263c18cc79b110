package construct_test

import "testing"

func TestSigmoidErrorOnALine(t *testing.T) {
	// At the left end the first stair is half a cell too high, and each sigmoid has begun to rise.
	passes(t, "target: x | domain: [2, 3] | sweep: {n: [1, 4, 10], s: [1, 2]} | architecture: {kind: sigmoid, cells: n, steepness: s} | "+
		"expect: ['near(error, (1/2 + sum(k, 1, n - 1, sigmoid(-s*k)))/n, 1e-6)', nodes == n - 1]")
	refuses(t, "steepness", "target: x | domain: [0, 1] | architecture: {kind: sigmoid, cells: 3, steepness: 0}")
}
