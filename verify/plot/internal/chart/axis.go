package chart

import (
	"math"

	"approx/internal/floating"
)

// Range is the hull of the finite values added to it. The zero Range is empty.
type Range struct {
	Lo, Hi float64
	filled bool
}

// Span returns the Range of those values that are finite.
func Span(values ...float64) Range { return Range{}.With(values...) }

// With returns r widened to hold those values that are finite.
func (r Range) With(values ...float64) Range {
	for _, x := range values {
		switch {
		case !floating.Finite(x):
		case !r.filled:
			r = Range{x, x, true}
		case x < r.Lo:
			r.Lo = x
		case x > r.Hi:
			r.Hi = x
		}
	}
	return r
}

// Magnitude returns the largest absolute value in r.
func (r Range) Magnitude() float64 { return max(-r.Lo, r.Hi, 0) }

// radius is half the width, which cannot overflow.
func (r Range) radius() float64 { return r.Hi/2 - r.Lo/2 }

func (r Range) widen(by float64) Range {
	return Span(max(r.Lo-by, -math.MaxFloat64), min(r.Hi+by, math.MaxFloat64))
}

// Axis maps a range of values, never empty, to one side of a panel.
type Axis struct {
	Range
	Label string
	Whole bool // ticks fall on whole numbers
	log   bool
}

// Linear returns an axis over r. If r is a point, or only rounding wide, the axis is centred on it.
func Linear(label string, r Range) Axis {
	const narrowest, tiniest = 0x1p-48, 1e-300
	size := r.Magnitude()
	if size == 0 {
		r = r.widen(1)
	} else if r.radius() < max(narrowest*size, tiniest) {
		r = r.widen(max(size/10, tiniest))
	}
	return Axis{Range: r, Label: label}
}

// Log returns a logarithmic axis over r, which must be positive.
func Log(label string, r Range) Axis {
	const leastRatio = 3 // leaves room for two labelled ticks
	factor := math.Sqrt(leastRatio * (r.Lo / r.Hi))
	if factor > 1 {
		r = r.With(min(r.Hi*factor, math.MaxFloat64))
		r = r.With(max(r.Hi/leastRatio, math.SmallestNonzeroFloat64))
	}
	return Axis{Range: r, Label: label, log: true}
}

// Padded returns the axis with a little room at both ends.
func (a Axis) Padded() Axis {
	const room = 0.05
	if !a.log {
		a.Range = a.widen(2 * room * a.radius())
		return a
	}
	factor := math.Exp(room * (math.Log(a.Hi) - math.Log(a.Lo)))
	a.Range = a.With(max(a.Lo/factor, math.SmallestNonzeroFloat64), a.Hi*factor)
	return a
}

// Unit returns the place of x, which is 0 and 1 at the ends of the axis.
func (a Axis) Unit(x float64) float64 {
	if a.log {
		return (math.Log(x) - math.Log(a.Lo)) / (math.Log(a.Hi) - math.Log(a.Lo))
	}
	return (x/2 - a.Lo/2) / a.radius()
}

// Value is the inverse of Unit.
func (a Axis) Value(unit float64) float64 {
	if a.log {
		return math.Exp((1-unit)*math.Log(a.Lo) + unit*math.Log(a.Hi))
	}
	half := unit * a.radius()
	return min(a.Lo+half+half, a.Hi)
}

func clamp(unit float64) float64 { return min(max(unit, 0), 1) }
