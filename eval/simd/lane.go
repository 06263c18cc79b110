package simd

import "math"

// The portable kernels do to one number what these vector instructions do to each lane.

func pick(test bool, yes, no float64) float64 {
	if test {
		return yes
	}
	return no
}

// lesser and greater return b if either argument is NaN.
func lesser(a, b float64) float64  { return pick(a < b, a, b) }
func greater(a, b float64) float64 { return pick(a > b, a, b) }

func and(a, b float64) float64 {
	return math.Float64frombits(math.Float64bits(a) & math.Float64bits(b))
}
func xor(a, b float64) float64 {
	return math.Float64frombits(math.Float64bits(a) ^ math.Float64bits(b))
}

func addBits(a, b float64) float64 {
	return math.Float64frombits(math.Float64bits(a) + math.Float64bits(b))
}

func shiftLeft(a float64, by uint) float64 { return math.Float64frombits(math.Float64bits(a) << by) }
func exponentField(a float64) float64      { return math.Float64frombits(math.Float64bits(a) >> 52) }
