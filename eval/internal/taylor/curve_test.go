package taylor

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval/internal/wide"
)

// chebyshev returns the model of T_degree(u), which swings between −1 and 1, times size.
func chebyshev(s *Space, degree int, size float64) Model {
	u := s.Variable(0, wide.Of(0), wide.Of(1))
	return s.Chebyshev(&u, degree, func(k int) *Model {
		if k == degree {
			return &Model{Centre: wide.Of(size)}
		}
		return &Model{}
	}, 1, math.Inf(1))
}

func TestMaximumOfAChebyshevPolynomialIsOne(t *testing.T) {
	var s Space
	s.Reset(1, 7)
	for degree := 1; degree <= 4; degree++ {
		for _, sign := range []float64{1, -1} {
			m, at := chebyshev(&s, degree, 1), []float64{0}
			if upper := s.Maximum(&m, sign, nil, at); upper < 1 || upper > 1+1e-6 || sign*s.Value(&m, at) < 1-1e-6 {
				t.Errorf("%v·T_%d: at most %v, at %v", sign, degree, upper, at)
			}
		}
	}
}

func TestMaximumIsAboveEveryValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 8))
	var s Space
	for trial := range 300 {
		s.Reset(1, 12)
		sum, decay := s.NewSum(wide.Of(r.NormFloat64())), r.Float64()
		for k := range 1 + r.IntN(12) {
			term := chebyshev(&s, k+1, r.NormFloat64()*math.Pow(decay, float64(k)))
			sum.Add(wide.Of(1), &term)
		}
		m, sign := sum.Total(), float64(1-2*r.IntN(2))
		upper := s.Maximum(&m, sign, nil, []float64{0})
		for i := range 1001 {
			if v := sign * s.Value(&m, []float64{float64(i)/500 - 1}); v > upper {
				t.Fatalf("trial %d: %v is above the bound %v", trial, v, upper)
			}
		}
	}
}
