package verify_test

import (
	"testing"

	"approx/verify/result"
)

// A long sum of waves is proved as a series, which keeps fewer digits.
func TestASeriesOfWavesLosesNoProof(t *testing.T) {
	const waves = "sum(k, 1, 100, sin(k*x)/k^2)"
	checkOutcomes(t, map[string]outcomeRow{
		// The target's integral is 100, and the waves are positive.
		"beside a pole": {"target: x^(-0.99)" + onUnit + " | norm: L1 | epsilon: 100" + formula("sum(k, 1, 600, sin(pi*k*x)/k^2)"), result.Pass, 0, ""},
		// The coefficients are 2·0.5^k, so 100 terms leave only their rounding.
		"a tiny L2 error": {"target: 0.75/(1.25 - cos(x)) | domain: [-pi, pi] | norm: L2 | epsilon: 1e-14 | architecture: {kind: fourier, terms: 100}", result.Pass, 0, ""},
		"under a kink":    {"target: max(0, " + waves + ") | domain: [-3, 3] | epsilon: 0" + formula("(abs("+waves+") + "+waves+")/2"), result.Pass, 0, ""},
	})
}
