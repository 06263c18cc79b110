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
//
// Horner's rule rounds a term at most 2·degree times. The slope is at most degree·spread, so an argument that is off
// by 8·ulp adds 8·degree more. Rounding allows for 16·degree.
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

// maximum returns an upper bound of sign times the curve on [−1, 1], and a point near its top. Each
// stretch lies under its higher end plus its sag, and the highest is halved until it is within tolerance.
func (c *Curve) maximum(sign, tolerance float64) (upper, at float64, evaluations int) {
	const mostEvaluations = 100
	type stretch struct{ from, to, left, right, bound float64 }
	sag := max(-c.Bend.Scale(sign).Lo, 0) / 8
	between := func(from, to, left, right float64) stretch {
		return stretch{from, to, left, right, max(left, right) + float64((to-from)*(to-from)*sag)}
	}
	var buffer [16]stretch
	s, others := between(-1, 1, sign*c.At(-1), sign*c.At(1)), buffer[:0]
	top := max(s.left, s.right)
	at = math.Copysign(1, s.right-s.left)
	for ; s.bound > top+tolerance && s.to-s.from > 0x1p-30 && evaluations < mostEvaluations; evaluations++ {
		middle := (s.from + s.to) / 2
		value := sign * c.At(middle)
		if value > top {
			top, at = value, middle
		}
		others = append(others, between(middle, s.to, value, s.right))
		s = between(s.from, middle, s.left, value)
		kept := others[:0]
		for _, other := range others {
			if other.bound > s.bound {
				s, other = other, s
			}
			if other.bound > top {
				kept = append(kept, other)
			}
		}
		others = kept
	}
	// Widths are powers of two, so only the last sum of a bound was rounded.
	return interval.AddUp(interval.Up(max(s.bound, top)), c.Rounding), at, evaluations
}
