package bound

import (
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

func TestALongRestrictedSeriesLosesNoMoreThanItReports(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for _, length := range []int{30, 300} {
		series := make([]float64, length)
		for k := range series {
			series[k] = r.NormFloat64()
		}
		const centre, radius = 0.25, 0.625
		local, lost, ok := restrict(series, centre, radius, length+2)
		if !ok || lost > 1e-6 {
			t.Fatalf("%d terms: ok is %v, and %v is lost", length, ok, lost)
		}
		for _, u := range []float64{-1, 0.375, 1} {
			miss := ref.Sub(ref.Chebyshev(series, ref.Exact(centre, radius*u)), ref.Chebyshev(local, ref.Exact(u)))
			if !ref.Near(miss, lost) {
				t.Errorf("%d terms are off by %v at %v, more than %v", length, ref.Float(miss), u, lost)
			}
		}
	}
}
