package model

import (
	"maps"
	"math"
	"slices"

	"approx/eval/interval"
)

// constantUnit stands for the 1 that a bias multiplies.
const constantUnit Unit = -1

// MaxWeight encloses the largest magnitude of the weights and biases, once hidden layers of identity units
// are multiplied out: those could otherwise make any weight out of small ones. If that takes too long, it has no upper end.
func (n *Network) MaxWeight() interval.Interval {
	const mostProducts, mostKept = 1 << 27, 1 << 23
	var largest interval.Interval
	products, kept := 0, 0
	expanded := map[Unit][]wideTerm{} // each hidden identity unit, in terms of units that are not
	for l := 1; l <= n.Depth(); l++ {
		passesOn := l < n.Depth() && n.Activation(l).leavesAlone()
		for k := range n.Width(l) {
			u := n.First(l) + Unit(k)
			row, work := n.expandedRow(u, expanded)
			products += work
			if passesOn {
				expanded[u] = row
				kept += len(row)
			} else {
				for _, t := range row {
					largest = largest.Max(t.weight.Abs())
				}
			}
			if products > mostProducts || kept > mostKept {
				return interval.Interval{Lo: largest.Lo, Hi: math.Inf(1)}
			}
		}
	}
	return largest
}

// around encloses the real number that a weight or a bias stands for.
func (n *Network) around(weight float64) interval.Interval {
	return interval.Point(weight).Widen(n.slack)
}

// wideTerm is a Term whose weight need not be a float.
type wideTerm struct {
	unit   Unit
	weight interval.Interval
}

// expandedRow returns a unit's bias and terms, with the expanded units replaced, and how many products that took.
func (n *Network) expandedRow(u Unit, expanded map[Unit][]wideTerm) (row []wideTerm, products int) {
	row = []wideTerm{{constantUnit, n.around(n.bias[u])}}
	sums := map[Unit]interval.Interval{}
	for t := range n.Terms(u) {
		if expanded[t.Unit] == nil {
			row = append(row, wideTerm{t.Unit, n.around(t.Weight)})
		}
		for _, inner := range expanded[t.Unit] {
			sums[inner.unit] = sums[inner.unit].Add(inner.weight.Mul(n.around(t.Weight)))
		}
		products += len(expanded[t.Unit])
	}
	if products == 0 {
		return row, 0
	}
	for _, t := range row {
		sums[t.unit] = sums[t.unit].Add(t.weight)
	}
	row = row[:0]
	for _, unit := range slices.Sorted(maps.Keys(sums)) {
		row = append(row, wideTerm{unit, sums[unit]})
	}
	return row, products
}

// leavesAlone is IsIdentity, but also for the formula z.
func (a Activation) leavesAlone() bool {
	return a.IsIdentity() || a.Formula != nil && a.Formula.Equal(Identity.Program())
}
