package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/interval"
	"approx/eval/jet"
)

// A function node applies its Op, a smooth function, to its argument. Its Index is the order of a derivative.
func init() {
	forms[FormFunction] = form{
		value: functionValue,
		batch: func(_ *Graph, n *Node, b *Batch) { n.ApplyToEach(b.result(), b.arg(0)) },
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			return FunctionFact(n, g.clampedIfRounding(g.Arg(n, 0), facts, &n.Smooth().Domain))
		},
		model:       functionModel,
		mayHavePole: func(n *Node) bool { return n.Smooth().Domain.OpenBelow || n.Smooth().Domain.polesAreFloats },
		cost:        func(_ *Graph, n *Node) int { return 6 + n.Op.record().work/250 },
		isNonZero: func(g *Graph, n *Node, facts []Fact) bool {
			switch n.Op {
			case Exp, Sigmoid, Softplus, Sech, Erfc:
				return n.Index == 0
			}
			return n.Op == Sqrt && n.Index == 0 && facts[g.Arg(n, 0)].Positive()
		},
		jet:   functionJet,
		slope: functionSlope,
	}
}

func functionValue(g *Graph, n *Node, values []float64) float64 {
	x := values[g.Arg(n, 0)]
	if n.Index > 0 {
		return derivativeValue(n, x)
	}
	return unlessPole(n.Smooth().value(x), n.Smooth().Domain.hasPoleAt(x))
}

// ApplyToEach sets dst to the values of the function node n at the arguments x.
func (n *Node) ApplyToEach(dst, x []float64) {
	if n.Index == 0 {
		n.Smooth().Batch(dst, x)
		return
	}
	for i := range dst {
		dst[i] = derivativeValue(n, x[i])
	}
}

// derivativeValue is the middle of an enclosure, since a derivative has no kernel of its own.
func derivativeValue(n *Node, x float64) float64 {
	if x*0 != 0 {
		return math.NaN()
	}
	f := FunctionFact(n, Fact{Interval: interval.Point(x)})
	if !f.Sure() {
		return math.NaN()
	}
	return f.Mid()
}

func functionModel(m *Modeller, r Ref) taylor.Model {
	n := &m.Graph.Nodes[r]
	x, span := m.arg(r, 0)
	model := m.compose(n.Smooth(), int(n.Index), x, span.Interval)
	m.Space.Work += int64(n.Op.record().work)
	const farOut = 8
	if n.Index > 0 || span.Mag() < farOut {
		return model
	}
	// Far out these two functions follow a line, which no Taylor polynomial does over a wide span.
	slope := math.Copysign(1, span.Mid())
	var gap interval.Interval // the function less slope·x
	switch {
	case n.Op == Softplus && slope > 0:
		gap = interval.Softplus(span.Neg())
	case n.Op == LogCosh:
		gap = interval.Softplus(span.Scale(-2 * slope)).Sub(interval.Log(interval.Point(2)))
	default:
		return model
	}
	if model.Tail < gap.Rad() {
		return model
	}
	rest := taylor.Flat(gap, m.Space.Culprit(x))
	return m.combine(slope, x, 1, &rest)
}

// FunctionFact encloses the function node n, of an argument x.
func FunctionFact(n *Node, x Fact) Fact {
	f := n.Smooth()
	defined := f.Domain.Covers(x.Interval)
	if defined == Doubtful && (f.Domain.OpenBelow && x.Lo == f.Domain.Lo && x.AboveLo || f.Domain.hasPolesAtOpenEndsOnly(x)) {
		defined = Defined
	}
	if defined == Undefined {
		return nowhere
	}
	if n.Index == 0 {
		return Fact{Interval: f.enclose(x.Interval), Definedness: defined}
	}
	series := make(jet.Series, 2*n.Index+3)
	f.expand(series[:1], x.Interval, int(n.Index), series[1:])
	if !series[0].IsFinite() {
		// Elsewhere than at these points the derivative has only overflowed.
		if x.IsPoint() && (x.Lo == f.Domain.Lo || x.Lo == f.Domain.Hi || n.Op == Cbrt && x.Lo == 0) {
			return nowhere
		}
		defined = Doubtful
	}
	return Fact{Interval: series[0], Definedness: defined}
}

func functionJet(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
	f, inner := n.Smooth(), all[g.Arg(n, 0)]
	switch {
	case n.Index > 0:
		composeJet(dst, f, int(n.Index), inner)
	case f.Domain.Covers(inner[0]) == Defined:
		f.series(dst, inner)
	default:
		return false
	}
	return true
}

// composeJet applies the derivative of f of that order to a series.
func composeJet(dst jet.Series, f *Function, order int, inner jet.Series) {
	outer := make(jet.Series, len(dst))
	f.expand(outer, inner[0], order, make(jet.Series, 2*(len(dst)+order)))
	jet.Compose(dst, outer, inner)
}
