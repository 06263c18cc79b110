package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
)

// A log-sum-exp is ln Σ exp(argument). Every rule takes out the largest argument first, so that nothing overflows.
func init() {
	forms[FormLogSumExp] = form{
		value:        logSumExpValue,
		batch:        logSumExpBatch,
		fact:         logSumExpFact,
		model:        logSumExpModel,
		jet:          logSumExpJet,
		slope:        logSumExpSlope,
		cost:         func(_ *Graph, n *Node) int { return 8 * int(n.Count) },
		needsScratch: func(*Node) bool { return true },
	}
}

func logSumExpValue(g *Graph, n *Node, values []float64) float64 {
	top := math.Inf(-1)
	for _, arg := range g.ArgsOf(n) {
		top = max(top, values[arg])
	}
	sum := 0.0
	for _, arg := range g.ArgsOf(n) {
		sum += elementary.Exp(values[arg] - top)
	}
	return top + elementary.Log(sum)
}

func logSumExpBatch(_ *Graph, _ *Node, b *Batch) {
	sum, top, term := b.result(), b.Register(b.Out[1]), b.Register(b.Out[2])
	copy(top, b.arg(0))
	for _, arg := range b.In[1:] {
		simd.Max(top, top, b.Register(arg))
	}
	clear(sum)
	for _, arg := range b.In {
		simd.Sub(term, b.Register(arg), top)
		simd.Exp(term, term)
		simd.Add(sum, sum, term)
	}
	simd.Log(sum, sum)
	simd.Add(sum, sum, top)
}

func logSumExpFact(g *Graph, n *Node, facts []Fact) Fact {
	args := g.ArgsOf(n)
	top := facts[args[0]].Interval
	for _, arg := range args {
		top = top.Max(facts[arg].Interval)
	}
	if !top.IsFinite() {
		return Fact{Interval: interval.Entire}
	}
	var sum interval.Interval
	for _, arg := range args {
		x := facts[arg]
		sum.Lo = interval.AddDown(sum.Lo, interval.Exp(interval.Point(max(-800, interval.AddDown(x.Lo, -top.Lo)))).Lo)
		sum.Hi = interval.AddUp(sum.Hi, interval.Exp(interval.Point(max(-800, interval.AddUp(x.Hi, -top.Hi)))).Hi)
	}
	return Fact{Interval: interval.Interval{
		Lo: interval.AddDown(top.Lo, interval.Log(interval.Point(sum.Lo)).Lo),
		Hi: interval.AddUp(top.Hi, interval.Log(interval.Point(sum.Hi)).Hi),
	}}
}

func logSumExpModel(m *Modeller, r Ref) taylor.Model {
	args := m.Graph.ArgsOf(&m.Graph.Nodes[r])
	largest := 0
	for k, arg := range args {
		if m.Models[arg].Centre.Hi > m.Models[args[largest]].Centre.Hi {
			largest = k
		}
	}
	top := args[largest]
	sum, total := m.Space.NewSum(wide.Of(1)), interval.Point(1)
	for k, arg := range args {
		if k == largest {
			continue
		}
		gap := m.combine(1, &m.Models[arg], -1, &m.Models[top])
		span := m.Space.Range(&gap, m.Shape).Intersect(m.Facts[arg].Sub(m.Facts[top].Interval))
		term := m.compose(operations[Exp].function, 0, &gap, span)
		size := interval.Exp(span)
		if !(term.Tail < size.Rad()) {
			term = taylor.Flat(size, m.Space.Culprit(&gap))
		}
		sum.Add(wide.Of(1), &term)
		total = total.Add(size)
	}
	inner := sum.Total()
	total = total.Intersect(m.Space.Range(&inner, m.Shape))
	logarithm := m.compose(operations[Log].function, 0, &inner, total)
	size := interval.Log(total)
	if !(logarithm.Tail < size.Rad()) {
		logarithm = taylor.Flat(size, m.Space.Culprit(&inner))
	}
	return m.combine(1, &logarithm, 1, &m.Models[top])
}

// logSumExpSlope is the mean of the arguments' slopes, weighted by their softmax.
func logSumExpSlope(d *differentiation) Ref {
	total := d.zero
	for k := range int(d.node.Count) {
		total = d.plus(total, d.times(d.function(Exp, d.sub(d.value(k), d.own)), d.slope(k)))
	}
	return total
}

func logSumExpJet(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
	top := math.Inf(-1)
	for _, arg := range g.ArgsOf(n) {
		top = max(top, all[arg][0].Mid())
	}
	sum, gap, term := make(jet.Series, len(dst)), make(jet.Series, len(dst)), make(jet.Series, len(dst))
	for _, arg := range g.ArgsOf(n) {
		copy(gap, all[arg])
		gap[0] = gap[0].Shift(-top)
		jet.Exp(term, gap)
		for k := range sum {
			sum[k] = sum[k].Add(term[k])
		}
	}
	jet.Log(dst, sum)
	dst[0] = dst[0].Shift(top)
	return true
}
