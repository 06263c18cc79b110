package construct_test

import (
	"reflect"
	"slices"
	"testing"

	"approx/verify"
)

func TestTrainingFitsOffCentreTargets(t *testing.T) {
	// The best line misses the parabola by 100·√(4/45) = 30 in L2, and the best plane misses the saddle by 1/3.
	passes(t, "target: 500 + (x - 40)^2 | domain: [30, 50] | norm: L2 | epsilon: 1.5 | architecture: {kind: trained, hidden: 16}"+sampled)
	passes(t, "target: (x - 5)*y | domain: {x: [4, 6], y: [-1, 1]} | norm: L2 | epsilon: 0.03 | expect: [nodes == 20, hidden_layers == 2]"+
		" | architecture: {kind: trained, hidden: [12, 8], activation: tanh, steps: 600}"+sampled)
	passes(t, "data: [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]] | architecture: trained | expect: [train_error <= 1e-2, nodes == 64]")
}

func TestTrainingFollowsItsSeed(t *testing.T) {
	const format = "target: x*y | domain: {x: [0, 1], y: [0, 1]} | architecture: {kind: trained, hidden: 4, steps: 20, seed: %d}"
	if !reflect.DeepEqual(build(t, format, 1), build(t, format, 1)) {
		t.Error("one seed gave two networks")
	}
	if reflect.DeepEqual(build(t, format, 1), build(t, format, 2)) {
		t.Error("two seeds gave one network")
	}
}

func TestTrainingReproducesAConstant(t *testing.T) {
	passes(t, "target: 1e-20 | domain: [1, 3] | epsilon: 0 | architecture: {kind: trained, hidden: 2, steps: 5}")
}

func TestTrainingReportsItsProgress(t *testing.T) {
	var fractions []float64
	text := specText("target: x^2 | domain: [0, 1] | architecture: {kind: trained, hidden: 4, steps: 1000}")
	verify.Run(t.Context(), verify.Parse("test.yaml", text)[0], verify.Options{Jobs: 1, Progress: func(stage string, fraction float64) {
		if stage == "building" {
			fractions = append(fractions, fraction)
		}
	}})
	if len(fractions) < 10 || !slices.IsSorted(fractions) || slices.Max(fractions) < 0.9 {
		t.Errorf("got %v, want a steady rise towards 1", fractions)
	}
}
