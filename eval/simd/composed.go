package simd

import "approx/eval/elementary"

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
