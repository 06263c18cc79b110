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

func TestSparseLayers(t *testing.T) {
	const parts = "{weights: [1, -1, 5], activation: relu} |   - " // relu(x), relu(-x), relu(5x)
	for target, layers := range map[string]string{
		"abs(x)":            parts + "{inputs: [[2, 1]], weights: [[1, 1]]}",
		"2*relu(-x)":        parts + "{inputs: [2], weights: j}",
		"relu(x)":           parts + "{inputs: [[1, 3, 1]], weights: [[2, 0, -1]]}",
		"7*x + relu(-x)":    parts + "{from: [0, 1], inputs: [[3, 1]], weights: [[1, 7]]}",
		"10*relu(x) - 2":    parts + "{inputs: [3, 3], weights: [1, 2], bias: [-1, 0]} |   - {weights: [2, 0]}",
		"relu(-x) + 0*x":    parts + "{repeat: 2, inputs: [2, 3, 1], weights: 1} |   - {weights: [0, 0, 1]}",
		"5*relu(x) + 0*x^2": parts + "{repeat: 2, inputs: ['l == 1 ? 3 : 1'], weights: 1}",
	} {
		passes(t, networkSpec+" | epsilon: 0", target, layers)
	}
	for pattern, layer := range map[string]string{
		"8: row 1 lists input 4.*1 to 3":  "{inputs: [[1, 4]], weights: 1}",
		"8: row 1 lists input 0":          "{inputs: [0], weights: 1}",
		"8: row 1 lists input 1.5":        "{inputs: [1.5], weights: 1}",
		"8: inputs has 1 row of 2.*of 3":  "{inputs: [[1, 2]], weights: [[1, 2, 3]]}",
		"8: the layer has 2 units":        "{units: 2, inputs: [[1, 2]], weights: 1}",
		"8: inputs (has a row|takes|is )": "{inputs: 2, weights: 1}",
	} {
		refuses(t, pattern, networkSpec, "x", parts+layer)
	}
}

func TestANetworkHasLayersOrAFile(t *testing.T) {
	const problem = "target: x | domain: [0, 1] | architecture: "
	refuses(t, "3: layers is missing.*file", problem+"network")
	refuses(t, "3: .*not both", problem+"{kind: network, file: a.onnx, layers: [{weights: 1}]}")
}

func TestIndicesHideParams(t *testing.T) {
	passes(t, "params: {z: 9, i: 9, j: 9, l: 9} | target: 2*x^2 | domain: [-1, 1] | epsilon: 0 | "+
		"architecture: {kind: network, layers: [{weights: i*j*l, activation: z^2}, {weights: 1 + j}]}")
}

func TestAFlatListOverSeveralVariables(t *testing.T) {
	passes(t, "target: relu(u - 2*v) + v | domain: {u: [-1, 1], v: [0, 1]} | epsilon: 0 | expect: [nodes == 1, parameters == 4] | "+
		"architecture: {kind: network, layers: [{weights: [1, -2], activation: relu}, {from: [0, 1], weights: [0, 1, 1]}]}")
}
