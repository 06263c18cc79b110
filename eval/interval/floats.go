package interval

import "math"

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

// Gaps counts the gaps between the floats of x.
func (x Interval) Gaps() uint64 { return uint64(rank(x.Hi) - rank(x.Lo)) }

// FirstFloat returns the first float of x at which holds is true, or the float after x.
// holds must stay true from there on. A good guess makes the search a few steps long.
func (x Interval) FirstFloat(guess float64, holds func(float64) bool) float64 {
	no, yes := rank(x.Lo)-1, rank(x.Hi)+1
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

// MiddleFloat returns the float that halves the floats of x.
func (x Interval) MiddleFloat() float64 { return unrank(rank(x.Lo) + int64(x.Gaps()/2)) }
