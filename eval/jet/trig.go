package jet

import "approx/eval/interval"

// oscillate sets dst to f∘a, where f″ = sign·f, from f and f′ on a[0].
func oscillate(dst, a Series, value, derivative interval.Interval, sign float64) {
	if a.isLinear() {
		dst[0] = value
		factor := one // a[1]ᵏ/k!, with the sign of derivative k
		for k := 1; k < len(dst); k++ {
			if a[1] != one {
				factor = factor.Mul(a[1])
			}
			factor = over(factor, k)
			if k%2 == 0 && sign < 0 {
				factor = factor.Neg()
			}
			value, derivative = derivative, value
			dst[k] = value.Mul(factor)
		}
		return
	}
	slope, outer := new(buffer).derivative(a), new(buffer).series(len(dst))
	dst[0], outer[0] = value, derivative
	for k := 1; k < len(dst); k++ {
		dst[k], outer[k] = chain(slope, outer, k), chain(slope, dst, k).Scale(sign)
	}
}

// Sin sets dst to the sine of a.
func Sin(dst, a Series) {
	sin, cos := interval.SinCos(a[0])
	oscillate(dst, a, sin, cos, -1)
}

// Cos sets dst to the cosine of a.
func Cos(dst, a Series) {
	sin, cos := interval.SinCos(a[0])
	oscillate(dst, a, cos, sin.Neg(), -1)
}

// Sinh sets dst to the hyperbolic sine of a.
func Sinh(dst, a Series) { oscillate(dst, a, interval.Sinh(a[0]), interval.Cosh(a[0]), 1) }

// Cosh sets dst to the hyperbolic cosine of a.
func Cosh(dst, a Series) { oscillate(dst, a, interval.Cosh(a[0]), interval.Sinh(a[0]), 1) }

// riccati sets dst to f∘a, where f′ = 1 + sign·f², from f and f′ on a[0]. Taking f′
// as given keeps tanh accurate in its tails, where 1 − f² cancels.
func riccati(dst, a Series, value, derivative interval.Interval, sign float64) {
	slope, outer := new(buffer).derivative(a), new(buffer).series(len(dst))
	dst[0], outer[0] = value, derivative
	for k := 1; k < len(dst); k++ {
		dst[k] = chain(slope, outer, k)
		if k+1 < len(dst) {
			outer[k] = squareTerm(dst, k).Scale(sign)
		}
	}
}

// Tan sets dst to the tangent of a.
func Tan(dst, a Series) {
	tan := interval.Tan(a[0])
	if !tan.IsFinite() {
		dst.unknown()
		return
	}
	riccati(dst, a, tan, tan.Sqr().Shift(1), 1)
}

// Asin sets dst to the arcsine of a.
func Asin(dst, a Series) {
	dst[0] = interval.Asin(a[0])
	arcsine(dst, a)
}

// Acos sets dst to the arccosine of a.
func Acos(dst, a Series) {
	dst[0] = interval.Acos(a[0])
	arcsine(dst, a)
	dst[1:].negate()
}

// arcsine sets all but the constant term of dst to those of asin(a).
func arcsine(dst, a Series) {
	if a[0].Mag() >= 1 {
		dst[1:].unknown()
		return
	}
	radicand, outer := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	Sqr(radicand, a)
	radicand.negate()
	size := a[0].Abs()
	radicand[0] = radicand[0].Shift(1).Intersect(one.Sub(size).Mul(one.Add(size))) // the product does not cancel
	outer[0] = interval.Sqrt(radicand[0]).Inv()
	continuePower(outer, radicand, interval.Point(-0.5), 1)
	integrate(dst, a, outer)
}

// Atan sets dst to the arctangent of a.
func Atan(dst, a Series) {
	dst[0] = interval.Atan(a[0])
	if a.isLinear() {
		// atan′ is the imaginary part of 1/(x − i).
		re, im := new(buffer).series(len(dst)), new(buffer).series(len(dst))
		polePowers(re, im, a, one)
		for k := 1; k < len(dst); k++ {
			dst[k] = over(im[k], k).Neg()
		}
		return
	}
	denominator, outer := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	Sqr(denominator, a)
	denominator[0] = denominator[0].Shift(1)
	Inv(outer, denominator)
	integrate(dst, a, outer)
}

// Asinh sets dst to the inverse hyperbolic sine of a.
//
// At a linear a, coefficient k of its slope (1 + x²)^(−1/2) is a Legendre polynomial, of an argument within ±1,
// over |x − i|ᵏ⁺¹. That caps the terms on a wide argument, and on one whose square overflows.
func Asinh(dst, a Series) {
	radicand, outer := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	Sqr(radicand, a)
	radicand[0] = radicand[0].Shift(1)
	outer[0] = interval.Sqrt(radicand[0]).Inv()
	continuePower(outer, radicand, interval.Point(-0.5), 1)
	if a.isLinear() {
		bound := nearness(a[0], one)
		ratio := interval.MulUp(bound, a[1].Mag())
		for k := range outer {
			outer[k] = limit(outer[k], bound)
			bound = interval.MulUp(bound, ratio)
		}
	}
	dst[0] = interval.Asinh(a[0])
	integrate(dst, a, outer)
}
