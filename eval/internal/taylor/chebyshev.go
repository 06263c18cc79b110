package taylor

import (
	"math"
	"slices"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/internal/fused"
)

// Chebyshev returns Σ coefficient(k)·T_k(t) for k up to degree, where every |T_k(t)| is at most bound.
// It gives up, with an unbounded model, once its error passes limit.
//
// Clenshaw's recurrence runs on the polynomials alone. An error made in step k reaches the sum
// multiplied by T_k(t), so the steps' errors are added up instead of carried along.
func (s *Space) Chebyshev(t *Model, degree int, coefficient func(k int) *Model, bound, limit float64) Model {
	own := s.Culprit(t)
	result := Model{Blame: own}
	next, after, step := Model{poly: s.blank(s.order)}, Model{poly: s.blank(s.order)}, Model{poly: s.blank(s.order)}
	var noise, worst float64
	tSize := t.Centre.Mag() + t.spread
	for k := degree; k >= 0; k-- {
		c, times := coefficient(k), float64(min(k+1, 2))
		clear(step.terms)
		lost := underflow
		if t.spread != 0 {
			next.terms[0] = next.Centre.Hi
			lost += s.multiply(&step.poly, &t.poly, &next.poly)
			next.terms[0] = 0
		}
		for i, v := range next.terms {
			step.terms[i] = fused.Exact(times, fused.Exact(t.Centre.Hi, v, step.terms[i]), -after.terms[i])
		}
		for i, v := range c.terms {
			step.terms[i] += v
		}
		step.spread = magnitude(step.terms)
		step.Centre = t.Centre.Mul(next.Centre).Mul(wide.Of(times)).Sub(after.Centre).Add(c.Centre)
		nextSize := next.Centre.Mag() + next.spread
		// A term has had three more roundings, and the two centres have lost their low parts: 4·ulp of these sizes covers each product.
		sizes := float64(2*(wide.Product(tSize, next.spread)+wide.Product(nextSize, t.spread))) + after.spread + c.spread
		lost += wide.Product(t.Tail, nextSize) + wide.Product(t.Centre.Err, next.spread)
		lost = float64(times*lost) + wide.Product(sizes, 4*ulp)
		if lost > worst {
			worst, result.Blame = lost, own
		}
		if c.Tail > worst {
			worst, result.Blame = c.Tail, c.Blame
		}
		noise, result.Tail = noise+step.Centre.Err, result.Tail+lost+c.Tail
		if !(result.Tail <= limit) {
			return Flat(interval.Entire, result.Blame)
		}
		step.Centre.Err = 0
		next, after, step = step, next, after
		s.Work += int64(50 + 2*len(step.terms))
	}
	result.poly, result.Centre = next.poly, next.Centre.Widen(wide.Product(noise*sumGrow, bound))
	result.Tail = wide.Product(result.Tail*sumGrow, bound)
	return result
}

// RoughChebyshev is Chebyshev for constant coefficients and a t that varies along one line. It works in plain floats and in
// that one variable, which is many times quicker. It reports false if the digits that this loses could matter.
//
// A step makes 2t·next − after + c. It cuts off the highest term of the product, and takes t for centre + slope·u, which is off by
// at most doubt. No part of a new term is rounded more than three times. Each step's polynomial is once next and once after.
func (s *Space) RoughChebyshev(t *Model, series []float64, bound float64) (Model, bool) {
	axis, ok := t.soleAxis()
	if !ok || len(series) <= s.order+1 {
		return Model{}, false
	}
	centre, slope := t.Centre.Hi, t.terms[1+axis]
	var rows [2][maxOrder + 1]float64
	next, after := rows[0][:s.order+1], rows[1][:s.order+1]
	var cut, sizes, constants float64
	for k, c := range slices.Backward(series) {
		level, rise := 2*centre, 2*slope
		if k == 0 {
			level, rise = centre, slope
		}
		cut += math.Abs(next[s.order])
		constants += math.Abs(c)
		carry, size := c, 0.0
		for j, v := range next {
			after[j] = float64(level*v) + (carry - after[j])
			carry = float64(rise * v)
			size += math.Abs(after[j])
		}
		sizes += size
		next, after = after, next
	}
	s.Work += int64(len(series) * (4 + s.order))
	cut = wide.Product(2*math.Abs(slope), cut)
	doubt := math.Abs(t.Centre.Lo) + t.Centre.Err + t.Tail
	rounded := wide.Product(float64(2*(math.Abs(centre)+math.Abs(slope)))+1, sizes) + constants
	lost := wide.Product(2*doubt, sizes) + wide.Product(3*ulp, rounded) + wide.Product(float64(len(series)), underflow)
	if !(lost <= cut/64) {
		return Model{}, false
	}
	m := Model{Centre: wide.Of(next[0]), Tail: wide.Product((cut+lost)*sumGrow, bound), Blame: s.Culprit(t), poly: s.blank(s.order)}
	power := int32(0)
	for _, v := range next[1:] {
		power = s.monomials[power].products[1+axis]
		m.terms[power] = v
	}
	m.spread = magnitude(next[1:])
	return m, true
}

// soleAxis returns the axis of m's only term, if that is linear.
func (m *Model) soleAxis() (axis int, ok bool) {
	if m.degree != 1 {
		return 0, false
	}
	isTerm := func(c float64) bool { return c != 0 }
	axis = slices.IndexFunc(m.terms[1:], isTerm)
	return axis, axis >= 0 && !slices.ContainsFunc(m.terms[2+axis:], isTerm)
}
