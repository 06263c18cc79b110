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

// rank numbers the floats in order, with both zeros at 0.
func rank(x float64) int64 {
	if x < 0 {
		return -int64(math.Float64bits(-x))
	}
	return int64(math.Float64bits(math.Abs(x)))
}

func unrank(r int64) float64 {
	if r < 0 {
		return -math.Float64frombits(uint64(-r))
	}
	return math.Float64frombits(uint64(r))
}

// steps counts the gaps between the floats of side.
func steps(side interval.Interval) uint64 { return uint64(rank(side.Hi) - rank(side.Lo)) }

// firstFloat returns the first float of side at which holds is true, or the float after side.
// holds must stay true from there on. A good guess makes the search a few steps long.
func firstFloat(side interval.Interval, guess float64, holds func(float64) bool) float64 {
	no, yes := rank(side.Lo)-1, rank(side.Hi)+1
	probe, stride := rank(guess), int64(1)
	for uint64(yes-no) > 1 {
		if probe <= no || probe >= yes || stride > 16 {
			probe = no + int64(uint64(yes-no)/2)
		}
		if holds(unrank(probe)) {
			yes, probe = probe, probe-stride
		} else {
			no, probe = probe, probe+stride
		}
		stride = min(2*stride, 32)
	}
	return unrank(yes)
}
