package polynomial

import (
	"math/big"
	"slices"

	"approx/eval"
)

// DegreesOfQuotient returns the degrees of p over a common denominator, if p is written as a rational function.
// No factor is cancelled. A sum's denominator has each factor, as written, as often as any one term has it.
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
	whole := []summand{times(bias, c.one)}
	for k, term := range terms {
		if term.bottom == c.one {
			whole = append(whole, times(weights[k], term.top))
		}
	}
	total := c.whole(c.sum(whole...))
	for k, term := range terms {
		if term.bottom != c.one && weights[k] != 0 {
			total = c.plus(total, quotient{c.sum(times(weights[k], term.top)), term.bottom})
		}
	}
	return total
}

// plus returns a + b, over a denominator that has each factor as often as either of theirs.
func (c *circuit) plus(a, b quotient) quotient {
	first, second := c.factorise(a.bottom), c.factorise(b.bottom)
	forFirst, forSecond := c.lackedBy(first, second), c.lackedBy(second, first)
	// Both a.bottom·forFirst and b.bottom·forSecond are the common factors, each times its own constant.
	ratio := new(big.Rat).Quo(first.constant, second.constant)
	top := c.sum(times(1, c.product(a.top, forFirst)), summand{ratio, c.product(b.top, forSecond)})
	return quotient{top, c.product(a.bottom, forFirst)}
}

// A factorisation is a constant times powers of steps that are not written as products.
type factorisation struct {
	constant *big.Rat
	factors  []*step // in the order met
	powers   map[*step]int
}

// factorise splits a step that is not 0, as far as it is written as a product.
func (c *circuit) factorise(s *step) *factorisation {
	if s.factorised != nil {
		return s.factorised
	}
	f := &factorisation{constant: big.NewRat(1, 1), powers: map[*step]int{}}
	parts := s.factors
	if len(s.summands) == 1 {
		f.constant.Set(s.summands[0].weight)
		parts = []*step{s.summands[0].step}
	}
	if parts == nil && s != c.one {
		f.factors, f.powers[s] = []*step{s}, 1
	}
	for _, part := range parts {
		inner := c.factorise(part)
		const workPerFactor = 64
		words := len(inner.constant.Num().Bits()) + len(inner.constant.Denom().Bits())
		c.work -= workPerFactor*len(inner.factors) + min(words, 1<<14)*min(words, 1<<14)
		if c.work < 0 {
			c.tooHigh = true
			break
		}
		f.constant.Mul(f.constant, inner.constant)
		for _, factor := range inner.factors {
			if f.powers[factor] == 0 {
				f.factors = append(f.factors, factor)
			}
			f.powers[factor] += inner.powers[factor]
		}
	}
	s.factorised = f
	return f
}

// lackedBy returns the product of the factors that other has and f has not.
func (c *circuit) lackedBy(f, other *factorisation) *step {
	lacked := c.one
	for _, factor := range other.factors {
		lacked = c.product(lacked, c.power(factor, max(other.powers[factor]-f.powers[factor], 0)))
	}
	return lacked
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
