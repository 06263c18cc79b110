package stable

import (
	"math/big"
	"slices"

	"approx/eval"
)

// logSumExper is a graph that has an operation for log Σ exp(args[k]).
type logSumExper interface {
	LogSumExp(args []eval.Ref) eval.Ref
}

// definedAs returns out, made undefined wherever a value in q is.
func (r *rewriter) definedAs(q *quotient, out eval.Ref) eval.Ref {
	for _, ref := range q.partial {
		out = r.out.Apply(eval.Add, out, r.zeroTimes(r.values[ref].out))
	}
	return out
}

func (r *rewriter) logarithmToBase(base float64, arg eval.Ref) (eval.Ref, bool) {
	natural, ok := r.logarithm(arg)
	if !ok {
		return 0, false
	}
	return r.out.Apply(eval.Div, natural, r.logOfConstant(rational(base))), true
}

// logarithm adds the logarithm of a value to the output, if that is a positive quotient that may
// overflow or come near 0.
func (r *rewriter) logarithm(arg eval.Ref) (eval.Ref, bool) {
	v := r.values[arg]
	if !v.exponential {
		return 0, false
	}
	q := r.quotientOf(arg).withPositiveSums()
	if q == nil {
		return r.logarithmOfPower(v)
	}
	if q.lead.sign() < 0 || (len(q.above) > 0 && !v.overflows) {
		return 0, false
	}
	// The lead goes into the first sum, or else log(sigmoid(x)) would be x − softplus(x), which cancels.
	above := slices.Clone(q.above)
	below := slices.Clone(q.below)
	var terms []eval.Ref
	switch {
	case len(above) > 0:
		above[0] = r.expanded(q.lead, above[:1])
	case len(below) > 0:
		below[0] = r.expanded(q.lead.inverse(), below[:1])
	default:
		terms = append(terms, r.line(q.lead.exponent, q.lead.weight))
	}
	if slices.Contains(above, nil) || slices.Contains(below, nil) {
		return 0, false
	}
	for _, s := range above {
		terms = append(terms, r.logOfSum(s))
	}
	for _, s := range below {
		terms = append(terms, r.out.Apply(eval.Neg, r.logOfSum(s)))
	}
	return r.definedAs(q, r.sum(terms)), true
}

// logarithmOfPower uses log(aᵖ) = p·log(a), which holds as a is positive.
func (r *rewriter) logarithmOfPower(v value) (eval.Ref, bool) {
	p, ok := r.number(v.args[1])
	if v.op == eval.Sqrt {
		p = 0.5
	} else if v.op != eval.Pow || !ok {
		return 0, false
	}
	inner, ok := r.logarithm(v.args[0])
	if !ok {
		return 0, false
	}
	return r.out.Apply(eval.Mul, r.out.Const(p), inner), true
}

// logOfSum adds the logarithm of a positive sum to the output.
func (r *rewriter) logOfSum(s *sum) eval.Ref {
	if !s.hasLogarithm {
		s.logarithm = r.logOfTerms(s.terms)
		s.hasLogarithm = true
	}
	return s.logarithm
}

func (r *rewriter) logOfTerms(terms []term) eval.Ref {
	if len(terms) == 2 {
		t, u := terms[0], terms[1]
		if isMean(t.weight, u.weight) {
			return r.logOfMean(t, u)
		}
		if u.exponent.varying().isZero() {
			t, u = u, t
		}
		if t.exponent.varying().isZero() {
			return r.plusLine(r.out.Apply(eval.Softplus, r.logOfRatio(u, t)), t.exponent, t.weight)
		}
		if t.weight.Cmp(u.weight) == 0 && t.exponent.plus(u.exponent).isZero() {
			return r.plusLine(r.out.Apply(eval.LogCosh, r.line(t.exponent, rational(1))), nil, product(rational(2), t.weight))
		}
	}
	logs := make([]eval.Ref, len(terms))
	for k, t := range terms {
		logs[k] = r.line(t.exponent, t.weight)
	}
	if g, ok := r.out.(logSumExper); ok {
		return g.LogSumExp(logs)
	}
	top := logs[0]
	for _, x := range logs[1:] {
		top = r.out.Apply(eval.Max, top, x)
	}
	for k, x := range logs {
		logs[k] = r.out.Apply(eval.Exp, r.out.Apply(eval.Sub, x, top))
	}
	return r.out.Apply(eval.Add, top, r.out.Apply(eval.Log, r.sum(logs)))
}

// isMean reports whether two weights add up to 1, and neither is so small that logOfMean would lose it.
func isMean(a, b *big.Rat) bool {
	least := rational(0x1p-10)
	return isOne(new(big.Rat).Add(a, b)) && a.Cmp(least) >= 0 && b.Cmp(least) >= 0
}

// logOfMean adds log(a·eˢ + b·eᵗ), where a + b = 1, in a form that is exactly 0 where s and t are. With d = (s − t)/2
// the mean is e^((s + t)/2)·cosh(d)·(1 + (a − b)·tanh(d)).
func (r *rewriter) logOfMean(t, u term) eval.Ref {
	half := rational(0.5)
	d := r.line(t.exponent.minus(u.exponent).scaled(half), rational(1))
	logarithm := r.out.Apply(eval.LogCosh, d)
	tilt := new(big.Rat).Sub(t.weight, u.weight)
	if tilt.Sign() != 0 {
		logarithm = r.out.Apply(eval.Add, logarithm, r.out.Apply(eval.Log1p, r.times(tilt, r.out.Apply(eval.Tanh, d))))
	}
	return r.plusLine(logarithm, t.exponent.plus(u.exponent).scaled(half), rational(1))
}

// plusLine returns x + l + log(factor).
func (r *rewriter) plusLine(x eval.Ref, l linear, factor *big.Rat) eval.Ref {
	if l.isZero() && isOne(factor) {
		return x
	}
	return r.out.Apply(eval.Add, x, r.line(l, factor))
}

// logOfRatio adds log(t/u) to the output, for positive terms.
func (r *rewriter) logOfRatio(t, u term) eval.Ref {
	return r.line(t.exponent.minus(u.exponent), divided(t.weight, u.weight))
}

// share adds to the output the k-th term of a positive sum, divided by that sum.
func (r *rewriter) share(s *sum, k int) eval.Ref {
	t := s.terms[k]
	if len(s.terms) == 2 {
		return r.out.Apply(eval.Sigmoid, r.logOfRatio(t, s.terms[1-k]))
	}
	return r.out.Apply(eval.Exp, r.out.Apply(eval.Sub, r.line(t.exponent, t.weight), r.logOfSum(s)))
}

// match is a term of a numerator, as rest times one term of each sum of the denominator.
type match struct {
	rest  term // its exponent is constant
	picks []int
}

// matchOf returns false if t grows unlike any product of terms of the sums.
func (r *rewriter) matchOf(t term, sums []*sum) (match, bool) {
	if len(sums) == 0 {
		return match{rest: t}, t.exponent.varying().isZero() && t.isShort()
	}
	for k, u := range sums[0].terms {
		r.work++
		if r.work > maxWork {
			break
		}
		if m, ok := r.matchOf(t.times(u.inverse()), sums[1:]); ok {
			m.picks = slices.Insert(m.picks, 0, k)
			return m, true
		}
	}
	return match{}, false
}

// ratio adds a product, quotient or negative power to the output, if its growing parts cancel.
func (r *rewriter) ratio(ref eval.Ref) (eval.Ref, bool) {
	v := r.values[ref]
	numerator := r.values[v.args[0]]
	q := r.analyse(v)
	if v.op == eval.Div && !numerator.overflows && numerator.exponential {
		q = r.whole(v.args[0]).times(r.quotientOf(v.args[1]).inverse()) // the numerator needs no help
	}
	if q == nil {
		return 0, false
	}
	above := r.expanded(q.lead, q.above)
	if above == nil {
		return 0, false
	}
	if matches, ok := r.matchAll(above, q.below); ok && len(q.below) > 0 {
		r.values[ref].overflows = slices.ContainsFunc(matches, func(m match) bool { return !m.rest.exponent.isZero() })
		return r.definedAs(q, r.shares(matches, q.below)), true
	}
	// What is left is one exponential that a sum may keep from overflowing, as in exp(x/2)/(1 + exp(x)).
	if len(above.terms) != 1 || !numerator.overflows || !r.values[v.args[1]].overflows {
		return 0, false
	}
	t := above.terms[0]
	exponent := r.line(t.exponent, rational(1))
	for _, s := range q.below {
		exponent = r.out.Apply(eval.Sub, exponent, r.logOfSum(s))
	}
	return r.definedAs(q, r.timesFactors(t, r.out.Apply(eval.Exp, exponent))), true
}

func (r *rewriter) matchAll(above *sum, below []*sum) ([]match, bool) {
	matches := make([]match, len(above.terms))
	for k, t := range above.terms {
		m, ok := r.matchOf(t, below)
		if !ok {
			return nil, false
		}
		matches[k] = m
	}
	return matches, true
}

// shares adds the sum of the matches, divided by the product of the sums below, to the output.
func (r *rewriter) shares(matches []match, below []*sum) eval.Ref {
	if isTanh(matches, below) { // (a − b)/(a + b) = tanh(log(a/b)/2)
		a := below[0].terms[matches[0].picks[0]]
		b := below[0].terms[matches[1].picks[0]]
		half := r.times(rational(0.5), r.logOfRatio(a, b))
		return r.timesFactors(matches[0].rest, r.out.Apply(eval.Tanh, half))
	}
	terms := make([]eval.Ref, len(matches))
	for i, m := range matches {
		x := r.share(below[0], m.picks[0])
		for k := 1; k < len(below); k++ {
			x = r.out.Apply(eval.Mul, x, r.share(below[k], m.picks[k]))
		}
		if !m.rest.exponent.isZero() {
			x = r.out.Apply(eval.Mul, x, r.out.Apply(eval.Exp, r.line(m.rest.exponent, rational(1))))
		}
		terms[i] = r.timesFactors(m.rest, x)
	}
	return r.sum(terms)
}

func isTanh(matches []match, below []*sum) bool {
	if len(matches) != 2 || len(below) != 1 || len(below[0].terms) != 2 || matches[0].picks[0] == matches[1].picks[0] {
		return false
	}
	a, b := matches[0].rest, matches[1].rest
	opposite := new(big.Rat).Neg(a.weight).Cmp(b.weight) == 0
	return opposite && a.exponent.isZero() && b.exponent.isZero() && slices.Equal(a.factors, b.factors)
}

// timesFactors returns x times t's weight and factors.
func (r *rewriter) timesFactors(t term, x eval.Ref) eval.Ref {
	for _, factor := range t.factors {
		x = r.out.Apply(eval.Mul, r.values[factor].out, x)
	}
	return r.times(t.weight, x)
}
