package chart

import "math"

// Columns is how many columns a curve is reduced to. Each is narrower than the thinnest line.
const Columns = 480

// Envelope reduces a curve, whose xs rise, to a few points that draw the same
// on those axes. It keeps the least and the greatest value in each column, so
// no spike, jump or oscillation is lost, and a gap wherever there is no value.
func Envelope(xs, ys []float64, x, y Axis) []Point {
	var points []Point
	for start, end := 0, 0; start < len(xs); start = end {
		column, lowest, highest := int(x.Unit(xs[start])*Columns), start, start
		for ; end < len(xs) && int(x.Unit(xs[end])*Columns) == column && finite(ys[end]) == finite(ys[start]); end++ {
			if ys[end] < ys[lowest] {
				lowest = end
			} else if ys[end] > ys[highest] {
				highest = end
			}
		}
		first, second := min(lowest, highest), max(lowest, highest)
		if points = append(points, Point{xs[first], ys[first]}); second != first {
			points = append(points, Point{xs[second], ys[second]})
		}
	}
	return straighten(points, x, y)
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
		if straight := finite(slope) && least <= slope && slope <= most; !straight {
			kept = append(kept, p)
			least, most = math.Inf(-1), math.Inf(1)
		}
	}
	return kept
}
