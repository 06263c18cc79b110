package special

import (
	"math"
	"sync"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Stirling's series is
//
//	log Γ(z) = (z − ½)·log z − z + ½·log 2π + Σ cᵢ/z²ⁱ⁻¹, with cᵢ = B₂ᵢ/(2i·(2i − 1)).
//
// By Binet's integral (DLMF 5.9.10_2), for z > 0 the terms from i on are ∫ θ(t)·B₂ᵢ/(2i)!·t²ⁱ⁻²·exp(−zt) dt over t > 0,
// with θ between 0 and 1. With θ = 1 that is term i, and so every derivative of the rest is smaller than that of term i.
// A small or negative x is first moved up to z = x + m, by Γ(x + 1) = x·Γ(x).

// stirlingFractions holds the cᵢ, as numerator and denominator.
var stirlingFractions = [...][2]float64{
	{1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156}, {-3617, 122400},
	{43867, 244188}, {-174611, 125400}, {77683, 5796}, {-236364091, 1506960}, {657931, 300},
}

var stirlingWeights = sync.OnceValue(func() (c [len(stirlingFractions)]wide.Number) {
	for i, fraction := range stirlingFractions {
		c[i] = wide.Of(fraction[0]).Div(wide.Of(fraction[1]))
	}
	return c
})

var halfLogTwoPi = sync.OnceValue(func() wide.Number { return wide.Pi.Add(wide.Pi).Log().Mul(wide.Of(0.5)) })

// The series is summed from these z on, where its last term is under 1e-23 and 1e-34.
const startForFloats, startForWide = 12, 32

// leastShifted is the least x that is moved up. Below it the product of the steps would near overflow.
const leastShifted = -100

func shiftsOf(x, start float64) int { return int(max(math.Ceil(start-x), 0)) }

// shiftedLogGamma returns log Γ(x + m) and the product p for which Γ(x) = Γ(x + m)/p.
func shiftedLogGamma(x wide.Number, start float64) (logGamma, product wide.Number) {
	m := shiftsOf(x.Hi, start)
	product = wide.Of(1)
	for j := m - 1; j >= 0; j-- { // a tiny x comes last, and so does not underflow
		product = product.Mul(x.Add(wide.Of(float64(j))))
	}
	z := x.Add(wide.Of(float64(m)))
	inverse := wide.Of(1).Div(z)
	square := inverse.Mul(inverse)
	c := stirlingWeights()
	sum := wide.Number{Err: c[len(c)-1].Mag()}
	for i := len(c) - 2; i >= 0; i-- {
		sum = sum.Mul(square).Add(c[i])
	}
	logarithm := z.Log()
	leading := z.Mul(logarithm.Sub(wide.Of(1))).Sub(logarithm.Mul(wide.Of(0.5)))
	return leading.Add(halfLogTwoPi()).Add(sum.Mul(inverse)), product
}

// number is an enclosure of either width.
type number[T any] interface {
	Add(T) T
	Sub(T) T
	Mul(T) T
	Div(T) T
	Neg() T
	Widen(radius float64) T
	Mag() float64
}

// arithmetic holds the rest of what logGammaSlopes needs of a kind of number.
type arithmetic[T any] struct {
	of  func(wide.Number) T
	log func(T) T
}

var (
	inIntervals = arithmetic[interval.Interval]{wide.Number.Interval, interval.Log}
	inWide      = arithmetic[wide.Number]{func(x wide.Number) wide.Number { return x }, wide.Number.Log}
)

// logGammaSlopes sets dst[k], for k ≥ 1, to Taylor coefficient k of log|Γ| at x. It takes m steps up, and x + m is positive.
//
// Coefficient k of −log|x + j| is (−1/(x + j))ᵏ/k. That of z⁻ᵖ follows from the one before, times −(p + k − 1)/(kz).
func logGammaSlopes[T number[T]](dst []T, x T, m int, in arithmetic[T]) {
	of := func(v float64) T { return in.of(wide.Of(v)) }
	clear(dst)
	if len(dst) < 2 {
		return
	}
	// Until the end, dst[k] is k times the coefficient.
	for j := range m {
		ratio := of(-1).Div(x.Add(of(float64(j))))
		power := ratio
		for k := 1; k < len(dst); k++ {
			dst[k] = dst[k].Add(power)
			power = power.Mul(ratio)
		}
	}
	z := x.Add(of(float64(m)))
	ratio := of(-1).Div(z)
	square := ratio.Mul(ratio)
	c := stirlingWeights()
	var terms [len(c)]T // k times coefficient k of cᵢ/z²ⁱ⁻¹
	power := square
	for i := range terms {
		terms[i] = in.of(c[i]).Mul(of(float64(-2*i - 1))).Mul(power)
		power = power.Mul(square)
	}
	leading := in.log(z) // k times coefficient k of z·log z − z
	power = ratio
	for k := 1; k < len(dst); k++ {
		step := ratio.Div(of(float64(k)))
		sum := of(0).Widen(terms[len(terms)-1].Mag())
		for i := len(terms) - 1; i >= 0; i-- {
			if i < len(terms)-1 {
				sum = sum.Add(terms[i])
			}
			terms[i] = terms[i].Mul(step).Mul(of(float64(2*i + 1 + k)))
		}
		dst[k] = dst[k].Add(sum.Add(power.Mul(of(0.5))).Add(leading)).Div(of(float64(k)))
		leading = power.Neg().Div(of(float64(k)))
		power = power.Mul(ratio)
	}
}

// LogGammaWide fills dst with the Taylor coefficients of log|Γ| at x, to about 30 digits.
func LogGammaWide(dst []wide.Number, x wide.Number) {
	if !(x.Hi > leastShifted) || !(x.Err < 1) {
		for k := range dst {
			dst[k] = wide.Unknown
		}
		return
	}
	logGammaSlopes(dst, x, shiftsOf(x.Hi, startForWide), inWide)
	dst[0] = logGammaAt(x, startForWide)
}

// GammaWide returns Γ(x) to about 30 digits.
func GammaWide(x wide.Number) wide.Number {
	if !(x.Hi > leastShifted) || !(x.Err < 1) {
		return wide.Unknown
	}
	return gammaAt(x, startForWide)
}

func logGammaAt(x wide.Number, start float64) wide.Number {
	if x.Is(1) || x.Is(2) {
		return wide.Of(0)
	}
	logGamma, product := shiftedLogGamma(x, start)
	if product.Hi < 0 {
		product = product.Neg()
	}
	return logGamma.Sub(product.Log())
}

func gammaAt(x wide.Number, start float64) wide.Number {
	const lastExact = 23 // 22! is a float
	if x.IsFloat() && x.Hi == math.Trunc(x.Hi) && 1 <= x.Hi && x.Hi <= lastExact {
		factorial := 1.0
		for k := 2.0; k < x.Hi; k++ {
			factorial *= k
		}
		return wide.Of(factorial)
	}
	logGamma, product := shiftedLogGamma(x, start)
	return logGamma.Exp().Div(product)
}
