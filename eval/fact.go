package eval

import (
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Definedness says whether a value exists, and is finite, at the points in question.
type Definedness uint8

// From best to worst.
const (
	Defined   Definedness = iota // at all of them
	Doubtful                     // perhaps not at some
	Undefined                    // at none
)

// Fact is what is known of a node on a region: its range where it is defined.
type Fact struct {
	interval.Interval
	Definedness Definedness
	// The value never equals that end. A level's side depends on it.
	AboveLo, BelowHi bool
}

var nowhere = Fact{Interval: interval.Entire, Definedness: Undefined}

// Sure reports whether dropping the node can hide no NaN or overflow.
func (f *Fact) Sure() bool { return f.Definedness == Defined && f.IsFinite() }

func (f *Fact) Negative() bool { return f.Hi < 0 || (f.Hi == 0 && f.BelowHi) }
func (f *Fact) Positive() bool { return f.Lo > 0 || (f.Lo == 0 && f.AboveLo) }

func (f *Fact) NonZero() bool { return f.Negative() || f.Positive() }

// MayEqual is true of a NaN too, of which nothing is known.
func (f *Fact) MayEqual(v float64) bool {
	return !(v < f.Lo || v > f.Hi || v == f.Lo && f.AboveLo || v == f.Hi && f.BelowHi)
}

// Exclude0 records that the value is not 0, although underflow may have put an end there.
func (f *Fact) Exclude0() { f.AboveLo, f.BelowHi = f.AboveLo || f.Lo == 0, f.BelowHi || f.Hi == 0 }

func (f *Fact) Narrow(span interval.Interval) {
	span = f.Intersect(span)
	*f = Fact{span, f.Definedness, f.AboveLo && span.Lo == f.Lo, f.BelowHi && span.Hi == f.Hi}
}

// Range encloses p on box by plain interval arithmetic.
func (p *Program) Range(box Box) (interval.Interval, Definedness) {
	result := p.Facts(box)[p.Result()]
	return result.Interval, result.Definedness
}

func (p *Program) Facts(box Box) []Fact {
	facts := make([]Fact, len(p.Nodes))
	for i := range p.Nodes {
		facts[i] = p.Deduce(&p.Nodes[i], facts, box)
	}
	return facts
}

// Deduce is interval arithmetic for one node, given the facts of those before it.
func (g *Graph) Deduce(n *Node, facts []Fact, box Box) Fact {
	rules := &forms[n.Form]
	switch {
	case n.Form == FormVar:
		return Fact{Interval: box[n.Index]}
	case rules.isLazy:
		return rules.fact(g, n, facts)
	}
	inherited := Defined
	for _, arg := range g.ArgsOf(n) {
		inherited = max(inherited, facts[arg].Definedness)
	}
	if inherited == Undefined {
		return nowhere
	}
	f := rules.fact(g, n, facts)
	f.Definedness = max(f.Definedness, inherited)
	if f.Lo < f.Hi {
		aboveLo, belowHi := g.openEnds(n, f.Interval, facts)
		f.AboveLo, f.BelowHi = f.AboveLo || aboveLo, f.BelowHi || belowHi
	}
	if (f.Lo == 0) != (f.Hi == 0) && rules.isNonZero != nil && rules.isNonZero(g, n, facts) {
		f.Exclude0()
	}
	return f
}

func firstIsNonZero(g *Graph, n *Node, facts []Fact) bool { return facts[g.Arg(n, 0)].NonZero() }

// Raise records that the value is at least bound, or above it if strict.
func (f *Fact) Raise(bound wide.Number, strict bool) {
	lo := bound.Interval().Lo
	strict = strict || (bound.Err == 0 && bound.Lo != 0)
	if lo > f.Lo || (lo == f.Lo && strict) {
		f.Lo, f.AboveLo = min(lo, f.Hi), strict
	}
}

// Lower records that the value is at most bound, or below it if strict.
func (f *Fact) Lower(bound wide.Number, strict bool) {
	hi := bound.Interval().Hi
	strict = strict || (!bound.IsFloat() && bound.Below(hi))
	if hi < f.Hi || (hi == f.Hi && strict) {
		f.Hi, f.BelowHi = max(hi, f.Lo), strict
	}
}
