package construct_test

import "testing"

func TestAttentionOnTwoKeys(t *testing.T) {
	// At an end, the far key has the weight sigmoid(−1/(4τ²)). A shift of the domain changes nothing.
	passes(t, "target: x - a | sweep: {a: [0, 1e6], tau: [0.5, 0.01]} | domain: [a, a + 1] | architecture: {kind: attention, keys: 2, temperature: tau} | "+
		"expect: near(error, (1 + 2*sigmoid(-1/(4*tau^2)))/4)")
	passes(t, "target: x + y | domain: {x: [0, 1], y: [0, 1]} | architecture: {kind: attention, keys: [2, 1], temperature: 1/2} | "+
		"expect: near(error, 1/2 + (1 + 2*sigmoid(-1))/4)")
}

func TestAttentionAtAFixedTemperature(t *testing.T) {
	// √(1/(2n)² + 2τ²·ln n) is 0.1021 for 5 keys, and 0.0855 for 6.
	passes(t, "target: x | domain: [0, 1] | epsilon: 0.1 | architecture: {kind: attention, temperature: 0.01} | expect: size == 6")
}

func TestAttentionExportsWithoutOverflow(t *testing.T) {
	c, construct := builder(t, "target: x*y | domain: {x: [50, 51], y: [0, 2]} | architecture: {kind: attention, keys: [40, 7], temperature: 0.005}")
	checkExport(t, construct(), c.Domain, c.Variables)
}
