package precise

import (
	"math"

	"approx/internal/doubled"
)

const (
	// From saturated on, erfc is less than half a step of the floats under 1.
	saturated = 6
	// Past vanished, erfc has underflowed for good.
	vanished = 28
	// A factor that may be subnormal is first multiplied by 2^lift.
	lift = 200
)

// erfcxNear returns g(x) = exp(x²)·erfc(x) for 0 ≤ x ≤ 6, good to 2⁻⁶⁹.
//
// It sums the Taylor series at the nearest c = j/8, whose terms in h = x − c follow
// from g′ = 2xg − 2/√π. Term k is at most |h|ᵏ·g(c)/Γ(k/2 + 1), with |h| ≤ 1/16. So
// those from the fifth on, summed in floats, are under 2⁻²¹·⁶ of g and carry at
// most 20u, and those past the fifteenth are under 2⁻⁷⁸.
func erfcxNear(x pair) pair {
	j := int(nearestInteger(x.Hi * 8))
	c := float64(j) / 8
	h := doubled.Sum(x.Hi-float64(c), x.Lo)
	linear, quadratic := h.Times(2*c), h.Mul(h).Scale(2)
	before := scaledErfcs[j]
	term := before.Times(c).Sub(invSqrtPi).Mul(h).Scale(2)
	total := before.Add(term)
	for k := 2.0; k <= 4; k++ {
		before, term = term, linear.Mul(term).Add(quadratic.Mul(before)).Div(doubled.Of(k))
		total = total.Add(term)
	}
	a, b, tail := before.Hi, term.Hi, 0.0
	for k := 5.0; k <= 15; k++ {
		a, b = b, float64((float64(linear.Hi*b)+float64(quadratic.Hi*a))*(1/k))
		tail += b
	}
	return total.Plus(tail)
}

// erfcxFar returns exp(x²)·erfc(x) for x > 6 by Laplace's continued fraction, good
// to 2⁻⁶⁷. Level k damps an error by k/2x², so the cut at level 26 costs under
// 26!/72²⁶ < 2⁻⁷², and the floats below level 3 under 2u·3!/72³.
func erfcxFar(x pair) pair {
	deep := x.Hi
	for k := 26.0; k > 3; k-- {
		deep = x.Hi + k/2/deep
	}
	fraction := doubled.Of(deep)
	for k := 3.0; k > 0; k-- {
		fraction = x.Add(doubled.Of(k / 2).Div(fraction))
	}
	return invSqrtPi.Div(fraction)
}

// scaledErfc returns erfc(x) as m·2ᵏ.
func scaledErfc(x pair) (m pair, k int) {
	switch {
	case x.Hi < 0:
		return unscale(scaledErfc(x.Neg())).Neg().Plus(2), 0
	case x.Hi > vanished:
		x = doubled.Of(vanished)
	}
	m, k = scaledExp(x.Mul(x).Neg())
	if x.Hi <= saturated {
		return m.Mul(erfcxNear(x)), k
	}
	return m.Mul(erfcxFar(x)), k
}

// Erf locates the error function. Under 1/64 it sums the Maclaurin series, whose
// terms from x³ on are under 2⁻¹³·⁵|x|; from there on, 1 − erfc loses under 6 bits.
func Erf(x float64) Result {
	size := math.Abs(x)
	switch {
	case x == 0 || math.IsNaN(x):
		return exact(x)
	case size < 1.0/64:
		z := float64(x * x)
		series := doubled.Join(1, float64(z*cubic(z, -1.0/3, 1.0/10, -1.0/42, 1.0/216)))
		return roundScaled(series.Mul(invSqrtPi).Times(x*twoTo(lift)), 1-lift, tolerance)
	case size < saturated:
		return round(unscale(scaledErfc(doubled.Of(size))).Neg().Plus(1)).signed(x)
	}
	return beside(1, -1).signed(x)
}

// Erfc locates 1 − erf(x).
func Erfc(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < 0x1p-55:
		return beside(1, -x)
	case x < -saturated:
		return beside(2, -1)
	}
	m, k := scaledErfc(doubled.Of(x))
	return roundScaled(m, k, tolerance)
}

// Gelu locates x·Φ(x), where Φ is the normal distribution function.
func Gelu(x float64) Result {
	switch {
	case x == 0 || math.IsNaN(x):
		return exact(x)
	case x > 9:
		return beside(x, -1)
	}
	x = max(x, -2*vanished)
	m, k := scaledErfc(invSqrt2.Times(-x))
	return roundScaled(m.Times(x*twoTo(lift)), k-1-lift, tolerance)
}
