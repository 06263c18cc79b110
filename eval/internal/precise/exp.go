package precise

import (
	"math"

	"approx/internal/doubled"
	"approx/internal/fused"
)

// expLimit is an argument past which exp, and all that is built on it, has
// overflowed or underflowed for good.
const expLimit = 800

// reducedExp splits x into n·ln2/64 + r and returns n and expm1(r).
//
// Here |r| < 2⁻⁷·⁵. The FMA is exact, as its result is a multiple of 2⁻⁶⁰ or is x.
// The terms from r³ on are under 2⁻¹⁷·⁶|r| and carry at most 8u, and those past r⁸
// are under 2⁻⁷⁸|r|. The error is under 2⁻⁶⁷, or 2⁻⁷⁴ absolute.
func reducedExp(x pair) (n int, p pair) {
	if math.Abs(x.Hi) > expLimit {
		x = doubled.Of(math.Copysign(expLimit, x.Hi))
	}
	steps := nearestInteger(x.Hi * (64 / math.Ln2))
	r, rLo := doubled.TwoSum(fused.Exact(steps*(-1.0/64), ln2.Hi, x.Hi), x.Lo-float64(steps*(ln2.Lo/64)))
	square, squareLo := doubled.TwoProduct(r, r)
	high := cubic(r, 1.0/120, 1.0/720, 1.0/5040, 1.0/40320)
	tail := float64(r * square * (1.0/6 + (float64(r*(1.0/24)) + float64(square*high))))
	p = doubled.Join(r, float64(square*0.5))
	return int(steps), doubled.Join(p.Hi, (p.Lo+(rLo+float64(r*rLo)+float64(squareLo*0.5)))+tail)
}

// assembleExp returns 2^(n/64)·(1 + p) as m·2ᵏ.
func assembleExp(n int, p pair) (m pair, k int) {
	t := powersOfTwo[n&63]
	product, e := doubled.TwoProduct(t.Hi, p.Hi)
	m = doubled.Join(t.Hi, product)
	return doubled.Join(m.Hi, m.Lo+(e+t.Lo+float64(t.Hi*p.Lo)+float64(t.Lo*p.Hi))), n >> 6
}

// scaledExp returns exp(x) as m·2ᵏ, good to 2⁻⁷³, with m between 0.99 and 2.
func scaledExp(x pair) (m pair, k int) { return assembleExp(reducedExp(x)) }

// unscale returns m·2ᵏ for k < 1000. A value under 2⁻⁹⁰⁰ comes out near 2⁻⁹⁰⁰,
// which serves as well in a sum with 1.
func unscale(m pair, k int) pair { return m.Scale(twoTo(max(k, -900))) }

// expm1 is good to 2⁻⁶⁵ for x ≤ 100: where it subtracts, 2⁻⁷·⁶ or more is left.
func expm1(x float64) pair {
	n, p := reducedExp(doubled.Of(x))
	if n == 0 {
		return p
	}
	return unscale(assembleExp(n, p)).Plus(-1)
}

// Exp locates eˣ.
func Exp(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < 0x1p-54:
		return beside(1, x)
	}
	m, k := scaledExp(doubled.Of(x))
	return roundScaled(m, k, tolerance)
}

// Expm1 locates eˣ − 1.
func Expm1(x float64) Result {
	switch {
	case math.Abs(x) < 0x1p-54:
		return beside(x, math.Abs(x))
	case x < -40:
		return beside(-1, 1)
	case x <= 100:
		return round(expm1(x))
	}
	return Exp(x)
}

// Sigmoid locates 1/(1 + e⁻ˣ).
func Sigmoid(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < 0x1p-54:
		return beside(0.5, x)
	case x > 40:
		return beside(1, -1)
	}
	m, k := scaledExp(doubled.Of(x))
	return roundScaled(m.Div(unscale(m, k).Plus(1)), k, tolerance)
}

// Softplus locates log(1 + eˣ).
func Softplus(x float64) Result {
	switch {
	case x > math.MaxFloat64:
		return exact(x)
	case x > 50:
		return beside(x, 1)
	case x >= -50:
		return round(log1p(unscale(scaledExp(doubled.Of(x)))))
	}
	return Exp(x) // too large by under 2⁻⁷³
}
