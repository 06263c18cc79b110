package taylor

import (
	"math"

	"approx/eval/internal/polytope"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// A nil shape, below, is the whole cube.

// Range encloses m quickly: only its linear part sees the shape.
func (s *Space) Range(m *Model, shape *polytope.Polytope) interval.Interval {
	if !m.IsFinite() {
		return interval.Entire
	}
	var lo, hi float64
	if m.spread != 0 {
		lo, hi = s.rest(m, 2)
		if shape == nil {
			linear := magnitude(m.terms[:s.ends[1]])
			lo, hi = lo-linear, hi+linear
		} else {
			least, most := shape.Extent(s.Slope(m))
			lo, hi = lo+least, hi+most
		}
	}
	return interval.Interval{Lo: -s.lift(m, -1, -lo), Hi: s.lift(m, 1, hi)}
}

// lift turns a bound of sign·(m's polynomial), good to a few roundings, into one of sign·m.
// Range adds two bounds, and axisByAxis rounds each height twice. That is under 8·ulp of the spread, as no part exceeds it.
func (s *Space) lift(m *Model, sign, bound float64) float64 {
	excess := interval.AddUp(interval.AddUp(bound, wide.Product(m.spread, 8*ulp)), m.Tail)
	if sign < 0 {
		return m.Centre.Neg().Add(wide.Of(excess)).Interval().Hi
	}
	return m.Centre.Add(wide.Of(excess)).Interval().Hi
}

// Slope returns the linear part of a model of few variables.
func (s *Space) Slope(m *Model) (slope polytope.Vector) {
	if m.degree > 0 {
		copy(slope[:], m.terms[1:s.ends[1]])
	}
	return slope
}

// SlopeRatio returns the multiple of g's linear part that is nearest to f's. It is an estimate, and NaN if g has none.
func (s *Space) SlopeRatio(f, g *Model) float64 {
	var along, length float64
	for i := 1; f.degree > 0 && g.degree > 0 && i < s.ends[1]; i++ {
		along += float64(f.terms[i] * g.terms[i])
		length += float64(g.terms[i] * g.terms[i])
	}
	return along / length
}

// Linearise returns a slope for each axis, and an interval that holds the function less that linear part.
func (s *Space) Linearise(m *Model) (slopes []float64, rest interval.Interval) {
	slopes = make([]float64, s.dim)
	if m.degree > 0 {
		copy(slopes, m.terms[1:s.ends[1]])
	}
	lo, hi := s.rest(m, 2)
	return slopes, m.Centre.Interval().Add(interval.Interval{Lo: lo, Hi: hi}).Widen(m.Tail)
}

// rest bounds the terms from a degree up, one by one.
func (s *Space) rest(m *Model, from int) (lo, hi float64) {
	if from > m.degree {
		return 0, 0
	}
	for i := s.start(from); i < len(m.terms); i++ {
		c, even := m.terms[i], s.monomials[i].even
		if c > 0 || !even {
			hi += math.Abs(c)
		}
		if c < 0 || !even {
			lo -= math.Abs(c)
		}
	}
	return float64(lo * sumGrow), float64(hi * sumGrow)
}

// Maximum returns an upper bound of sign·m that is sharp in its quadratic part, and sets at to a
// point where sign·m is about greatest. With several variables, a shape makes it sharper still.
func (s *Space) Maximum(m *Model, sign float64, shape *polytope.Polytope, at []float64) float64 {
	clear(at)
	if !m.IsFinite() {
		return math.Inf(1)
	}
	var quadratic float64
	switch {
	case shape != nil:
		q := s.quadratic(m, sign)
		var summit polytope.Vector
		quadratic, summit = shape.Maximum(&q)
		copy(at, summit[:])
		s.Work += int64(300 * s.dim * s.dim)
		if m.spread == 0 {
			quadratic = 0
		}
	case m.spread != 0:
		quadratic = s.axisByAxis(m, sign, at)
	}
	lo, hi := s.rest(m, 3)
	unseen := hi - lo
	if sign < 0 {
		hi = -lo
	}
	bound := interval.AddUp(quadratic, hi)
	// In one variable, searching the polynomial is far cheaper than modelling smaller regions.
	tolerance := m.Tail/4 + float64(0x1p-36*m.spread)
	if s.dim == 1 && unseen > tolerance {
		curve := m.Curve()
		sharp, top, evaluations := curve.maximum(sign, tolerance)
		s.Work += int64(50 + evaluations*(5+m.degree))
		if sharp < bound {
			bound, at[0] = sharp, top
		}
	}
	return s.lift(m, sign, bound)
}

func (s *Space) quadratic(m *Model, sign float64) (q polytope.Quadratic) {
	q.Slope = polytope.Vector{}.Along(s.Slope(m), sign)
	for i := 0; i < s.dim && m.degree >= 2; i++ {
		for j := range s.dim {
			q.Bend[i][j] = sign * m.terms[s.monomials[1+i].products[1+j]]
			if i != j {
				q.Bend[i][j] /= 2
			}
		}
	}
	return q
}

// axisByAxis bounds the quadratic part on the cube: exactly along each axis, and term by term across them.
func (s *Space) axisByAxis(m *Model, sign float64, at []float64) (bound float64) {
	for axis := range s.dim {
		slope, bend := sign*m.terms[1+axis], 0.0
		if m.degree >= 2 {
			products := s.monomials[1+axis].products
			bend = sign * m.terms[products[1+axis]]
			for other := range axis {
				bound = interval.AddUp(bound, math.Abs(m.terms[products[1+other]]))
			}
		}
		height := math.Abs(slope) + bend
		at[axis] = math.Copysign(1, slope)
		if math.Abs(slope) < -2*bend {
			at[axis] = slope / (-2 * bend)
			height = float64(slope*at[axis])/2 + underflow // the top of the parabola; lift covers its relative rounding
		}
		bound = interval.AddUp(bound, height)
	}
	return bound
}

// Value returns m's polynomial at u, with no guarantee.
func (s *Space) Value(m *Model, u []float64) float64 {
	if m.spread == 0 {
		return m.Centre.Hi
	}
	powers, sum := s.blank(m.degree).terms, m.Centre.Lo
	powers[0] = 1
	for i := range s.start(m.degree) {
		for axis, v := range u {
			powers[s.monomials[i].products[1+axis]] = powers[i] * v
		}
	}
	for i, c := range m.terms {
		sum += float64(c * powers[i])
	}
	return m.Centre.Hi + sum
}

// Curviest returns the axis, from 1, that matters most to m's nonlinear terms, or 0.
func (s *Space) Curviest(m *Model) int8 { return s.lead(&m.poly, 2) }
