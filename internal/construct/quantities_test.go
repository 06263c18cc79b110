package construct_test

import "testing"

func TestMaxWeightMultipliesOutIdentityLayers(t *testing.T) {
	for layers, want := range map[string]string{
		"{activation: relu, weights: [2, -4], bias: [-7.5, 1]}, {weights: [1, 3]}":                  "7.5",
		"{weights: [3], bias: 1}, {weights: [3]}, {activation: relu, weights: [2]}, {weights: [1]}": "18",
		"{activation: relu, weights: [1]}, {activation: z, weights: [3], bias: 4}, {weights: [3]}":  "12",
		"{weights: [100, 100]}, {activation: relu, weights: [1, -1], bias: 0.5}, {weights: [0.25]}": "0.5",
	} {
		passes(t, "target: x | domain: [0, 1] | architecture: {kind: network, layers: [%s]} | expect: max_weight == %s", layers, want)
	}
	refuses(t, "max_weight does not apply", "target: x | domain: [0, 1] | architecture: {kind: formula, formula: x} | expect: max_weight < 2")
}

func TestRateTakesTheFirstSweptNameWhereNoSizeVaries(t *testing.T) {
	const spec = "target: 0 | domain: [0, 1] | sweep: {n: [0.5, 1, 4]} | architecture: %s | expect: near(%s, 1e-6)"
	passes(t, spec, "{kind: formula, formula: x/n^2}", "rate, -2")
	passes(t, spec, "{kind: network, layers: [{activation: relu, weights: [1]}, {weights: exp(-3*n)}]}", "decay, -3")
}
