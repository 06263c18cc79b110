package polynomial

import (
	"math/big"
	"slices"

	"approx/eval"
)

// DegreesOfQuotient returns the degrees of p over a common denominator, if p is written as a rational function.
// No factor is cancelled. A sum's denominator is the product of its terms', each that is written alike taken once.
func DegreesOfQuotient(p *eval.Program) (numerator, denominator Degree, ok bool) {
	_, result, ok := readQuotient(p, true)
	if !ok {
		return Degree{}, Degree{}, false
	}
	return result.top.enclosure(), result.bottom.enclosure(), true
}

// quotient is top/bottom. A polynomial has the circuit's one as its bottom.
type quotient struct{ top, bottom *step }

func (c *circuit) whole(s *step) quotient { return quotient{s, c.one} }

// divided returns a/b. It reports false if b is 0.
func (c *circuit) divided(a, b quotient) (quotient, bool) {
	top := c.product(a.top, b.bottom)
	divisor, isConstant := c.constantOf(b.top)
	switch {
	case !isConstant:
		return quotient{top, c.product(a.bottom, b.top)}, true
	case divisor.Sign() == 0:
		return quotient{}, false
	}
	return quotient{c.sum(summand{divisor.Inv(divisor), top}), a.bottom}, true
}

// weightedSum returns bias + Σ weights[k]·terms[k].
func (c *circuit) weightedSum(bias float64, weights []float64, terms []quotient) quotient {
	bottoms := []*step{c.one}
	tops := map[*step][]summand{c.one: {times(bias, c.one)}}
	for k, term := range terms {
		if tops[term.bottom] == nil {
			bottoms = append(bottoms, term.bottom)
		}
		tops[term.bottom] = append(tops[term.bottom], times(weights[k], term.top))
	}
	total := c.whole(c.sum(tops[c.one]...))
	for _, bottom := range bottoms[1:] {
		before, own := c.product(total.top, bottom), c.product(c.sum(tops[bottom]...), total.bottom)
		total = quotient{c.sum(times(1, before), times(1, own)), c.product(total.bottom, bottom)}
	}
	return total
}

// chebyshev returns Σ coefficients[k]·T_k(t), by Clenshaw's recurrence with t's denominator multiplied through.
func (c *circuit) chebyshev(t quotient, coefficients []*step) quotient {
	next, after := c.sum(), c.sum()
	square, power := c.product(t.bottom, t.bottom), c.one
	for k, coefficient := range slices.Backward(coefficients) {
		if k < len(coefficients)-1 {
			power = c.product(power, t.bottom)
		}
		rise := times(float64(min(k+1, 2)), c.product(t.top, next))
		next, after = c.sum(rise, times(-1, c.product(square, after)), times(1, c.product(power, coefficient))), next
	}
	return quotient{next, power}
}

func times(weight float64, s *step) summand { return summand{new(big.Rat).SetFloat64(weight), s} }
