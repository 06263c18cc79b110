package expansion

import (
	"math"

	"approx/eval/interval"
)

// Bounds is the range of a function on a side.
type Bounds struct {
	interval.Interval
	// The function never equals that end.
	AboveLo, BelowHi bool
}

// monomialWork is the work of a monomial's range.
const monomialWork = 400

// rangeOf encloses m on the side.
//
// In terms of L, log m = −p·L + q·log L. For p > 0 it falls for ever once L passes q/p, so m is largest
// there or at the reach. For p = 0 and q < 0 it only falls. The other cases are reciprocals of these.
func (s *Side) rangeOf(m monomial) interval.Interval {
	order := m.order(one)
	switch {
	case order == 0:
		return interval.Point(1)
	case order < 0:
		return s.rangeOf(one.over(m)).Inv().Max(interval.Point(0))
	}
	s.Work += monomialWork
	top := m.at(s.reach)
	if m.q.span.Hi > 0 {
		peak := m.q.span.Div(m.p.span)
		if peak.Hi > s.leastLog.Lo {
			top = interval.Pow(peak.Div(interval.Exp(interval.Point(1))), m.q.span)
		}
	}
	return interval.Interval{Hi: top.Hi}
}

// at encloses m at one t.
func (m monomial) at(t float64) interval.Interval {
	value := interval.Pow(interval.Point(t), m.p.span)
	if m.q.Is(0) {
		return value
	}
	return value.Mul(interval.Pow(minusLog(t), m.q.span))
}

// rangeOver encloses the sum of terms, divided by m.
func (s *Side) rangeOver(terms []term, m monomial) interval.Interval {
	var sum interval.Interval
	for _, t := range terms {
		sum = sum.Add(t.c.span.Mul(s.rangeOf(t.over(m))))
	}
	return sum
}

// factor writes a known x as its first monomial times something in ratio.
func (s *Side) factor(x Expansion) (first monomial, ratio interval.Interval) {
	if len(x.terms) > 0 {
		first = x.terms[0].monomial
	}
	return first, s.rangeOver(x.terms, first)
}

// Range encloses a known x. Taking the first monomial out shows that t − t² is positive, and doing
// so without the constant term shows that 1 − t + t² stays under 1.
func (s *Side) Range(x Expansion) Bounds {
	c, rest := x.split(one)
	first, ratio := s.factor(rest)
	change := s.rangeOf(first).Mul(ratio).Intersect(s.rangeOver(rest.terms, one))
	b := Bounds{Interval: c.span.Add(change)}
	b.AboveLo = ratio.Lo > 0 && b.Lo <= c.span.Lo
	b.BelowHi = ratio.Hi < 0 && b.Hi >= c.span.Hi
	if first.order(one) < 0 && !b.AboveLo && !b.BelowHi {
		first, ratio = s.factor(x)
		b.Interval = b.Intersect(s.rangeOf(first).Mul(ratio))
	}
	return b
}

// unbounded is every number that is not negative.
var unbounded = interval.Interval{Hi: math.Inf(1)}
