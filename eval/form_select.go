package eval

import (
	"approx/eval/internal/taylor"
	"approx/eval/simd"
)

// A selection's arguments are a condition that is 0 or 1, the value for 1 and the value for 0. Only the chosen one counts.
func init() {
	forms[FormSelect] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			return choose(values[g.Arg(n, 0)], values[g.Arg(n, 1)], values[g.Arg(n, 2)])
		},
		batch:  func(_ *Graph, _ *Node, b *Batch) { simd.Select(b.result(), b.arg(0), b.arg(1), b.arg(2)) },
		fact:   selectionFact,
		model:  selectionModel,
		isLazy: true,
		passesThrough: func(condition *Fact) (k int, sign float64, ok bool) {
			if condition.Lo > 0 {
				return 1, 1, true
			}
			return 2, 1, condition.Hi < 1
		},
		slope: func(d *differentiation) Ref { return d.plain(FormSelect, d.value(0), d.slope(1), d.slope(2)) },
	}
}

func selectionFact(g *Graph, n *Node, facts []Fact) Fact {
	condition, yes, no := &facts[g.Arg(n, 0)], &facts[g.Arg(n, 1)], &facts[g.Arg(n, 2)]
	var f Fact
	switch {
	case condition.Lo > 0:
		f = *yes
	case condition.Hi < 1:
		f = *no
	case yes.Definedness == Undefined:
		f = Fact{Interval: no.Interval, Definedness: max(no.Definedness, Doubtful)}
	case no.Definedness == Undefined:
		f = Fact{Interval: yes.Interval, Definedness: Doubtful}
	default:
		f = Fact{Interval: yes.Hull(no.Interval), Definedness: max(yes.Definedness, no.Definedness)}
	}
	f.Definedness = max(f.Definedness, condition.Definedness)
	return f
}

// selectionModel is no + condition·(yes − no), which is tight where the branches meet.
func selectionModel(m *Modeller, r Ref) taylor.Model {
	condition, _ := m.arg(r, 0)
	yes, yesFact := m.arg(r, 1)
	no, noFact := m.arg(r, 2)
	if !yesFact.Sure() || !noFact.Sure() {
		return m.unsettled(r)
	}
	gap := m.combine(1, yes, -1, no)
	gap = m.Space.Mul(condition, &gap)
	return m.combine(1, &gap, 1, no)
}
