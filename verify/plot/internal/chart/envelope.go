package chart

import (
	"math"
	"slices"

	"approx/internal/floating"
)

// Columns is how many columns a curve is reduced to. Each is narrower than the thinnest line.
const Columns = 512

// Envelope reduces a curve, whose xs rise, to a few points that draw the same
// on those axes. It keeps the least and the greatest value in each column, so
// no spike, jump or oscillation is lost, and a gap wherever there is no value.
func Envelope(xs, ys []float64, x, y Axis) []Point {
	var points []Point
	for start, end := 0, 0; start < len(xs); start = end {
		column := int(x.Unit(xs[start]) * Columns)
		for end < len(xs) && int(x.Unit(xs[end])*Columns) == column && floating.Finite(ys[end]) == floating.Finite(ys[start]) {
			end++
		}
		for _, i := range landmarks(ys[start:end]) {
			points = append(points, Point{xs[start+i], ys[start+i]})
		}
	}
	return straighten(points, x, y)
}

// landmarks returns, in order, the places of a column's least and greatest
// value, and of both sides of a jump across it, which then stands upright.
func landmarks(ys []float64) []int {
	lowest, highest, steepest := 0, 0, 0
	step := func(i int) float64 { return math.Abs(ys[i] - ys[max(i-1, 0)]) }
	for i, y := range ys {
		if y < ys[lowest] {
			lowest = i
		} else if y > ys[highest] {
			highest = i
		}
		if step(i) > step(steepest) {
			steepest = i
		}
	}
	places := []int{lowest, highest}
	if step(steepest) > 0.9*(ys[highest]-ys[lowest]) {
		places = append(places, steepest-1, steepest)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// straighten drops the points that lie on the line between their neighbours.
// It extends each segment while its slope stays in the corridor that the skipped points allow.
func straighten(points []Point, x, y Axis) (kept []Point) {
	const tolerance = 3e-4 // of the panel's height
	least, most := math.Inf(-1), math.Inf(1)
	for i, p := range points {
		if i == 0 || i == len(points)-1 {
			kept = append(kept, p)
			continue
		}
		from, next := kept[len(kept)-1], points[i+1]
		run, rise := x.Unit(p.X)-x.Unit(from.X), y.Unit(p.Y)-y.Unit(from.Y)
		least, most = max(least, (rise-tolerance)/run), min(most, (rise+tolerance)/run)
		slope := (y.Unit(next.Y) - y.Unit(from.Y)) / (x.Unit(next.X) - x.Unit(from.X))
		straight := floating.Finite(slope) && least <= slope && slope <= most
		if !straight {
			kept = append(kept, p)
			least, most = math.Inf(-1), math.Inf(1)
		}
	}
	return kept
}
