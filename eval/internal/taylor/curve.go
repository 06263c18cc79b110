package taylor

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Curve is the non-constant part of a model of one variable, ready to be read at many points.
type Curve struct {
	terms []float64
	// Bend encloses the second derivative on [−1, 1].
	Bend interval.Interval
	// Rounding bounds the error of At, for an argument that is itself off by up to 2⁻⁵⁰.
	Rounding float64
}

// Curve returns m's polynomial, which lasts as long as m.
func (m *Model) Curve() Curve {
	c := Curve{terms: m.terms, Rounding: wide.Product(m.spread, float64(16*m.degree)*ulp) + underflow}
	if m.degree >= 2 {
		var rest float64
		for k := 3; k <= m.degree; k++ {
			rest += float64(float64(k*(k-1)) * math.Abs(m.terms[k]))
		}
		c.Bend = interval.Point(m.terms[2]).Scale(2).Widen(wide.Product(rest, sumGrow))
	}
	return c
}

// At returns the value at u.
func (c *Curve) At(u float64) (value float64) {
	for k := len(c.terms) - 1; k >= 1; k-- {
		value = float64((value + c.terms[k]) * u)
	}
	return value
}

// maximum returns an upper bound of sign times the curve on [−1, 1], and a point near its top. It
// bisects until the bound is within tolerance, as each stretch lies under its chord plus its sag.
func (c *Curve) maximum(sign, tolerance float64) (upper, at float64, evaluations int) {
	const mostEvaluations = 100
	type stretch struct{ from, to, left, right float64 }
	var buffer [48]stretch
	left, right := sign*c.At(-1), sign*c.At(1)
	pending := append(buffer[:0], stretch{-1, 1, left, right})
	top, sag := max(left, right), max(-c.Bend.Scale(sign).Lo, 0)/8
	at, upper = math.Copysign(1, right-left), top
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		width := s.to - s.from
		bound := max(s.left, s.right) + float64(width*width*sag)
		if !(bound > top+tolerance) || width < 0x1p-30 || evaluations == mostEvaluations {
			upper = max(upper, bound)
			continue
		}
		middle := (s.from + s.to) / 2
		value := sign * c.At(middle)
		if evaluations++; value > top {
			top, at = value, middle
		}
		later, sooner := stretch{s.from, middle, s.left, value}, stretch{middle, s.to, value, s.right}
		if s.left > s.right {
			later, sooner = sooner, later
		}
		pending = append(pending, later, sooner)
	}
	// Widths are powers of two, so only the last sum of a bound was rounded.
	return interval.AddUp(interval.Up(upper), c.Rounding), at, evaluations
}
