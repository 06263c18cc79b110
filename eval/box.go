package eval

import (
	"math"
	"slices"

	"approx/eval/interval"
)

// Box is a closed interval for each axis.
type Box []interval.Interval

// PointBox returns the box that holds x alone.
func PointBox(x []float64) Box {
	box := make(Box, len(x))
	for axis, v := range x {
		box[axis] = interval.Point(v)
	}
	return box
}

// Clone returns a copy of b.
func (b Box) Clone() Box { return slices.Clone(b) }

// Halves cuts b across the middle of an axis. The two share the face between them.
func (b Box) Halves(axis int) (lower, upper Box) {
	lower, upper = b.Clone(), b.Clone()
	lower[axis].Hi = b[axis].Mid()
	upper[axis].Lo = b[axis].Mid()
	return lower, upper
}

// Centre returns the middle of b.
func (b Box) Centre() []float64 {
	centre := make([]float64, len(b))
	for axis, side := range b {
		centre[axis] = side.Mid()
	}
	return centre
}

// Contains reports whether x lies in b.
func (b Box) Contains(x []float64) bool {
	for axis, side := range b {
		if !side.Contains(x[axis]) {
			return false
		}
	}
	return true
}

// Scattered returns point k, from 1, of a fixed sequence in b. It steps by irrational fractions of
// the sides, so it falls on no construction's knots.
func (b Box) Scattered(k int) []float64 {
	x := make([]float64, len(b))
	for axis, side := range b {
		step := math.Sqrt(float64(4*axis + 2)) // 4n + 2 is never a square
		_, t := math.Modf(float64(k) * step)
		x[axis] = min(max(float64((1-t)*side.Lo)+float64(t*side.Hi), side.Lo), side.Hi)
	}
	return x
}

// Diagonal returns the lowest corner, the highest corner and the centre.
func (b Box) Diagonal() [][]float64 {
	lowest, highest := make([]float64, len(b)), make([]float64, len(b))
	for axis, side := range b {
		lowest[axis], highest[axis] = side.Lo, side.Hi
	}
	return [][]float64{lowest, highest, b.Centre()}
}
