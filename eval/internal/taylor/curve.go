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
