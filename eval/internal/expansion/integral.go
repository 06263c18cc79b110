package expansion

import (
	"math"

	"approx/eval/interval"
)

// Integral encloses the integral of a known x, or of its magnitude, between two values of t that lie in
// from and to. Both are on the side or are 0, and the first is not above the second.
//
// A monomial is positive, so the integral of a term lies in its coefficient times that of its monomial.
// If x may change sign, the integral of |x| lies between |∫x| and the sum of the terms' magnitudes.
func (s *Side) Integral(x Expansion, from, to interval.Interval, magnitude bool) interval.Interval {
	var signed, absolute interval.Interval
	for _, t := range x.terms {
		s.Work += 10 * monomialWork
		mass := interval.Interval{Lo: t.integral(from.Hi, to.Lo).Lo, Hi: t.integral(from.Lo, to.Hi).Hi}
		signed = signed.Add(t.c.span.Mul(mass))
		absolute = absolute.Add(t.c.span.Abs().Mul(mass))
	}
	if !magnitude {
		return signed
	}
	_, ratio := s.factor(x)
	span := s.Range(x)
	if ratio.Lo >= 0 || ratio.Hi <= 0 || span.Lo >= 0 || span.Hi <= 0 {
		return signed.Abs()
	}
	return interval.Interval{Lo: signed.Mig(), Hi: absolute.Hi}
}

// Diverges reports whether the integral of |x| from t = 0 is proved infinite, by more than the rounding of
// constants. Near 0 the first term outweighs the others, if their coefficients are bounded.
func (x Expansion) Diverges() bool {
	for _, t := range x.terms {
		if !t.c.span.IsFinite() {
			return false
		}
	}
	return len(x.terms) > 0 && !x.terms[0].isIntegrable() && !x.terms[0].c.mayBeRounding()
}

// isIntegrable reports whether m is of lower order than 1/(t·L), whose integral log L is unbounded.
func (m monomial) isIntegrable() bool { return m.order(monomial{Float(-1), Float(-1)}) > 0 }

// integral encloses the integral of m from a to b. It is 0 unless a < b, and [0, ∞) if it diverges.
func (m monomial) integral(a, b float64) interval.Interval {
	switch {
	case a >= b:
		return interval.Point(0)
	case a == 0 && !m.isIntegrable():
		return unbounded
	case a == 0:
		return m.primitive(b)
	}
	// With r = p + 1 and w = log(b/a), the integral of tᵖ is aʳ·(exp(r·w) − 1)/r, or w if r is 0.
	r := m.p.Add(Float(1))
	mass := minusLog(a).Sub(minusLog(b))
	if !r.Is(0) {
		mass = interval.Pow(interval.Point(a), r.span).Mul(interval.Expm1(r.span.Mul(mass))).Div(r.span)
	}
	mass = mass.Mul(interval.Pow(minusLog(a).Hull(minusLog(b)), m.q.span)).Intersect(unbounded)
	if m.isIntegrable() {
		mass = mass.Intersect(m.primitive(b).Sub(m.primitive(a)))
	}
	return mass
}

// maxLogPower is the highest power of L that is integrated.
const maxLogPower = 1000

// primitive encloses F(q), the integral of an integrable tᵖ·Lᵠ from 0 to b.
//
// Let r = p + 1, and let B be L at b. If r = 0 then F(q) = Bᵠ⁺¹/(−q − 1). Otherwise, by parts,
//
//	F(q) = (bʳ·Bᵠ + q·F(q − 1))/r,
//
// which brings q down to 0 or less. There 0 ≤ F(q − 1) ≤ F(q)/B, so F(q) lies between
// bʳ·Bᵠ/(r − q/B) and bʳ·Bᵠ/r.
func (m monomial) primitive(b float64) interval.Interval {
	r, logB := m.p.Add(Float(1)), minusLog(b)
	if r.Is(0) {
		raised := m.q.Add(Float(1)).span
		return interval.Pow(logB, raised).Div(raised.Neg()).Intersect(unbounded)
	}
	steps := max(math.Ceil(m.q.span.Hi), 0)
	if steps > maxLogPower {
		return unbounded
	}
	power := interval.Pow(interval.Point(b), r.span)
	q := m.q.span.Shift(-steps)
	f := power.Mul(interval.Pow(logB, q)).Div(r.span.Hull(r.span.Sub(q.Div(logB))))
	for range int(steps) {
		q = q.Shift(1)
		f = power.Mul(interval.Pow(logB, q)).Add(q.Mul(f)).Div(r.span)
	}
	return f.Intersect(unbounded)
}
