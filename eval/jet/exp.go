package jet

import "approx/eval/interval"

var (
	log2E  = interval.Interval{Lo: 0x1.71547652b82fep0, Hi: 0x1.71547652b82ffp0}
	log10E = interval.Interval{Lo: 0x1.bcb7b1526e50ep-2, Hi: 0x1.bcb7b1526e50fp-2}
)

// Exp sets dst to eᵃ.
func Exp(dst, a Series) {
	dst[0] = interval.Exp(a[0])
	integrate(dst, a, dst)
}

// Expm1 sets dst to eᵃ − 1.
func Expm1(dst, a Series) {
	Exp(dst, a)
	dst[0] = interval.Expm1(a[0])
}

// logarithm sets all but the constant term of dst to those of log(a), taking the
// constant term of a to be x. It solves a·y′ = a′.
func logarithm(dst, a Series, x interval.Interval) {
	if x.Lo <= 0 {
		dst[1:].unknown()
		return
	}
	rest, slope := a.trimmed()[1:], dst[1:]
	for k := range slope {
		slope[k] = term(rest, slope, k-1).Neg()
		if k < len(rest) {
			slope[k] = slope[k].Add(rest[k].Scale(float64(k + 1)))
		}
		slope[k] = slope[k].Div(x)
	}
	for k := 2; k < len(dst); k++ {
		dst[k] = over(dst[k], k)
	}
}

// Log sets dst to the natural logarithm of a.
func Log(dst, a Series) {
	dst[0] = interval.Log(a[0])
	logarithm(dst, a, a[0])
}

// Log1p sets dst to log(1 + a).
func Log1p(dst, a Series) {
	dst[0] = interval.Log1p(a[0])
	logarithm(dst, a, a[0].Shift(1))
}

// Log2 sets dst to the logarithm of a to base 2.
func Log2(dst, a Series) {
	dst[0] = interval.Log2(a[0])
	logarithm(dst, a, a[0])
	dst[1:].scale(log2E)
}

// Log10 sets dst to the logarithm of a to base 10.
func Log10(dst, a Series) {
	dst[0] = interval.Log10(a[0])
	logarithm(dst, a, a[0])
	dst[1:].scale(log10E)
}
