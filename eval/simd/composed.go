package simd

import (
	"math"

	"approx/eval/elementary"
)

// These functions have no kernel of their own.

// Erfc sets dst to 1 − erf(a), one number at a time.
func Erfc(dst, a []float64) {
	for i := range dst {
		dst[i] = elementary.Erfc(a[i])
	}
}

// LogCosh sets dst to log(cosh(a)). That is log1p(2·sinh²(a/2)) up to |a| = 40, and rises by 1 for each 1 from there on.
func LogCosh(dst, a []float64) {
	const straightFrom = 40
	var buffer [256]float64
	for from := 0; from < len(dst); from += len(buffer) {
		curved := buffer[:min(len(buffer), len(dst)-from)]
		x := a[from:][:len(curved)]
		for i := range curved {
			curved[i] = min(max(x[i], -x[i]), straightFrom) / 2
		}
		Sinh(curved, curved)
		Mul(curved, curved, curved)
		Add(curved, curved, curved)
		Log1p(curved, curved)
		for i := range curved {
			dst[from+i] = curved[i] + max(x[i]-straightFrom, -x[i]-straightFrom, 0)
		}
	}
}

// Asinh sets dst to the inverse hyperbolic sine of a, which is log1p(a + a²/(1 + √(1 + a²))) for a ≥ 0.
func Asinh(dst, a []float64) {
	const largest = 0x1p500 // whose square is finite
	var buffer [256]float64
	for from := 0; from < len(dst); from += len(buffer) {
		sizes := buffer[:min(len(buffer), len(dst)-from)]
		x := a[from:][:len(sizes)]
		for i, v := range x {
			square := float64(v * v)
			sizes[i] = math.Abs(v) + square/(1+math.Sqrt(1+square))
		}
		Log1p(sizes, sizes)
		for i, v := range x {
			if math.Abs(v) > largest {
				sizes[i] = elementary.Asinh(v)
			}
			dst[from+i] = math.Copysign(sizes[i], v)
		}
	}
}
