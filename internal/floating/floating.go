// Package floating tells finite numbers from the rest, finds the largest of them, and clamps them.
package floating

import (
	"math"
	"slices"

	"approx/eval/simd"
)

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// IndexNotFinite returns the place of the first value that is not finite, or -1.
func IndexNotFinite(values []float64) int {
	return slices.IndexFunc(values, func(x float64) bool { return !Finite(x) })
}

// AllFinite reports whether every value is finite.
func AllFinite(values []float64) bool { return IndexNotFinite(values) < 0 }

// Largest returns the largest magnitude among values: NaN if any of them is, and 0 if there are none.
func Largest(values []float64) float64 { return simd.Reduce(values).MaxAbs }

// LargestFinite is Largest of the values that are finite.
func LargestFinite(values []float64) (top float64) {
	for _, x := range values {
		if Finite(x) {
			top = max(top, math.Abs(x))
		}
	}
	return top
}

// Clamp returns the number in [lo, hi] that is nearest to x. It is cheaper
// than min and max, which must order zeros and NaNs.
func Clamp(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}
