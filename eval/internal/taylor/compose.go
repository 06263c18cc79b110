package taylor

import (
	"math"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

// Order returns the highest degree that the models keep.
func (s *Space) Order() int { return s.order }

// Expansion is a function's Taylor series about a point.
type Expansion struct {
	About float64
	// Reach bounds the argument's distance from About.
	Reach float64
	// At holds the coefficients at About. Over holds them, and one more, for every point
	// between About and the argument: Lagrange's remainder is one of those.
	At, Over jet.Series
}

// Degree returns the degree at which to stop, and the remainder there. It reads only Over.
func (e *Expansion) Degree() (degree int, remainder float64) {
	remainder, power := math.Inf(1), 1.0
	for k, c := range e.Over[1:] {
		power = wide.Product(power, e.Reach)
		if !c.IsFinite() {
			break
		}
		r := wide.Product(c.Mag(), power)
		if r < remainder {
			degree, remainder = k, r
		}
		if remainder <= 0x1p-58*e.Over[0].Mag() {
			break
		}
	}
	return degree, remainder
}

// MoveTo rewrites the polynomial At in powers of the distance from another point.
func (e *Expansion) MoveTo(about float64) {
	shift := interval.Point(about).Shift(-e.About)
	for done := range e.At {
		for k := len(e.At) - 2; k >= done; k-- {
			e.At[k] = e.At[k].Add(e.At[k+1].Mul(shift))
		}
	}
	e.About = about
}

// Compose returns the function of x, through all the coefficients in e.At, with that remainder.
//
// Call the series P, and x's polynomial p. Horner's rule gives P(p). The argument is p + d, where d is the offset and
// the tail, and P(p + d) − P(p) is d times a slope of P within reach of 0. That slope is At[1], give or take
// slopeChange = Σ k·|At[k]|·reach^(k−1). The product At[1]·offset goes into the centre and the rest into the tail.
func (s *Space) Compose(e *Expansion, x *Model, remainder float64) Model {
	m := Model{Centre: wide.Enclosing(e.At[0])}
	var carried float64
	if len(e.At) > 1 {
		// The argument is About + offset + x's polynomial + x's tail. The first and last act through the slope.
		offset := x.Centre.Sub(wide.Of(e.About))
		reach := float64((offset.Mag() + x.spread + x.Tail) * wide.Grow)
		var slopeChange float64
		for k := len(e.At) - 1; k >= 2; k-- {
			slopeChange = wide.Product(slopeChange+wide.Product(float64(k), e.At[k].Mag()), reach)
		}
		m.Centre = m.Centre.Add(wide.Enclosing(e.At[1]).Mul(offset))
		carried = wide.Product(e.At[1].Mag()+slopeChange, x.Tail) + wide.Product(slopeChange, offset.Mag())
		if x.spread != 0 {
			var lost float64
			m.poly, lost = s.horner(e.At, &x.poly)
			remainder += lost
		}
	}
	m.Tail, m.Blame = float64((remainder+carried)*sumGrow), x.Blame
	if remainder > carried {
		m.Blame = s.Culprit(x)
	}
	return m
}

// horner returns Σ c[k]·x^k for k from 1, where x has no constant term, and a bound on its error.
// Each step multiplies the error so far, with the next coefficient's radius, by at most x's spread.
func (s *Space) horner(c jet.Series, x *poly) (sum poly, lost float64) {
	sum = s.blank(0)
	for k := len(c) - 1; k >= 1; k-- {
		sum.terms[0] = c[k].Mid()
		// Each later step raises the degree by one at least, so higher terms would be cut anyway.
		next := s.blank(max(0, min(sum.degree+x.degree, s.order-k+1)))
		lost = float64((wide.Product(lost+c[k].Rad(), x.spread) + s.multiply(&next, x, &sum)) * wide.Grow)
		sum = next
	}
	sum.spread = magnitude(sum.terms)
	return sum, lost
}
