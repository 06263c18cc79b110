package eval

import (
	"slices"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// A table node looks its argument up in the graph's table of that Index.
func init() {
	forms[FormTable] = form{
		value: func(g *Graph, n *Node, values []float64) float64 {
			t, x := g.Tables[n.Index], values[g.Arg(n, 0)]
			return t.Line(t.Piece(x)).At(x).Hi
		},
		batch: func(g *Graph, n *Node, b *Batch) { g.Tables[n.Index].Vector().Eval(b.result(), b.arg(0)) },
		fact: func(g *Graph, n *Node, facts []Fact) Fact {
			return Fact{Interval: g.Tables[n.Index].enclose(&facts[g.Arg(n, 0)])}
		},
		model:    tableModel,
		isSwitch: true,
		mayJump:  func(g *Graph, n *Node) bool { return g.Tables[n.Index].Jumps },
		cost:     costs(8),
		slope:    tableSlope,
		exact: func(g *Graph, n *Node, values []wide.Number, facts []Fact) (wide.Number, bool) {
			t, x := g.Tables[n.Index], g.Arg(n, 0)
			first, last := t.Pieces(&facts[x])
			return t.Line(first).Slope.Mul(values[x]).Add(t.Line(first).Intercept), first == last
		},
	}
}

func tableSlope(d *differentiation) Ref {
	t := d.source.Tables[d.node.Index]
	if !slices.ContainsFunc(t.Lines, func(l Line) bool { return !l.Slope.Is(0) }) {
		return d.zero
	}
	slopes := &Table{Breaks: t.Breaks, Starts: t.Starts, Lines: make([]Line, t.Len()), Jumps: true}
	for k, l := range t.Lines {
		slopes.Lines[k].Intercept = l.Slope
	}
	return d.times(d.AddTable(slopes, d.value(0)), d.slope(0))
}

// maxChordPieces is the most pieces of a table that are measured against its chord.
const maxChordPieces = 64

func tableModel(m *Modeller, r Ref) taylor.Model {
	t := m.Graph.Tables[m.Graph.Nodes[r].Index]
	x, span := m.arg(r, 0)
	first, last := t.Pieces(span)
	if first == last {
		return m.Line(t.Line(first), x)
	}
	if t.Jumps || last-first >= maxChordPieces || !span.IsFinite() {
		return m.unsettled(r)
	}
	m.Space.Work += int64(30 * (last - first + 1))
	return m.alongChord(t, x, span)
}

// alongChord models a table of x, which lies in span, as its chord and the most that it strays from it.
func (m *Modeller) alongChord(t *Table, x *taylor.Model, span *Fact) taylor.Model {
	first, last := t.Pieces(span)
	chord := Line{Slope: wide.Of((t.Line(last).At(span.Hi).Hi - t.Line(first).At(span.Lo).Hi) / (span.Hi - span.Lo))}
	var stray interval.Interval
	for k := first; k <= last; k++ {
		rest := Line{t.Line(k).Slope.Sub(chord.Slope), t.Line(k).Intercept}
		own := rest.Over(t.Reach(span.Interval, k, first, last))
		if k > first {
			own = own.Hull(stray)
		}
		stray = own
	}
	chord.Intercept = wide.Of(stray.Mid())
	model := m.Line(chord, x)
	if stray.Rad() > model.Tail {
		model.Blame = m.kinkIn(x)
	}
	model.Tail = interval.AddUp(model.Tail, stray.Rad())
	return model
}
