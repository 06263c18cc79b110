package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
)

// A quotient is its first argument over its second, and is undefined where that is 0.
func init() {
	forms[FormDiv] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			x, y := values[g.Arg(n, 0)], values[g.Arg(n, 1)]
			return unlessPole(x/y, Div.HasPoleAt(x, y))
		},
		batch:       binaryBatch(simd.Div),
		fact:        quotientFact,
		model:       quotientModel,
		mayHavePole: func(*Node) bool { return true },
		cost:        costs(6),
		isNonZero:   firstIsNonZero,
		exact: func(g *Graph, n *Node, values []wide.Number, _ []Fact) (wide.Number, bool) {
			return values[g.Arg(n, 0)].Div(values[g.Arg(n, 1)]), true
		},
		jet: func(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
			jet.Div(dst, all[g.Arg(n, 0)], all[g.Arg(n, 1)])
			return true
		},
		slope: quotientSlope,
	}
}

func quotientFact(g *Graph, n *Node, facts []Fact) Fact {
	x, y := &facts[g.Arg(n, 0)], &facts[g.Arg(n, 1)]
	switch {
	case y.NonZero() && x.NonZero() && !x.IsFinite():
		inverse := g.ratio(g.Arg(n, 1), g.Arg(n, 0), facts, maxRatioDepth)
		return Fact{Interval: x.Div(y.Interval).Intersect(inverse.Inv())}
	case y.NonZero():
		return Fact{Interval: x.Div(y.Interval)}
	case y.IsPoint():
		return nowhere
	}
	return Fact{Interval: x.Div(y.Interval), Definedness: Doubtful}
}

// A quotient of unbounded parts is looked into this deep, through sums of up to that many terms.
const maxRatioDepth, maxRatioTerms = 3, 4

// ratio encloses r/z for a z that is not 0, by dividing z out of r where it can. So (z² + 1)/z is known to be large where z has overflowed.
func (g *Graph) ratio(r, z Ref, facts []Fact, depth int) interval.Interval {
	n := &g.Nodes[r]
	args := g.ArgsOf(n)
	plain := facts[r].Div(facts[z].Interval)
	switch {
	case r == z:
		return interval.Point(1)
	case depth == 0:
	case n.Form == FormAbs && args[0] == z:
		return interval.Point(Truth(facts[z].Positive()) - Truth(facts[z].Negative()))
	case n.Form == FormMul:
		first := g.ratio(args[0], z, facts, depth-1).Mul(facts[args[1]].Interval)
		second := g.ratio(args[1], z, facts, depth-1).Mul(facts[args[0]].Interval)
		return plain.Intersect(first).Intersect(second)
	case n.Form == FormAffine && n.Count <= maxRatioTerms:
		sum := n.Bias.Interval().Div(facts[z].Interval)
		for k, arg := range args {
			sum = sum.Add(g.Weight(n, k).Interval().Mul(g.ratio(arg, z, facts, depth-1)))
		}
		return plain.Intersect(sum)
	}
	return plain
}

var reciprocal = Function{series: jet.Inv, Domain: everywhere}

func quotientModel(m *Modeller, r Ref) taylor.Model {
	x, _ := m.arg(r, 0)
	y, span := m.arg(r, 1)
	if y.IsFlat() && x.IsFlat() && x.Tail+y.Tail == 0 {
		return taylor.Constant(x.Centre.Div(y.Centre))
	}
	inverse := m.reciprocalOf(y, span.Interval)
	if !inverse.IsFinite() {
		inverse = taylor.Flat(span.Inv(), m.Space.Culprit(y))
	}
	return m.Space.Mul(x, &inverse)
}

// reciprocalOf models 1/y. Its series has powers of 1/y, which leave float64 long before y does, so
// a y that is far from 1 is first scaled by a power of two: 1/y = c·(1/(c·y)).
func (m *Modeller) reciprocalOf(y *taylor.Model, span interval.Interval) taylor.Model {
	const modest, widest = 32, 1000
	_, exponent := math.Frexp(y.Centre.Hi)
	if -modest <= exponent && exponent <= modest {
		return m.compose(&reciprocal, 0, y, span)
	}
	c := math.Ldexp(1, -min(max(exponent, -widest), widest))
	scaled := m.Line(Line{Slope: wide.Of(c)}, y)
	inverse := m.compose(&reciprocal, 0, &scaled, span.Scale(c))
	if !inverse.IsFinite() {
		return inverse
	}
	return m.Line(Line{Slope: wide.Of(c)}, &inverse)
}

func quotientSlope(d *differentiation) Ref {
	if d.slope(1) == d.zero {
		return d.div(d.slope(0), d.value(1))
	}
	numerator := d.sub(d.times(d.slope(0), d.value(1)), d.times(d.value(0), d.slope(1)))
	return d.div(numerator, d.mul(d.value(1), d.value(1)))
}
