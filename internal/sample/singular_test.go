package sample

import (
	"math"
	"testing"

	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestQuadratureReachesPastTheLastFloat(t *testing.T) {
	uniform := measure.Uniform(unit)
	for formula, want := range map[string][2]float64{
		"(1 - x)^-0.9":       {10, math.Inf(1)},
		"x^-0.99":            {100, math.Inf(1)},
		"abs(3*x - 1)^-0.45": {(1 + math.Pow(2, 0.55)) / 1.65, math.Sqrt(10 * (1 + math.Pow(2, 0.1)) / 3)},
		"1/(1 - x)":          {math.Inf(1), math.Inf(1)},
	} {
		l1, l2, err := Integrate(IgnoringMassless(t.Context(), uniform), fixture.Program(t, 1, formula), uniform)
		fixture.NoError(t, err)
		for k, got := range []float64{l1, l2} {
			if got != want[k] && !(math.Abs(got/want[k]-1) < 1e-6) {
				t.Errorf("the L%d norm of %s is %v, want %v", k+1, formula, got, want[k])
			}
		}
	}
}
