package eval

import "approx/eval/interval"

// powerTimesLog encloses factor·logarithm if that is c·rᵖ·log(r) for a positive p and an r under 1.
// Intervals cannot: r = x² + y² underflows to 0 where it is positive. For anything else it is unbounded.
func (g *Graph) powerTimesLog(factor, logarithm Ref, facts []Fact) interval.Interval {
	n := &g.Nodes[logarithm]
	if n.Form != FormFunction || n.Op != Log || n.Index != 0 {
		return interval.Entire
	}
	r := g.Args[n.First]
	scale, power, ok := g.powerOf(factor, r, MaxFactorDepth)
	if top := facts[r].Hi; ok && top > 0 && top <= 1 {
		// −rᵠ·log(r) is at most 1/(e·q). With q = p/2, the other half of the power is left.
		size := interval.Pow(interval.Point(top), power.Scale(0.5)).Div(power)
		return scale.Mul(interval.Interval{Lo: -size.Hi})
	}
	return interval.Entire
}

// MaxFactorDepth is how deep a product is searched for its factors.
const MaxFactorDepth = 4

// powerOf reports whether f is scale·r^power for a positive power.
func (g *Graph) powerOf(f, r Ref, depth int) (scale, power interval.Interval, ok bool) {
	if ratio, level, ok := g.Relate(f, r); ok && level.Is(0) {
		return interval.Point(ratio), interval.Point(1), true
	}
	n := &g.Nodes[f]
	args := g.ArgsOf(n)
	if depth == 0 || len(args) == 0 {
		return scale, power, false
	}
	scale, power, ok = g.powerOf(args[0], r, depth-1)
	switch {
	case n.Form == FormAffine && n.Count == 1 && n.Bias.Is(0):
		return scale.Mul(g.Weight(n, 0).Interval()), power, ok
	case n.Form == FormMul:
		otherScale, otherPower, otherOK := g.powerOf(args[1], r, depth-1)
		return scale.Mul(otherScale), power.Add(otherPower), ok && otherOK
	}
	return scale, power, false
}
