package stable

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"approx/eval"
)

// term is weight·exp(exponent) times its factors, which are values that are not taken apart.
type term struct {
	weight   *big.Rat
	exponent linear
	factors  []eval.Ref // sorted
}

// sum holds two or more terms that differ in more than their weights, none of which is 0.
type sum struct {
	terms []term
	keys  []string // beside terms

	logarithm    eval.Ref // in the output, once hasLogarithm
	hasLogarithm bool
}

// quotient is lead times the product of the sums above, over the product of those below.
// The sums below are positive.
type quotient struct {
	lead         term
	above, below []*sum
	partial      []eval.Ref // the values in it that may be undefined, even those that have cancelled
}

// Past these limits a value is not taken apart, which keeps the work in step with the formula's length.
const (
	maxTerms = 1024    // in a sum
	maxSums  = 8       // in a quotient
	maxWork  = 1 << 21 // for a whole formula
)

func constantTerm(x float64) term { return term{weight: rational(x)} }

func (t term) times(u term) term {
	factors := slices.Concat(t.factors, u.factors)
	slices.Sort(factors)
	return term{product(t.weight, u.weight), t.exponent.plus(u.exponent), factors}
}

// inverse is for a term that has no factors and is not 0.
func (t term) inverse() term {
	return term{weight: divided(rational(1), t.weight), exponent: t.exponent.negated()}
}

func (t term) isShort() bool {
	return isShort(t.weight) && t.exponent.isShort() && len(t.factors) <= maxParts
}

func (t term) isOne() bool { return isOne(t.weight) && t.exponent.isZero() && len(t.factors) == 0 }

// sign is 1 or −1 where the form of the term shows it, and else 0.
func (t term) sign() int {
	if len(t.factors) > 0 {
		return 0
	}
	return t.weight.Sign()
}

// sign is that which all the terms have, or 0.
func (s *sum) sign() int {
	sign := s.terms[0].sign()
	if slices.ContainsFunc(s.terms, func(t term) bool { return t.sign() != sign }) {
		return 0
	}
	return sign
}

// include adds t, whose key is given.
func (s *sum) include(t term, key string) {
	k := slices.Index(s.keys, key)
	if k < 0 {
		s.terms = append(s.terms, t)
		s.keys = append(s.keys, key)
		k = len(s.terms) - 1
	} else {
		s.terms[k].weight = new(big.Rat).Add(s.terms[k].weight, t.weight)
	}
	if s.terms[k].weight.Sign() == 0 {
		s.terms = slices.Delete(s.terms, k, k+1)
		s.keys = slices.Delete(s.keys, k, k+1)
	}
}

func sumOf(terms ...term) *sum {
	s := &sum{}
	for _, t := range terms {
		s.include(t, t.exponent.key()+fmt.Sprint(t.factors))
	}
	return s
}

func (s *sum) equals(other *sum) bool {
	sameWeight := func(t, u term) bool { return t.weight.Cmp(u.weight) == 0 }
	return slices.Equal(s.keys, other.keys) && slices.EqualFunc(s.terms, other.terms, sameWeight)
}

// multiplied returns s·other as one sum, which may have fewer than two terms, or nil past the limits.
func (r *rewriter) multiplied(s, other *sum) *sum {
	count := len(s.terms) * len(other.terms)
	r.work += count * termWork
	if count > maxTerms || r.work > maxWork {
		return nil
	}
	var terms []term
	for _, t := range s.terms {
		for _, u := range other.terms {
			terms = append(terms, t.times(u))
		}
	}
	return short(sumOf(terms...))
}

// termWork is the work of multiplying two terms, where copying one is 1.
const termWork = 16

func short(s *sum) *sum {
	if slices.ContainsFunc(s.terms, func(t term) bool { return !t.isShort() }) {
		return nil
	}
	return s
}

// expanded returns lead times the sums as one sum, or nil past the limits.
func (r *rewriter) expanded(lead term, sums []*sum) *sum {
	if len(sums) == 1 && lead.isOne() {
		return sums[0]
	}
	result := sumOf(lead)
	for _, s := range sums {
		result = r.multiplied(result, s)
		if result == nil {
			return nil
		}
	}
	return result
}

// asQuotient returns a sum of any number of terms as a quotient.
func asQuotient(s *sum) *quotient {
	switch len(s.terms) {
	case 0:
		return &quotient{lead: constantTerm(0)}
	case 1:
		return &quotient{lead: s.terms[0]}
	}
	return &quotient{lead: constantTerm(1), above: []*sum{s}}
}

// The operations on quotients return nil, and pass it on, where the result has no such form.

func (q *quotient) times(other *quotient) *quotient {
	if q == nil || other == nil {
		return nil
	}
	result := &quotient{q.lead.times(other.lead), slices.Concat(q.above, other.above), slices.Concat(q.below, other.below), union(q.partial, other.partial)}
	if !result.lead.isShort() || len(result.above)+len(result.below) > maxSums {
		return nil
	}
	return result
}

func (q *quotient) scaled(by float64) *quotient { return q.times(&quotient{lead: constantTerm(by)}) }

// inverse needs q to be nowhere 0, so that a division by 0 is never rewritten away.
func (q *quotient) inverse() *quotient {
	q = q.withPositiveSums()
	if q == nil {
		return nil
	}
	return &quotient{q.lead.inverse(), q.below, q.above, q.partial}
}

// withPositiveSums moves the signs of q's sums to its lead. It needs each to have one, and the lead too.
func (q *quotient) withPositiveSums() *quotient {
	if q == nil || q.lead.sign() == 0 {
		return nil
	}
	result := &quotient{q.lead, slices.Clone(q.above), q.below, q.partial}
	for k, s := range q.above {
		switch s.sign() {
		case 0:
			return nil
		case -1:
			negated := &sum{keys: s.keys}
			for _, t := range s.terms {
				negated.terms = append(negated.terms, t.times(constantTerm(-1)))
			}
			result.above[k] = negated
			result.lead = result.lead.times(constantTerm(-1))
		}
	}
	return result
}

func (q *quotient) power(p float64) *quotient {
	if len(q.above)+len(q.below) == 0 && q.lead.sign() > 0 && isOne(q.lead.weight) {
		return (&quotient{lead: term{weight: q.lead.weight, exponent: q.lead.exponent.scaled(rational(p))}, partial: q.partial}).scaled(1)
	}
	if p != math.Trunc(p) || p == 0 || math.Abs(p) > maxSums {
		return nil
	}
	if p < 0 {
		q = q.inverse()
	}
	result := q
	for range int(math.Abs(p)) - 1 {
		result = result.times(q)
	}
	return result
}

// plus needs the two to have the same denominator, or one of them to have none.
func (r *rewriter) plus(q, other *quotient) *quotient {
	if q == nil || other == nil {
		return nil
	}
	if len(q.below) == 0 && len(other.below) > 0 {
		q, other = other, q
	}
	above := other.above
	if len(other.below) == 0 {
		above = slices.Concat(above, q.below)
	} else if !slices.EqualFunc(q.below, other.below, (*sum).equals) {
		return nil
	}
	first := r.expanded(q.lead, q.above)
	second := r.expanded(other.lead, above)
	if first == nil || second == nil || len(first.terms)+len(second.terms) > maxTerms {
		return nil
	}
	r.work += len(first.terms)
	total := &sum{terms: slices.Clone(first.terms), keys: slices.Clone(first.keys)}
	for k, t := range second.terms {
		total.include(t, second.keys[k])
	}
	if short(total) == nil {
		return nil
	}
	return asQuotient(total).times(&quotient{lead: constantTerm(1), below: q.below, partial: union(q.partial, other.partial)})
}

func union(a, b []eval.Ref) []eval.Ref {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// quotientOf returns a value as a quotient, which at worst has the value as its only factor.
func (r *rewriter) quotientOf(ref eval.Ref) *quotient {
	if r.values[ref].quotient == nil {
		q := r.analyse(r.values[ref])
		if q == nil {
			q = r.whole(ref)
		}
		r.values[ref].quotient = q
	}
	return r.values[ref].quotient
}

// whole returns the quotient whose only factor is the value.
func (r *rewriter) whole(ref eval.Ref) *quotient {
	q := &quotient{lead: term{weight: rational(1), factors: []eval.Ref{ref}}}
	if r.values[ref].partial {
		q.partial = []eval.Ref{ref}
	}
	return q
}

func (r *rewriter) analyse(v value) *quotient {
	if v.kind == constantStep && !v.partial {
		return (&quotient{lead: constantTerm(v.constant)}).scaled(1)
	}
	if !v.exponential || r.work > maxWork {
		return nil
	}
	r.work += termWork
	operand := func(k int) *quotient { return r.quotientOf(v.args[k]) }
	rising := func() *quotient { return r.exponential(v.args[0], 0) }
	falling := func() *quotient { return rising().inverse() }
	sinh := func() *quotient { return r.plus(rising().scaled(0.5), falling().scaled(-0.5)) }
	cosh := func() *quotient { return r.plus(rising().scaled(0.5), falling().scaled(0.5)) }
	one := &quotient{lead: constantTerm(1)}
	switch v.op {
	case eval.Add:
		return r.plus(operand(0), operand(1))
	case eval.Sub:
		return r.plus(operand(0), operand(1).scaled(-1))
	case eval.Neg:
		return operand(0).scaled(-1)
	case eval.Mul:
		return operand(0).times(operand(1))
	case eval.Div:
		return operand(0).times(operand(1).inverse())
	case eval.Sqrt:
		return operand(0).power(0.5)
	case eval.Pow:
		return r.analysePower(v)
	case eval.Exp:
		return rising()
	case eval.Expm1:
		return r.plus(rising(), one.scaled(-1))
	case eval.Sinh:
		return sinh()
	case eval.Cosh:
		return cosh()
	case eval.Tanh:
		return sinh().times(cosh().inverse())
	case eval.Sech:
		return cosh().inverse()
	case eval.Sigmoid:
		return r.plus(one, falling()).inverse()
	}
	return nil
}

func (r *rewriter) analysePower(v value) *quotient {
	base, _ := r.number(v.args[0])
	if base > 0 {
		return r.exponential(v.args[1], base)
	}
	if p, ok := r.number(v.args[1]); ok {
		return r.quotientOf(v.args[0]).power(p)
	}
	return nil
}

// exponential returns base to the power of a value, or its exp if base is 0.
func (r *rewriter) exponential(ref eval.Ref, base float64) *quotient {
	q := &quotient{lead: term{weight: rational(1), exponent: slices.Clone(*r.linearOf(ref))}}
	for k, p := range q.lead.exponent {
		q.lead.exponent[k].base = base
		if p.ref >= 0 && r.values[p.ref].partial {
			q.partial = append(q.partial, p.ref)
		}
	}
	// A value that may be undefined cannot stand in for an equal one in another branch of the formula.
	if base == 0 && !r.values[ref].partial {
		r.exponents[q.lead.exponent.key()] = r.values[ref].out
	}
	return q
}
