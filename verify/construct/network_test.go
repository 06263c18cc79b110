package construct_test

import "testing"

const networkSpec = "params: {W: [[1], [-1]], v: [1, 1]} | target: %s | domain: [-1, 1] | architecture: |   kind: network |   layers: |   - %s"

func TestWaysToWriteANetwork(t *testing.T) {
	for target, spellings := range map[string][]string{
		"abs(x)": {
			"{weights: [1, -1], activation: ReLU} |   - {weights: [1, 1]}",
			"{weights: W, bias: [0, 0], activation: relu} |   - {weights: v}",
			"{units: 2, weights: (-1)^i, activation: relu} |   - {weights: 1}",
			"{units: 2, weights: [(-1)^i], activation: relu} |   - {weights: [[1, 1]]}",
			"{weights: 'W[i][j]', bias: [0, 0], activation: relu} |   - {weights: 'v[j]'}",
			"{weights: 1, activation: 'max(z, -z)'}",
			"{weights: 1, activation: relu} |   - {from: [1, 0], weights: [2, -1]}",
			"{weights: 1, activation: relu} |   - {repeat: 0, weights: 7} |   - {from: 0..1, weights: [-1, 2]}",
		},
		"24*x + 41": { // x + 1, then 2·that + 2, and so on
			"{repeat: 4, weights: l, bias: 'l < 4 ? l : 41 - 60'}",
			"{repeat: 4, weights: [l], bias: ['l < 4 ? 0 : 41']}",
		},
		"6*x": {"{repeat: 3, units: l, weights: 1} |   - {weights: 1}"},
		"4*x": {"{repeat: 3, from: 0..l-1, weights: 1}"},
	} {
		for _, layers := range spellings {
			passes(t, networkSpec+" | epsilon: 0", target, layers)
		}
	}
}

func TestNetworkSizes(t *testing.T) {
	passes(t, networkSpec+" | expect: [nodes == 4, hidden_layers == 2, width == 3, parameters == 3 + 6 + 2]", "x",
		"{weights: [1, 0, 2], bias: [0, 0, 1], activation: relu} |   - {units: 2, weights: 1} |   - {weights: 1, activation: tanh}")
}

func TestNetworkMistakes(t *testing.T) {
	const hidden = "{weights: [1, 1, 1], activation: relu} |   - "
	for pattern, layers := range map[string]string{
		"8: each row has 2 weights.*3 inputs": hidden + "{weights: [[1, 2]]}",
		"8: weights lists 2 numbers":          hidden + "{weights: [1, 2]}",
		"8: .*transposed":                     hidden + "{weights: [[1], [2], [3]]}",
		"8: bias lists 2 numbers.*1 unit":     hidden + "{weights: [1, 2, 3], bias: [1, 2]}",
		"8: .*layers 0 .* to 1, not 2":        hidden + "{weights: 1, from: 2}",
		"8: .*twice":                          hidden + "{weights: 1, from: [1, 1]}",
		"7: the last layer.*has 3":            "{weights: [1, 1, 1]}",
		"7: the layer has 4 units":            "{units: 4, weights: [1, 1]} |   - {weights: 1}",
		"7: a repeated layer":                 "{repeat: 3, weights: [1, 1]} |   - {weights: 1}",
		"7: .*did you mean tanh":              "{weights: 1, activation: tahn}",
		"7: activation cannot be .linear":     "{weights: 1, activation: linear}",
		"7: .*formula in z":                   "{weights: 1, activation: x^2}",
		"7: .*i = 2":                          "{units: 3, weights: 1/(i - 2)} |   - {weights: 1}",
		"7: .*too large":                      "{weights: [1e999]}",
		"7: .*x":                              "{weights: x}",
		"at least one layer":                  "{weights: 1, repeat: 0}",
	} {
		refuses(t, pattern, networkSpec, "x", layers)
	}
}
