package construct_test

import (
	"math"
	"testing"

	"approx/internal/model"
)

func TestCosineCoefficientsOfAJump(t *testing.T) {
	for _, terms := range []int{5, 3000} {
		n := build(t, "target: step(x - 2.6) | domain: [2, 4] | architecture: {kind: cos, terms: %d, series: plain}", terms).(*model.Network)
		weights, bias := n.Dense(2)
		if len(weights[0]) != terms-1 || math.Abs(bias[0]-0.7) > 1e-13 {
			t.Fatalf("got %d nodes and the constant %v", len(weights[0]), bias[0])
		}
		for i, got := range weights[0] {
			k := float64(i + 1)
			if want := -2 * math.Sin(0.3*k*math.Pi) / (k * math.Pi); math.Abs(got-want) > 1e-12 {
				t.Fatalf("A_%v of %d is %v, want %v", k, terms, got, want)
			}
		}
	}
}

func TestCosSeries(t *testing.T) {
	const wave = "target: cos(2*pi*x) | domain: [0, 1] | "
	passes(t, wave+"architecture: {kind: cos, terms: 4, series: plain} | expect: error == 0 and nodes == 3")
	passes(t, wave+"architecture: {kind: cos, terms: 4} | expect: near(error, 1 - pi/4)")
	passes(t, "target: x | domain: [0, 1] | architecture: {kind: cos, terms: 1} | expect: near(error, 1/2) and error <= bound")
}
