package precise

import "math"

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
	j := int(nearestInteger(x.hi * 8))
	c := float64(j) / 8
	h := sum(x.hi-float64(c), x.lo)
	linear, quadratic := h.times(2*c), h.mul(h).scale(2)
	before := scaledErfcs[j]
	term := before.times(c).add(invSqrtPi.neg()).mul(h).scale(2)
	total := before.add(term)
	for k := 2.0; k <= 4; k++ {
		before, term = term, linear.mul(term).add(quadratic.mul(before)).div(pair{hi: k})
		total = total.add(term)
	}
	a, b, tail := before.hi, term.hi, 0.0
	for k := 5.0; k <= 15; k++ {
		a, b = b, float64((float64(linear.hi*b)+float64(quadratic.hi*a))*(1/k))
		tail += b
	}
	return total.plus(tail)
}

// erfcxFar returns exp(x²)·erfc(x) for x > 6 by Laplace's continued fraction, good
// to 2⁻⁶⁷. Level k damps an error by k/2x², so the cut at level 26 costs under
// 26!/72²⁶ < 2⁻⁷², and the floats below level 3 under 2u·3!/72³.
func erfcxFar(x pair) pair {
	deep := x.hi
	for k := 26.0; k > 3; k-- {
		deep = x.hi + k/2/deep
	}
	fraction := pair{hi: deep}
	for k := 3.0; k > 0; k-- {
		fraction = x.add(pair{hi: k / 2}.div(fraction))
	}
	return invSqrtPi.div(fraction)
}

// scaledErfc returns erfc(x) as m·2ᵏ.
func scaledErfc(x pair) (m pair, k int) {
	switch {
	case x.hi < 0:
		return unscale(scaledErfc(x.neg())).neg().plus(2), 0
	case x.hi > vanished:
		x = pair{hi: vanished}
	}
	m, k = scaledExp(x.mul(x).neg())
	if x.hi <= saturated {
		return m.mul(erfcxNear(x)), k
	}
	return m.mul(erfcxFar(x)), k
}

// Erf locates the error function. Under 1/64 it sums the Maclaurin series, whose
// terms from x³ on are under 2⁻¹³·⁵|x|; from there on, 1 − erfc loses under 6 bits.
func Erf(x float64) Result {
	switch size := math.Abs(x); {
	case x == 0 || math.IsNaN(x):
		return exact(x)
	case size < 1.0/64:
		z := float64(x * x)
		series := join(1, float64(z*cubic(z, -1.0/3, 1.0/10, -1.0/42, 1.0/216)))
		return series.mul(invSqrtPi).times(x*twoTo(lift)).roundScaled(1-lift, tolerance)
	case size < saturated:
		return unscale(scaledErfc(pair{hi: size})).neg().plus(1).round().signed(x)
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
	m, k := scaledErfc(pair{hi: x})
	return m.roundScaled(k, tolerance)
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
	m, k := scaledErfc(invSqrt2.times(-x))
	return m.times(x*twoTo(lift)).roundScaled(k-1-lift, tolerance)
}
