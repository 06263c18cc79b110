package simd

import (
	"math"

	"approx/internal/fused"
)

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

// lessMultiple returns x - k*period for a whole k. Without a fused multiply-add it takes period in two parts, of 26 and
// 27 bits, whose products with a k below 2^26 are exact. So is the first difference, if it cancels much.
func lessMultiple(k, period, x float64) float64 {
	if fused.Roundings == 1 {
		return math.FMA(k, -period, x)
	}
	high := math.Float64frombits(math.Float64bits(period) &^ (1<<27 - 1))
	return x - float64(k*high) - float64(k*(period-high))
}
