package construct_test

import (
	"strings"
	"testing"
)

// Without biases, cos would fit only even targets and tanh only odd ones.
func TestRandomFeaturesFitATargetOfNoParity(t *testing.T) {
	for _, activation := range []string{"cos", "sin", "tanh", "relu", "gelu"} {
		passes(t, "target: exp(x - 50) | domain: [49, 51] | norm: L2 | epsilon: 0.01 | "+
			"architecture: {kind: random-features, units: 40, activation: %s} | expect: nodes == 40", activation)
	}
}

func TestRandomFeaturesOfOneSeedAreNested(t *testing.T) {
	r := passes(t, "target: abs(x - y) | domain: {x: [0, 1], y: [0, 1]} | norm: L2 | sweep: {n: [4, 5, 6, 7]} | "+
		"architecture: {kind: random-features, units: n, scale: 4}")
	for i, c := range r.Cases[1:] {
		if c.Error.Value.Or(1) > r.Cases[i].Error.Value.Or(0) {
			t.Errorf("the error rises at %s", c.Label())
		}
	}
}

func TestRandomFeaturesInterpolateFewRows(t *testing.T) {
	passes(t, "target: x*y | domain: {x: [0, 1], y: [0, 1]} | data: {points: 10, noise: 0.1} | "+
		"architecture: {kind: random-features, units: 30, scale: 5} | expect: train_error < 1e-9")
}

func TestAFitSaysWhereItFallsShort(t *testing.T) {
	for architecture, want := range map[string]string{
		"random-features, units: 60":                     "the fit dropped",
		"least-squares, features: [x, 2*x, 1]":           "dropped 1 of its 3 features",
		"least-squares, features: [1, 'cos(1e-5*x)', x]": "float64 weights cannot hold",
	} {
		notes := notesOf(passes(t, sampledOnly+"target: x^2 | domain: [0, 1] | architecture: {kind: %s}", architecture))
		if !strings.Contains(notes, want) {
			t.Errorf("%s: the notes are %q, want %q", architecture, notes, want)
		}
	}
}
