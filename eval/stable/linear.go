package stable

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"approx/eval"
)

// atom is a value that is not taken apart, times log(base) if base is not 0.
type atom struct {
	ref  eval.Ref // or −1 for the number 1
	base float64
}

var constantAtom = atom{ref: -1}

type part struct {
	atom
	weight *big.Rat
}

// linear is a sum of parts, in the order of their atoms. A part whose weight is 0 is kept,
// since its atom may be undefined.
type linear []part

// A linear function with more parts, or with longer weights, is an atom.
const (
	maxParts      = 32
	maxWeightBits = 1200
)

func rational(x float64) *big.Rat    { return new(big.Rat).SetFloat64(x) }
func abs(x *big.Rat) *big.Rat        { return new(big.Rat).Abs(x) }
func product(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
func divided(x, y *big.Rat) *big.Rat { return new(big.Rat).Quo(x, y) }
func isOne(x *big.Rat) bool          { return x.Cmp(rational(1)) == 0 }

// isShort reports whether x is cheap to work with. Every float64 is.
func isShort(x *big.Rat) bool {
	return x.Num().BitLen() <= maxWeightBits && x.Denom().BitLen() <= maxWeightBits
}

func (l linear) scaled(by *big.Rat) linear {
	result := make(linear, len(l))
	for k, p := range l {
		result[k] = part{p.atom, product(p.weight, by)}
	}
	return result
}

func (l linear) negated() linear       { return l.scaled(rational(-1)) }
func (l linear) minus(m linear) linear { return l.plus(m.negated()) }

func (l linear) plus(m linear) linear {
	parts := slices.Concat(l, m)
	slices.SortFunc(parts, func(a, b part) int { return cmp.Or(cmp.Compare(a.ref, b.ref), cmp.Compare(a.base, b.base)) })
	var sum linear
	for _, p := range parts {
		last := len(sum) - 1
		if last >= 0 && sum[last].atom == p.atom {
			sum[last].weight = new(big.Rat).Add(sum[last].weight, p.weight)
		} else {
			sum = append(sum, p)
		}
	}
	return sum
}

// varying returns l without its constant.
func (l linear) varying() linear {
	return slices.DeleteFunc(slices.Clone(l), func(p part) bool { return p.ref < 0 })
}

func (l linear) isZero() bool {
	return !slices.ContainsFunc(l, func(p part) bool { return p.weight.Sign() != 0 })
}

func (l linear) isShort() bool {
	return len(l) <= maxParts && !slices.ContainsFunc(l, func(p part) bool { return !isShort(p.weight) })
}

// key is the same for two linear functions exactly if their parts that are not 0 are.
func (l linear) key() string {
	var text strings.Builder
	for _, p := range l {
		if p.weight.Sign() != 0 {
			fmt.Fprintf(&text, "%v*%d*%b ", p.weight, p.ref, p.base)
		}
	}
	return text.String()
}

// linearOf returns a value as a linear function, which at worst is the value alone.
func (r *rewriter) linearOf(ref eval.Ref) *linear {
	if r.values[ref].linear == nil {
		l := r.takeApart(r.values[ref])
		if l == nil || !l.isShort() {
			l = linear{{atom{ref: ref}, rational(1)}}
		}
		r.values[ref].linear = &l
	}
	return r.values[ref].linear
}

// takeApart returns nil for a value that is no linear function of others.
func (r *rewriter) takeApart(v value) linear {
	if v.kind == constantStep && !v.partial {
		return linear{{constantAtom, rational(v.constant)}}
	}
	if v.kind != operationStep || r.work > maxWork {
		return nil
	}
	r.work++
	operand := func(k int) linear { return *r.linearOf(v.args[k]) }
	first, firstIsNumber := r.number(v.args[0])
	second, secondIsNumber := r.number(v.args[1])
	switch {
	case v.op == eval.Add:
		return operand(0).plus(operand(1))
	case v.op == eval.Sub:
		return operand(0).minus(operand(1))
	case v.op == eval.Neg:
		return operand(0).negated()
	case v.op == eval.Mul && firstIsNumber:
		return operand(1).scaled(rational(first))
	case v.op == eval.Mul && secondIsNumber:
		return operand(0).scaled(rational(second))
	case v.op == eval.Div && secondIsNumber && second != 0:
		return operand(0).scaled(divided(rational(1), rational(second)))
	}
	return nil
}

// line adds l + log(factor) to the output, for a positive factor.
func (r *rewriter) line(l linear, factor *big.Rat) eval.Ref {
	var terms []eval.Ref
	if written, ok := r.exponents[l.key()]; ok {
		terms = append(terms, written)
	} else if written, ok := r.exponents[l.negated().key()]; ok {
		terms = append(terms, r.out.Apply(eval.Neg, written))
	} else {
		terms = r.parts(l)
	}
	if !isOne(factor) {
		terms = append(terms, r.logOfConstant(factor))
	}
	return r.sum(terms)
}

func (r *rewriter) parts(l linear) (terms []eval.Ref) {
	for _, p := range l {
		if p.weight.Sign() == 0 {
			continue
		}
		x := r.one()
		if p.ref >= 0 {
			x = r.values[p.ref].out
		}
		if p.base != 0 {
			x = r.out.Apply(eval.Mul, x, r.logOfConstant(rational(p.base)))
		}
		terms = append(terms, r.times(p.weight, x))
	}
	return terms
}

func (r *rewriter) sum(terms []eval.Ref) eval.Ref {
	if len(terms) == 0 {
		return r.zeroTimes(r.out.Var(0))
	}
	total := terms[0]
	for _, term := range terms[1:] {
		total = r.out.Apply(eval.Add, total, term)
	}
	return total
}

func (r *rewriter) zeroTimes(x eval.Ref) eval.Ref { return r.out.Apply(eval.Mul, r.out.Const(0), x) }

// one returns 0·x + 1. A graph rounds a function of constants to a float64, but not a function of this.
func (r *rewriter) one() eval.Ref {
	return r.out.Apply(eval.Add, r.zeroTimes(r.out.Var(0)), r.out.Const(1))
}

func (r *rewriter) logOfConstant(x *big.Rat) eval.Ref {
	return r.out.Apply(eval.Log, r.times(x, r.one()))
}

// times adds weight·x to the output. A weight that is no float64 is a quotient of sums of them.
func (r *rewriter) times(weight *big.Rat, x eval.Ref) eval.Ref {
	nearest, exact := weight.Float64()
	switch {
	case exact && nearest == 1:
		return x
	case exact:
		return r.out.Apply(eval.Mul, r.out.Const(nearest), x)
	}
	// Dividing both by a power of 2 brings the denominator near 1.
	power := new(big.Int).Lsh(big.NewInt(1), uint(weight.Denom().BitLen()-1))
	numerator := r.timesDyadic(new(big.Rat).SetFrac(weight.Num(), power), x)
	if weight.Denom().Cmp(power) == 0 {
		return numerator
	}
	return r.out.Apply(eval.Div, numerator, r.timesDyadic(new(big.Rat).SetFrac(weight.Denom(), power), r.one()))
}

// timesDyadic adds weight·x for a weight whose denominator is a power of 2, 53 bits at a time.
func (r *rewriter) timesDyadic(weight *big.Rat, x eval.Ref) eval.Ref {
	var terms []eval.Ref
	for weight.Sign() != 0 {
		leading, _ := weight.Float64()
		if leading == 0 || math.IsInf(leading, 0) {
			r.outOfRange = true
			break
		}
		terms = append(terms, r.out.Apply(eval.Mul, r.out.Const(leading), x))
		weight.Sub(weight, rational(leading))
	}
	return r.sum(terms)
}
