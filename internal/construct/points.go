package construct

import (
	"iter"
	"math"

	"approx/eval/interval"
	"approx/internal/doubled"
)

// fraction returns the float nearest to the point i/n of the way along side. It is the number
// that a user would write: 3/10 of [0, 1] is 0.3, and n/n is the end.
func fraction(side interval.Interval, i, n int) float64 {
	// Scaling by a power of two is exact, and keeps the products from overflowing.
	_, exponent := math.Frexp(float64(n))
	scaled := func(k int) doubled.Number { return doubled.Of(math.Ldexp(float64(k), -exponent)) }
	return doubled.Of(side.Lo).Mul(scaled(n - i)).Add(doubled.Of(side.Hi).Mul(scaled(i))).Div(scaled(n)).Hi
}

// evenKnots returns the ends of that many equal cells.
func evenKnots(side interval.Interval, cells int) []float64 {
	knots := make([]float64, cells+1)
	for i := range knots {
		knots[i] = fraction(side, i, cells)
	}
	knots[0], knots[cells] = side.Lo, side.Hi
	return knots
}

// middles returns the middles of that many equal cells.
func middles(side interval.Interval, cells int) []float64 {
	points := make([]float64, cells)
	for i := range points {
		points[i] = fraction(side, 2*i+1, 2*cells)
	}
	return points
}

// rising reports whether each point is above the one before.
func rising(points []float64) bool {
	for i := 1; i < len(points); i++ {
		if !(points[i] > points[i-1]) {
			return false
		}
	}
	return true
}

// evenPoints spreads that many points over a side, ends included. A single one is its middle.
func evenPoints(side interval.Interval, count int) []float64 {
	if count == 1 {
		return middles(side, 1)
	}
	return evenKnots(side, count-1)
}

// gridPoints yields the number of each point of a product of coordinates, and its index on
// every axis. The last axis varies fastest, and the slice is reused.
func gridPoints[T any](coordinates [][]T) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		index := make([]int, len(coordinates))
		for point := 0; yield(point, index); point++ {
			axis := len(index) - 1
			for ; axis >= 0 && index[axis] == len(coordinates[axis])-1; axis-- {
				index[axis] = 0
			}
			if axis < 0 {
				return
			}
			index[axis]++
		}
	}
}

// gridColumns lists a product of coordinates as a column for each axis, in the order of gridPoints.
func gridColumns(coordinates [][]float64) [][]float64 {
	if len(coordinates) == 1 {
		return coordinates
	}
	columns := make([][]float64, len(coordinates))
	for _, index := range gridPoints(coordinates) {
		for axis, i := range index {
			columns[axis] = append(columns[axis], coordinates[axis][i])
		}
	}
	return columns
}
