package taylor

import (
	"math"

	"approx/eval/internal/polytope"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/internal/fused"
)

// Integral encloses the integral of m over shape, and the shape's volume, both as shares of the
// cube's volume. A nil shape is the whole cube.
func (s *Space) Integral(m *Model, shape *polytope.Polytope) (integral, share interval.Interval) {
	var sum float64
	// A term is rounded once in its mean, which is at most 1, and once in each fused operation after it.
	rounding := float64(len(m.terms)+2) * ulp
	if shape == nil {
		share = interval.Point(1)
		for i, c := range m.terms {
			sum = fused.Exact(c, s.monomials[i].mean, sum)
		}
	} else {
		var volume, unsigned float64
		for simplex := range shape.Simplices {
			sum = fused.Exact(simplex.Share, s.simplexMean(m, simplex.Corners[:s.dim+1]), sum)
			volume, unsigned = volume+simplex.Share, unsigned+math.Abs(simplex.Share)
		}
		share = interval.Point(volume).Widen(shape.Excess()).Max(interval.Point(0))
		// A moment has been through up to this many roundings, on numbers whose final size is at most 1.
		depth := float64((m.degree + s.dim + 2) * (s.dim + 1))
		rounding = fused.Exact(fused.Exact(depth, ulp, rounding), unsigned, shape.Excess()) * sumGrow
	}
	if m.spread != 0 {
		integral = interval.Point(sum).Widen(wide.Product(m.spread, rounding) + underflow)
	}
	return integral.Add(m.Centre.Widen(m.Tail).Interval().Mul(share)), share
}

// simplexMean returns the mean of m's polynomial over a simplex. Up to a factor, the moments are the
// coefficients of Π 1/(1 − corner·t): Baldoni et al., "How to integrate a polynomial over a simplex" (2011).
func (s *Space) simplexMean(m *Model, corners []polytope.Vector) (mean float64) {
	if m.spread == 0 {
		return 0
	}
	moments := s.blank(m.degree).terms
	moments[0] = 1
	for _, corner := range corners {
		for i := range s.start(m.degree) {
			for axis, above := range s.monomials[i].products[1 : 1+s.dim] {
				moments[above] = fused.Exact(corner[axis], moments[i], moments[above])
			}
		}
	}
	for i, c := range m.terms {
		mean = fused.Exact(c, moments[i]*s.monomials[i].simplexFactor, mean)
	}
	s.arena = s.arena[:len(s.arena)-len(moments)]
	s.Work += int64(len(moments) * s.dim * s.dim)
	return mean
}
