package eval

import (
	"math"

	"approx/eval/interval"
	"approx/eval/jet"
)

// Definedness says whether a value exists, and is finite, at the points in question.
type Definedness uint8

// From best to worst.
const (
	Defined   Definedness = iota // at all of them
	Doubtful                     // perhaps not at some
	Undefined                    // at none
)

// fact is what is known of a node on a region: its range where it is defined.
type fact struct {
	interval.Interval
	defined Definedness
	// The value never equals that end. A level's side depends on it.
	aboveLo, belowHi bool
}

var (
	unitRange = interval.Interval{Hi: 1}
	nowhere   = fact{Interval: interval.Entire, defined: Undefined}
)

// sure reports whether dropping the node can hide no NaN or overflow.
func (f *fact) sure() bool { return f.defined == Defined && f.IsFinite() }

func (f *fact) negative() bool { return f.Hi < 0 || (f.Hi == 0 && f.belowHi) }
func (f *fact) positive() bool { return f.Lo > 0 || (f.Lo == 0 && f.aboveLo) }

func (f *fact) nonZero() bool { return f.negative() || f.positive() }

// mayEqual is true of a NaN too, of which nothing is known.
func (f *fact) mayEqual(v float64) bool {
	return !(v < f.Lo || v > f.Hi || v == f.Lo && f.aboveLo || v == f.Hi && f.belowHi)
}

// exclude0 records that the value is not 0, although underflow may have put an end there.
func (f *fact) exclude0() { f.aboveLo, f.belowHi = f.aboveLo || f.Lo == 0, f.belowHi || f.Hi == 0 }

func (f *fact) narrow(span interval.Interval) {
	span = f.Intersect(span)
	*f = fact{span, f.defined, f.aboveLo && span.Lo == f.Lo, f.belowHi && span.Hi == f.Hi}
}

// Range encloses p on box by plain interval arithmetic.
func (p *Program) Range(box Box) (interval.Interval, Definedness) {
	result := p.facts(box)[p.result()]
	return result.Interval, result.defined
}

func (p *Program) facts(box Box) []fact {
	facts := make([]fact, len(p.nodes))
	for i := range p.nodes {
		facts[i] = p.deduce(&p.nodes[i], facts, box)
	}
	return facts
}

// deduce is interval arithmetic for one node, given the facts of those before it.
func (g *graph) deduce(n *node, facts []fact, box Box) fact {
	args := g.argsOf(n)
	switch n.form {
	case formVar:
		return fact{Interval: box[n.index]}
	case formSelect:
		return selected(&facts[args[0]], &facts[args[1]], &facts[args[2]])
	}
	inherited := Defined
	for _, arg := range args {
		inherited = max(inherited, facts[arg].defined)
	}
	if inherited == Undefined {
		return nowhere
	}
	f := g.deduceOwn(n, args, facts)
	if f.defined = max(f.defined, inherited); (f.Lo == 0) != (f.Hi == 0) && g.keepsNonZero(n, facts) {
		f.exclude0()
	}
	return f
}

// keepsNonZero reports whether n is a product, or the like, of arguments that are not 0.
func (g *graph) keepsNonZero(n *node, facts []fact) bool {
	args := g.argsOf(n)
	switch n.form {
	case formMul:
		return facts[args[0]].nonZero() && facts[args[1]].nonZero()
	case formAbs, formPow, formDiv:
		return facts[args[0]].nonZero()
	case formAffine:
		return n.bias.Is(0) && g.termsShareASign(n, facts)
	case formFunction:
		return n.op == Sqrt && n.index == 0 && facts[args[0]].positive()
	}
	return false
}

// termsShareASign reports whether the terms of a sum cannot cancel, and one of them is not 0.
func (g *graph) termsShareASign(n *node, facts []fact) bool {
	var above, below, nonZero bool
	for k, arg := range g.argsOf(n) {
		w, x := g.weight(n, k).Interval(), &facts[arg]
		above = above || w.Hi > 0 && x.Hi > 0 || w.Lo < 0 && x.Lo < 0
		below = below || w.Hi > 0 && x.Lo < 0 || w.Lo < 0 && x.Hi > 0
		nonZero = nonZero || x.nonZero() && w.Mig() > 0
	}
	return nonZero && above != below
}

func (g *graph) deduceOwn(n *node, args []Ref, facts []fact) fact {
	if n.form == formAffine {
		return g.affineFact(n, args, facts)
	}
	x := &facts[args[0]]
	var span interval.Interval
	switch n.form {
	case formMul:
		if span = x.Sqr(); args[0] != args[1] {
			span = x.Mul(facts[args[1]].Interval)
		}
		if !span.IsFinite() {
			span = span.Intersect(g.powerTimesLog(args[0], args[1], facts)).Intersect(g.powerTimesLog(args[1], args[0], facts))
		}
	case formDiv:
		return quotientFact(x, &facts[args[1]])
	case formPow:
		return powerFact(g.onEdge(args[0], facts, &nonNegative), x, facts[args[1]].Interval)
	case formFunction:
		return functionFact(n, g.onEdge(args[0], facts, &n.smooth().domain))
	case formChebyshev:
		span = g.chebyshevRange(n, facts)
	case formLogSumExp:
		span = logSumExpRange(args, facts)
	case formRelu:
		span = x.Max(interval.Point(0))
	case formAbs:
		span = x.Abs()
	case formMax:
		span = facts[args[1]].Max(facts[args[2]].Interval)
	case formStep:
		span = interval.Interval{Lo: truth(x.Lo >= 0), Hi: truth(!x.negative())}
	case formSide:
		span = interval.Interval{Lo: truth(x.Lo >= 0), Hi: truth(x.Lo >= 0 || x.Hi > 0)}
	case formFloor:
		if span = (interval.Interval{Lo: math.Floor(x.Lo), Hi: math.Floor(x.Hi)}); x.belowHi && span.Hi == x.Hi {
			span.Hi = max(span.Lo, interval.AddUp(span.Hi, -1))
		}
	case formTable:
		span = g.tables[n.index].enclose(x)
	}
	return fact{Interval: span}
}

func (g *graph) affineFact(n *node, args []Ref, facts []fact) fact {
	if len(args) == 0 && n.bias.Err == 0 && !n.bias.IsFinite() {
		return nowhere
	}
	sum := n.bias.Interval()
	for k, arg := range args {
		if w := g.weight(n, k); w.Is(1) {
			sum = sum.Add(facts[arg].Interval)
		} else if w.IsFloat() && w.IsFinite() {
			sum = sum.Add(facts[arg].Scale(w.Hi))
		} else {
			sum = sum.Add(facts[arg].Mul(w.Interval()))
		}
	}
	return fact{Interval: sum}
}

func selected(condition, yes, no *fact) fact {
	var f fact
	switch {
	case condition.Lo > 0:
		f = *yes
	case condition.Hi < 1:
		f = *no
	case yes.defined == Undefined:
		f = fact{Interval: no.Interval, defined: max(no.defined, Doubtful)}
	case no.defined == Undefined:
		f = fact{Interval: yes.Interval, defined: Doubtful}
	default:
		f = fact{Interval: yes.Hull(no.Interval), defined: max(yes.defined, no.defined)}
	}
	f.defined = max(f.defined, condition.defined)
	return f
}

func quotientFact(x, y *fact) fact {
	switch {
	case y.nonZero():
		return fact{Interval: x.Div(y.Interval)}
	case y.IsPoint():
		return nowhere
	}
	return fact{Interval: x.Div(y.Interval), defined: Doubtful}
}

// powerFact takes the base both as it is and with the benefit of the doubt at 0.
func powerFact(onEdge fact, base *fact, exponent interval.Interval) fact {
	whole := exponent.IsPoint() && exponent.Lo == math.Trunc(exponent.Lo)
	if !whole {
		base = &onEdge
	}
	f := fact{Interval: interval.Pow(base.Interval, exponent)}
	switch {
	case base.positive() || (exponent.Lo >= 0 && (whole || base.Lo >= 0)) || (whole && base.negative()):
	case base.Mag() == 0 && exponent.Hi < 0, base.Hi < 0 && math.Ceil(exponent.Lo) > exponent.Hi:
		return nowhere
	case base.Lo < 0 && !exponent.IsPoint():
		f = fact{Interval: interval.Entire, defined: Doubtful}
	default:
		f.defined = Doubtful
	}
	return f
}

func functionFact(n *node, x fact) fact {
	f := n.smooth()
	defined := f.domain.covers(x.Interval)
	if defined == Doubtful && f.domain.openBelow && x.Lo == f.domain.Lo && x.aboveLo {
		defined = Defined
	}
	if defined == Undefined {
		return nowhere
	}
	if n.index == 0 {
		return fact{Interval: f.enclose(x.Interval), defined: defined}
	}
	scratch := make(jet.Series, 2*n.index+3)
	derivative := scratch[:1]
	if f.expand(derivative, x.Interval, int(n.index), scratch[1:]); !derivative[0].IsFinite() {
		if x.IsPoint() {
			return nowhere
		}
		defined = Doubtful
	}
	return fact{Interval: derivative[0], defined: defined}
}

// onEdge returns the fact of arg, moved onto d's edge if it passes that edge by no more than
// the rounding of its own sum.
func (g *graph) onEdge(arg Ref, facts []fact, d *domain) fact {
	x := facts[arg]
	excess := max(d.Lo-x.Lo, x.Hi-d.Hi)
	if d.openBelow || !(excess > 0) {
		return x
	}
	size := truth(d.Lo != 0)
	if n := &g.nodes[arg]; n.form == formAffine {
		size = math.Abs(n.bias.Hi)
		for k, term := range g.argsOf(n) {
			size += float64(math.Abs(g.weight(n, k).Hi) * facts[term].Mig())
		}
	}
	if excess > 0x1p-51*size {
		return x
	}
	return fact{Interval: d.clamp(x.Interval), defined: x.defined}
}

func (d *domain) clamp(x interval.Interval) interval.Interval {
	return x.Max(interval.Point(max(d.Lo, -math.MaxFloat64))).Min(interval.Interval{Lo: min(d.Hi, math.MaxFloat64), Hi: d.Hi})
}

func logSumExpRange(args []Ref, facts []fact) interval.Interval {
	top := facts[args[0]].Interval
	for _, arg := range args {
		top = top.Max(facts[arg].Interval)
	}
	if !top.IsFinite() {
		return interval.Entire
	}
	var sum interval.Interval
	for _, arg := range args {
		x := facts[arg]
		sum.Lo = interval.AddDown(sum.Lo, interval.Exp(interval.Point(max(-800, interval.AddDown(x.Lo, -top.Lo)))).Lo)
		sum.Hi = interval.AddUp(sum.Hi, interval.Exp(interval.Point(max(-800, interval.AddUp(x.Hi, -top.Hi)))).Hi)
	}
	return interval.Interval{
		Lo: interval.AddDown(top.Lo, interval.Log(interval.Point(sum.Lo)).Lo),
		Hi: interval.AddUp(top.Hi, interval.Log(interval.Point(sum.Hi)).Hi),
	}
}
