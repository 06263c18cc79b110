package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/interval"
	"approx/eval/simd"
)

// The three continuous switches have a kink where their first argument is 0. Each is a ReLU plus something linear.
func init() {
	forms[FormRelu] = form{
		value: func(g *Graph, n *Node, values []float64) float64 { return max(values[g.Arg(n, 0)], 0) },
		batch: unaryBatch(simd.Relu),
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			return Fact{Interval: facts[g.Arg(n, 0)].Max(interval.Point(0))}
		},
		model:         kinkModel(func(_ *Modeller, _ Ref, relu taylor.Model) taylor.Model { return relu }),
		isSwitch:      true,
		passesThrough: func(x *Fact) (k int, sign float64, ok bool) { return 0, 1, x.Lo >= 0 },
		slope:         func(d *differentiation) Ref { return d.bySide(d.slope(0), d.zero) },
	}

	forms[FormAbs] = form{
		value: func(g *Graph, n *Node, values []float64) float64 { return math.Abs(values[g.Arg(n, 0)]) },
		batch: unaryBatch(simd.Abs),
		fact:  func(g *Graph, n *Node, facts []Fact) Fact { return Fact{Interval: facts[g.Arg(n, 0)].Abs()} },
		model: kinkModel(func(m *Modeller, r Ref, relu taylor.Model) taylor.Model {
			x, _ := m.arg(r, 0)
			return m.combine(2, &relu, -1, x)
		}),
		isSwitch: true,
		passesThrough: func(x *Fact) (k int, sign float64, ok bool) {
			if x.Lo >= 0 {
				return 0, 1, true
			}
			return 0, -1, x.Hi <= 0
		},
		isNonZero: firstIsNonZero,
		slope:     func(d *differentiation) Ref { return d.bySide(d.slope(0), d.neg(d.slope(0))) },
	}

	// The arguments of the larger of a and b are a − b, a and b.
	forms[FormMax] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			return max(values[g.Arg(n, 1)], values[g.Arg(n, 2)])
		},
		batch: binaryBatch(simd.Max),
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			return Fact{Interval: facts[g.Arg(n, 1)].Max(facts[g.Arg(n, 2)].Interval)}
		},
		model: kinkModel(func(m *Modeller, r Ref, relu taylor.Model) taylor.Model {
			b, _ := m.arg(r, 2)
			return m.combine(1, &relu, 1, b)
		}),
		isSwitch: true,
		passesThrough: func(gap *Fact) (k int, sign float64, ok bool) {
			if gap.Lo >= 0 {
				return 1, 1, true
			}
			return 2, 1, gap.Hi <= 0
		},
		slope: func(d *differentiation) Ref { return d.bySide(d.slope(1), d.slope(2)) },
	}
}

// kinkModel models a switch through the ReLU of its first argument.
func kinkModel(fromRelu func(m *Modeller, r Ref, relu taylor.Model) taylor.Model) func(*Modeller, Ref) taylor.Model {
	return func(m *Modeller, r Ref) taylor.Model {
		x, span := m.arg(r, 0)
		if !(span.Lo < 0 && span.Hi > 0 && span.Hi-span.Lo <= math.MaxFloat64) {
			return m.unsettled(r)
		}
		return fromRelu(m, r, m.Space.Relu(x, span.Lo, span.Hi))
	}
}

// bySide chooses a slope by the sign of the first argument.
func (d *differentiation) bySide(above, below Ref) Ref {
	return d.plain(FormSelect, d.side(), above, below)
}

// ValueArgs leaves out an argument that only tells which way a switch goes.
func (g *Graph) ValueArgs(n *Node) []Ref {
	if n.Form == FormMax {
		return g.ArgsOf(n)[1:]
	}
	return g.ArgsOf(n)
}
