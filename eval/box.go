package eval

import (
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
