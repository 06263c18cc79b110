package eval

import (
	"math"

	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
	"approx/internal/doubled"
)

// An affine node is its bias plus each argument times its weight. A constant has no arguments.
func init() {
	forms[FormAffine] = form{
		value:     affineValue,
		batch:     affineBatch,
		fact:      affineFact,
		model:     affineModel,
		isNonZero: termsShareASign,
		exact:     affineExact,
		jet:       affineJet,
		slope:     affineSlope,
	}
}

func affineValue(g *Graph, n *Node, values []float64) float64 {
	sum, lost := n.Bias.Hi, n.Bias.Lo
	for k, arg := range g.ArgsOf(n) {
		w := g.Weight(n, k)
		product, productRest := doubled.TwoProduct(w.Hi, values[arg])
		var sumRest float64
		sum, sumRest = doubled.TwoSum(sum, product)
		lost += sumRest + productRest + float64(w.Lo*values[arg])
	}
	if math.IsInf(sum, 0) {
		return sum
	}
	return sum + lost
}

func affineBatch(g *Graph, n *Node, b *Batch) {
	if n.Count == 0 {
		simd.Fill(b.result(), n.Bias.Hi)
		return
	}
	simd.Affine(b.result(), n.Bias.Hi, g.WeightsOf(n), b.In, b.Memory)
}

func affineFact(g *Graph, n *Node, facts []Fact) Fact {
	if n.Count == 0 && n.Bias.Err == 0 && !n.Bias.IsFinite() {
		return nowhere
	}
	sum := n.Bias.Interval()
	for k, arg := range g.ArgsOf(n) {
		w := g.Weight(n, k)
		switch {
		case w.Is(1):
			sum = sum.Add(facts[arg].Interval)
		case w.IsFloat() && w.IsFinite():
			sum = sum.Add(facts[arg].Scale(w.Hi))
		default:
			sum = sum.Add(facts[arg].Mul(w.Interval()))
		}
	}
	return Fact{Interval: sum}
}

func affineModel(m *Modeller, r Ref) taylor.Model {
	n := &m.Graph.Nodes[r]
	sum := m.Space.NewSum(n.Bias)
	for k, arg := range m.Graph.ArgsOf(n) {
		sum.Add(m.Graph.Weight(n, k), &m.Models[arg])
	}
	return sum.Total()
}

// termsShareASign reports whether the terms of a sum without a bias cannot cancel, and one of them is not 0.
func termsShareASign(g *Graph, n *Node, facts []Fact) bool {
	if !n.Bias.Is(0) {
		return false
	}
	var above, below, nonZero bool
	for k, arg := range g.ArgsOf(n) {
		w, x := g.Weight(n, k).Interval(), &facts[arg]
		above = above || w.Hi > 0 && x.Hi > 0 || w.Lo < 0 && x.Lo < 0
		below = below || w.Hi > 0 && x.Lo < 0 || w.Lo < 0 && x.Hi > 0
		nonZero = nonZero || x.NonZero() && w.Mig() > 0
	}
	return nonZero && above != below
}

func affineExact(g *Graph, n *Node, values []wide.Number, _ []Fact) (wide.Number, bool) {
	sum := n.Bias
	for k, arg := range g.ArgsOf(n) {
		sum = sum.Add(g.Weight(n, k).Mul(values[arg]))
	}
	return sum, true
}

func affineJet(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool {
	dst[0] = n.Bias.Interval()
	for k, arg := range g.ArgsOf(n) {
		weight := g.Weight(n, k).Interval()
		for j, c := range all[arg] {
			if c.IsFinite() {
				dst[j] = dst[j].Add(c.Mul(weight))
			} else {
				dst[j] = interval.Entire
			}
		}
	}
	return true
}

func affineSlope(d *differentiation) Ref {
	for k := range int(d.node.Count) {
		if d.slope(k) != d.zero {
			d.Push(d.slope(k), d.source.Weight(d.node, k))
		}
	}
	return d.AddAffine(wide.Number{})
}
