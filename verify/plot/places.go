package plot

import (
	"math/rand/v2"
	"slices"

	"approx/eval/interval"
	"approx/verify/plot/internal/chart"
)

// scattered returns n rising places on side, one at random in each of n equal
// cells. A regular grid could fall on just the zeros of an oscillation.
func scattered(side chart.Range, n int) []float64 {
	random, axis := rand.New(rand.NewPCG(1, 1)), chart.Axis{Range: side}
	places := make([]float64, n)
	for i := range places {
		places[i] = axis.Value((float64(i) + random.Float64()) / float64(n))
	}
	return places
}

// closingPlaces is the most places with which curvePlaces closes in on the worst point.
const closingPlaces = 64

// curvePlaces returns where to evaluate curves, in order: at n places all over side, on both
// sides of their kinks and jumps, and ever closer around the worst point.
func curvePlaces(side interval.Interval, worst float64, n int, curves ...*surface) []float64 {
	const mostBreaks = 4096
	places := append(scattered(chart.Span(side.Lo, side.Hi), n), worst)
	// Stepping off a jump avoids the floats whose side of it rounding leaves open.
	step := max(side.Rad()*0x1p-40, side.Mag()*0x1p-49)
	around := func(x, distance float64) { places = append(places, x-distance, x+distance) }
	for distance := side.Rad() / chart.Columns; distance > step; distance /= 2 {
		around(worst, distance)
	}
	for _, end := range []float64{side.Lo, side.Hi} {
		around(end, step)
		if !slices.ContainsFunc(curves, func(c *surface) bool { return c != nil && c.original.MayJump() }) {
			places = append(places, end)
		}
	}
	for _, c := range curves {
		if c == nil {
			continue
		}
		// Some of the breaks would draw one part of the curve unlike the rest.
		breaks, complete := c.short.Breaks(side.Lo, side.Hi, min(mostBreaks, n/2))
		if complete {
			for _, x := range breaks {
				around(x, step)
			}
		}
	}
	places = slices.DeleteFunc(places, func(x float64) bool { return !side.Contains(x) })
	slices.Sort(places)
	return slices.Compact(places)
}
