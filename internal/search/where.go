package search

import (
	"context"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/measure"
)

// Mass returns the mass that the parts of m give to its region, before any rescaling.
func Mass(m *measure.Measure, s Settings) *Quantity {
	return &Quantity{search: newMass(m, s), length: m.Where.Len()}
}

// newMass integrates the constant 1, which has no jump, so the region's edge is exact.
func newMass(m *measure.Measure, s Settings) *norm {
	b := eval.NewBuilder(len(m.Domain))
	return sumOverParts(b.Program(b.Const(1)), true, m, s)
}

// sum encloses the sum of the parts, before any rescaling.
func (n *norm) sum() (sum interval.Interval, statistical bool) {
	for _, part := range n.parts {
		mean, drawn := part.enclosure()
		sum = sum.Add(mean)
		statistical = statistical || drawn
	}
	return sum, statistical
}

// rescaled divides a sum over the region by the region's mass.
func (n *norm) rescaled(sum interval.Interval) (_ interval.Interval, statistical bool) {
	mass, statistical := n.mass.sum()
	switch {
	case sum == interval.Point(0):
		return sum, false
	case !(mass.Lo > 0):
		return interval.Entire, false
	}
	return sum.Div(mass), statistical
}

// advanceWithMass works on whichever of the sum and the mass is less well known.
func (n *norm) advanceWithMass(ctx context.Context, t turn) (int64, error) {
	t.precision /= 2
	return loosestFirst([]*norm{n, n.mass},
		func(side *norm) float64 {
			sum, _ := side.sum()
			return min(relativeGap(Bounds{Lower: sum.Lo, Upper: sum.Hi}), 0.5) // a tie goes to the mass
		},
		func(side *norm) (int64, error) { return side.advanceParts(ctx, t) })
}
