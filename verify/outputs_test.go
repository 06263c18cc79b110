package verify_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"approx/verify"
	"approx/verify/result"
)

const onUnit = " | domain: [0, 1]"

func TestEachNormCombinesOutputs(t *testing.T) {
	// The errors are x and 2(1 − x)².
	const pair = "target: [sin(x), cos(x)]" + onUnit + " | architecture: {kind: formula, formula: [sin(x) + x, cos(x) - 2*(1 - x)^2]}"
	checkOutcomes(t, map[string]outcomeRow{
		"sup":                     {pair, result.Pass, 2, ""},
		"L1":                      {pair + " | norm: L1", result.Pass, 1.0/2 + 2.0/3, ""},
		"L2":                      {pair + " | norm: L2", result.Pass, math.Sqrt(1.0/3 + 4.0/5), ""},
		"H1":                      {pair + " | norm: H1", result.Pass, math.Sqrt(1.0/3 + 4.0/5 + 1 + 16.0/3), ""},
		"W1inf":                   {pair + " | norm: W1inf | epsilon: 3.9", result.Fail, 4, "in the slope of output 2 along x"},
		"one output":              {pair + ` | expect: ["near(error[1], 1)", "near(l1[2], 2/3)", "near(sum(k, 1, 2, l2[k]^2), l2^2)"]`, result.Pass, 2, ""},
		"no such output":          {pair + ` | expect: "error[3] < 1"`, result.Invalid, 0, "has 2 outputs"},
		"the lesser output peaks": {"target: [0.9, exp(-1e6*((x - 0.3)^2 + (y - 0.7)^2))]" + onSquare + " | epsilon: 0.95 | architecture: {kind: formula, formula: [0, 0]}", result.Fail, 1, "in output 2"},
		"one is undefined":        {"target: [x, x]" + onSquare + " | architecture: {kind: formula, formula: [x, 1/y]}", result.Fail, 0, "undefined"},
	})
}

func TestTheApproximantHasTheTargetsOutputs(t *testing.T) {
	const two = " | architecture: {kind: network, layers: [{weights: [1, 3]}]"
	checkOutcomes(t, map[string]outcomeRow{
		"both":                  {"target: [x, x]" + onUnit + two + "}", result.Pass, 2, ""},
		"picked":                {"target: -x" + onUnit + two + ", output: 2}", result.Pass, 4, ""},
		"not picked":            {"target: x" + onUnit + two + "}", result.Invalid, 0, "output: 1"},
		"out of range":          {"target: x" + onUnit + two + ", output: 3}", result.Invalid, 0, "no output 3"},
		"too few":               {"target: [x, x, x]" + onUnit + two + "}", result.Invalid, 0, "3 outputs"},
		"one formula":           {"target: [x, x]" + onUnit + byZero, result.Invalid, 0, "one formula for each output"},
		"a kind of one":         {"target: [x, x]" + onUnit + " | architecture: linear", result.Invalid, 0, "builds one output"},
		"past the limit":        {"target: [x" + strings.Repeat(", x", 64) + "]" + onUnit + byZero, result.Invalid, 0, "limit is 64"},
		"a recipe":              {"target: [x, 5*x]" + onUnit + ` | epsilon: 0 | architecture: {kind: network, layers: [{units: 2, weights: "target(1)[i]"}]}`, result.Pass, 0, ""},
		"rows":                  {"target: [x, x]" + onUnit + " | data: [[0, 0, 0], [1, 2, 7]]" + two + `} | expect: ["train_error == 4", "train_error[1] == 1"]`, result.Pass, 2, ""},
		"trained on drawn rows": {"target: [x, 9 - x]" + onUnit + " | data: {points: 20} | epsilon: 0.1 | architecture: {kind: trained, hidden: 4, activation: tanh, steps: 300}", result.Pass, 0, ""},
	})
}

func TestAFixedVariableHasOneValueAndNoMeasure(t *testing.T) {
	const slice = "target: t*x^2 | domain: {t: 2, x: [0, 3]}"
	checkOutcomes(t, map[string]outcomeRow{
		"no measure":             {slice + " | norm: L1 | measure: lebesgue" + byZero, result.Pass, 18, ""},
		"a kind of one variable": {slice + " | architecture: {kind: relu-hat, cells: 3}", result.Pass, 0.5, ""},
		"a network reads it":     {slice + " | architecture: {kind: network, layers: [{weights: [1, 0]}]}", result.Pass, 16, ""},
		"in a list":              {`target: "x[1]*x[2]" | domain: [[5, 5], [0, 1]]` + byZero, result.Pass, 5, ""},
		"swept":                  {"target: t*x | domain: {t: s, x: [0, 1]} | sweep: {s: [1, 2]} | expect: error == s" + byZero, result.Pass, 1, ""},
		"rows elsewhere":         {slice + " | data: [[2, 0, 0], [1, 1, 1]]" + byZero, result.Invalid, 0, "row 2 of data has t = 1"},
	})
}

// BenchmarkOutputs proves the same bound for one and for three outputs of one network.
// They share its hidden layers, so three should take under 1.5 times as long.
func BenchmarkOutputs(b *testing.B) {
	const hidden = `{activation: tanh, units: 32, weights: "2*randn(2*i + j, 1)", bias: "randn(i, 2)"},` +
		`{activation: tanh, units: 32, weights: "randn(32*i + j, 3)/5", bias: "randn(i, 4)/2"}`
	for _, outputs := range []int{1, 3} {
		text := fmt.Sprintf("target: [0%s]%s | check: {precision: 1e-3} | architecture: {kind: network, layers: [%s, {units: %d, weights: \"randn(32*i + j, 5)/5\"}]}",
			strings.Repeat(", 0", outputs-1), onSquare, hidden, outputs)
		b.Run(fmt.Sprint(outputs), func(b *testing.B) {
			for b.Loop() {
				if r := run(b, text, verify.Options{Jobs: 1}); r.Status != result.Pass {
					b.Fatal(messages(r))
				}
			}
		})
	}
}
