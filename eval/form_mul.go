package eval

import (
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/jet"
	"approx/eval/simd"
)

// A product has two arguments. If they are the same node it is a square, and so not negative.
func init() {
	forms[FormMul] = form{
		value: func(g *Graph, n *Node, values []float64) float64 { return values[g.Arg(n, 0)] * values[g.Arg(n, 1)] },
		batch: binaryBatch(simd.Mul),
		fact:  productFact,
		model: func(m *Modeller, r Ref) taylor.Model {
			x, _ := m.arg(r, 0)
			y, _ := m.arg(r, 1)
			return m.Space.Mul(x, y)
		},
		isNonZero: func(g *Graph, n *Node, facts []Fact) bool {
			return facts[g.Arg(n, 0)].NonZero() && facts[g.Arg(n, 1)].NonZero()
		},
		exact: func(g *Graph, n *Node, values []wide.Number, _ []Fact) (wide.Number, bool) {
			return values[g.Arg(n, 0)].Mul(values[g.Arg(n, 1)]), true
		},
		jet: func(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
			jet.Mul(dst, all[g.Arg(n, 0)], all[g.Arg(n, 1)])
			return true
		},
		slope: func(d *differentiation) Ref {
			return d.plus(d.times(d.slope(0), d.value(1)), d.times(d.value(0), d.slope(1)))
		},
	}
}

func productFact(g *Graph, n *Node, facts []Fact) Fact {
	x, y := g.Arg(n, 0), g.Arg(n, 1)
	if x == y {
		return Fact{Interval: facts[x].Sqr()}
	}
	return Fact{Interval: facts[x].Mul(facts[y].Interval)}
}
