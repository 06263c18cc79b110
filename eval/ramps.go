package eval

import (
	"iter"

	"approx/eval/internal/wide"
)

// Ramps returns level + Σ weight·f(x − knot) as one table, where f is Relu or Step. There are count ramps, at least one,
// and their knots must not fall. It reports false if the sums overflow.
//
// The table's lines carry their rounding as an error, so its enclosures hold the sum's values. But nothing else can be
// read from it: the code that counts pieces, finds bands or takes derivatives looks for each kink as a node.
func (b *Builder) Ramps(f Op, x Ref, level float64, count int, ramps iter.Seq2[float64, float64]) (Ref, bool) {
	t := NewTable(Line{Intercept: wide.Of(level)}, count)
	t.Jumps = f == Step
	t.ramps = count
	for knot, weight := range ramps {
		own := Line{Intercept: wide.Of(weight)}
		if f == Relu {
			own = Line{Slope: wide.Of(weight), Intercept: wide.Of(weight).Mul(wide.Of(-knot))}
		}
		t.PieceFrom(knot).Add(own, 1)
	}
	last := t.Line(t.Len() - 1) // it has any overflow of those before it
	if !last.Slope.IsFinite() || !last.Intercept.IsFinite() {
		return 0, false
	}
	return b.AddTable(t, x), true
}

// lenOfRamps returns the length that g's tables of ramps would have as a sum and a function for each.
func (g *Graph) lenOfRamps() (length int) {
	const nodes, args = 2, 3
	for _, t := range g.Tables {
		length += (nodes + args) * t.ramps
	}
	return length
}
