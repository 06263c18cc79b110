package onnx

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/model"
)

// weight is a weight or a bias of a plain layer. The file's real number is within slack of near.
type weight struct{ near, slack float64 }

// link is a unit and the weight that it is read with.
type link struct {
	unit model.Unit
	weight
}

func (w weight) negated() weight { return weight{-w.near, w.slack} }

func (w weight) span() interval.Interval { return interval.Point(w.near).Widen(w.slack) }

// weightIn returns the weight whose real number lies in span.
func weightIn(span interval.Interval, near float64) weight {
	return weight{near, span.Sub(interval.Point(near)).Mag()}
}

// at returns an element of a constant, as nearly as a float64 can.
func (l *layering) at(a *array, i int) weight {
	n := l.numbersOf(a)
	if n.exact {
		return weight{near: n.at(i)}
	}
	l.isRounded = true
	return weightIn(l.enclosureOf(a, i), n.at(i))
}

// enclosureOf encloses an element of a constant, by the program that works it out.
func (l *layering) enclosureOf(a *array, i int) interval.Interval {
	node := l.constants.nodesOf(a)[i]
	if l.err != nil {
		return interval.Entire
	}
	b := l.constants.b
	for r := len(l.facts); r <= int(node); r++ {
		l.facts = append(l.facts, b.Deduce(&b.Nodes[r], l.facts, nil))
	}
	return l.facts[node].Interval
}

// calculate returns op of two weights, and notes if that rounds.
func (l *layering) calculate(op eval.Op, x, y weight) weight {
	near, exact := calculate(op, x.near, y.near)
	if exact && x.slack == 0 && y.slack == 0 {
		return weight{near: near}
	}
	l.isRounded = true
	return weightIn(enclose(op, x.span(), y.span()), near)
}

// kept returns the float that stands for w in the network, and notes how far off that may be.
func (l *layering) kept(w weight) float64 {
	if w.near == 0 && w.slack > 0 { // a network would drop it, and not count it among its parameters
		w = weightIn(w.span(), math.SmallestNonzeroFloat64)
	}
	l.slack = max(l.slack, w.slack)
	return w.near
}

// termsOf appends the terms of a unit, and adds up the weights of one that it reads more than once.
func (l *layering) termsOf(terms []model.Term, links []link) []model.Term {
	byUnit := func(a, b link) int { return int(a.unit - b.unit) }
	if !slices.IsSortedFunc(links, byUnit) {
		slices.SortStableFunc(links, byUnit)
	}
	merged := links[:0]
	for _, k := range links {
		last := len(merged) - 1
		if last >= 0 && merged[last].unit == k.unit {
			merged[last].weight = l.calculate(eval.Add, merged[last].weight, k.weight)
		} else {
			merged = append(merged, k)
		}
	}
	for _, k := range merged {
		l.hasZeroWeight = l.hasZeroWeight || k.near == 0
		terms = append(terms, model.Term{Unit: k.unit, Weight: l.kept(k.weight)})
	}
	return terms
}
