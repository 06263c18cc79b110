package jet

import (
	"math"

	"approx/eval/interval"
)

var (
	twoOverSqrtPi = interval.Interval{Lo: 0x1.20dd750429b6dp0, Hi: 0x1.20dd750429b6ep0}
	invSqrtTwoPi  = interval.Interval{Lo: 0x1.9884533d43650p-2, Hi: 0x1.9884533d43651p-2}
	invSqrtTwo    = interval.Interval{Lo: 0x1.6a09e667f3bccp-1, Hi: 0x1.6a09e667f3bcdp-1}
	half          = interval.Interval{Lo: 0.5, Hi: 0.5}
)

// Tanh sets dst to the hyperbolic tangent of a.
func Tanh(dst, a Series) {
	riccati(dst, a, interval.Tanh(a[0]), interval.Sech(a[0]).Sqr(), -1)
	tanhPoles.narrow(dst, a)
}

// Sech sets dst to 1/cosh(a).
func Sech(dst, a Series) {
	tanh, outer := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	Tanh(tanh, a)
	slope := new(buffer).derivative(a)
	dst[0] = interval.Sech(a[0])
	for k := 1; k < len(dst); k++ {
		outer[k-1] = term(dst, tanh, k-1).Neg()
		dst[k] = chain(slope, outer, k)
	}
	sechPoles.narrow(dst, a)
}

// Sigmoid sets dst to 1/(1 + e⁻ᵃ), which is (1 + tanh(a/2))/2.
func Sigmoid(dst, a Series) {
	halved := new(buffer).series(len(dst))
	copy(halved, a)
	halved.trimmed().scale(half)
	Tanh(dst, halved)
	dst[0] = interval.Sigmoid(a[0])
	dst[1:].scale(half)
}

// Softplus sets dst to log(1 + eᵃ).
func Softplus(dst, a Series) {
	outer := new(buffer).series(len(dst))
	Sigmoid(outer, a)
	dst[0] = interval.Softplus(a[0])
	integrate(dst, a, outer)
}

// gaussian sets dst to height·exp(−rate·a²).
func gaussian(dst, a Series, height interval.Interval, rate float64) {
	exponent := new(buffer).series(len(dst))
	Sqr(exponent, a)
	exponent.trimmed().scale(interval.Point(-rate))
	dst[0] = interval.Exp(exponent[0]).Mul(height)
	integrate(dst, exponent, dst)
	if !a.isLinear() {
		return
	}
	// Cramér's inequality, |Hₖ(x)| ≤ √(2ᵏk!)·exp(x²/2), caps the terms on a wide argument.
	bound := interval.Sqrt(dst[0].Mul(height)).Hi
	for k := 1; k < len(dst); k++ {
		ratio := interval.Up(math.Sqrt(interval.DivUp(2*rate, float64(k))))
		bound = interval.MulUp(bound, interval.MulUp(ratio, a[1].Mag()))
		dst[k] = limit(dst[k], bound)
	}
}

// Erf sets dst to the error function of a.
func Erf(dst, a Series) {
	dst[0] = interval.Erf(a[0])
	integrateGaussian(dst, a, twoOverSqrtPi)
}

// Erfc sets dst to 1 − erf(a).
func Erfc(dst, a Series) {
	dst[0] = interval.Erfc(a[0])
	integrateGaussian(dst, a, twoOverSqrtPi.Neg())
}

// LogCosh sets dst to log(cosh(a)).
func LogCosh(dst, a Series) {
	outer := new(buffer).series(len(dst))
	Tanh(outer, a)
	dst[0] = interval.LogCosh(a[0])
	integrate(dst, a, outer)
}

func integrateGaussian(dst, a Series, height interval.Interval) {
	outer := new(buffer).series(len(dst))
	gaussian(outer, a, height, 1)
	integrate(dst, a, outer)
}

// Gelu sets dst to a·Φ(a), where Φ is the normal distribution function. It uses
// x·Φ = ∫Φ − Φ′, in which no large x multiplies a small term.
func Gelu(dst, a Series) {
	density, distribution := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	gaussian(density, a, invSqrtTwoPi, 0.5)
	distribution[0] = interval.Erfc(a[0].Mul(invSqrtTwo).Neg()).Mul(half)
	integrate(distribution, a, density)
	dst[0] = interval.Gelu(a[0])
	integrate(dst, a, distribution)
	Sub(dst[1:], dst[1:], density[1:])
}
