package main

import "math"

// reducible bounds the angles for which three floats hold enough of π/2.
// Package simd has the same constant, which is lower without a fused multiply-add.
const reducible = 0x1p42

func trigonometricKernels() []kernel {
	return []kernel{
		periodic("sin", func(a value) value { return sine(a, 0) }),
		periodic("cos", func(a value) value { return sine(a, 1) }),
		periodic("tan", tan),
		ofOne("asin", asin),
		ofOne("acos", acos),
		ofOne("atan", atan),
	}
}

func periodic(name string, f func(value) value) kernel {
	a := input("a")
	return formula{inputs: []string{"a"}, result: f(a), stop: less(number(reducible).spelled("reducible"), abs(a))}.kernel(name)
}

// reduceAngle writes x as r + k π/2. The last bits of quadrant hold k + ahead.
func reduceAngle(x value, ahead float64) (r, quadrant value) {
	offset := number(rounder + ahead)
	quadrant = fma(x, number(2/math.Pi), offset)
	k := sub(quadrant, offset)
	for _, part := range parts(over(pi(), exactly(2)), 3) {
		x = lessMultiple(k, part, x)
	}
	return x, quadrant
}

// waveTail fits (sin r / r - 1)/z if from is 3, and (cos r - 1)/z if it is 2, in z = r².
func waveTail(from float64, terms int) []value {
	return fit(func(z exact) exact {
		return minus(exactly(0), alternateFactorials(minus(exactly(0), z), from))
	}, 0, 0.6185, terms)
}

// sine is sin(x + ahead π/2). Choosing each coefficient by the quadrant leaves
// the multipliers one polynomial to evaluate and not two.
func sine(x value, ahead float64) value {
	r, quadrant := reduceAngle(x, ahead)
	odd, z := isOdd(quadrant), mul(r, r)
	ofSin, ofCos := append(waveTail(3, 6), nought), waveTail(2, 7)
	coefficients := make([]value, len(ofCos))
	for i := range coefficients {
		coefficients[i] = pick(odd, ofCos[i], ofSin[i])
	}
	lead := pick(odd, one, r)
	return timesSign(fma(horner(z, coefficients), mul(lead, z), lead), shiftLeft(quadrant, 62))
}

func tan(x value) value {
	r, quadrant := reduceAngle(x, 0)
	odd, z := isOdd(quadrant), mul(r, r)
	sin, cos := fma(horner(z, waveTail(3, 7)), mul(r, z), r), fma(horner(z, waveTail(2, 7)), z, one)
	return div(pick(odd, cos, sin), pick(odd, negate(sin), cos))
}

// asinTail is (asin s / s - 1)/z for z = s².
func asinTail(z exact) exact {
	return series(z, ratio(1, 6), func(n float64) exact { return ratio((2*n+1)*(2*n+1), (2*n+2)*(2*n+3)) })
}

// smallArc is asin |x| where central holds, and acos |x| / 2 elsewhere.
func smallArc(x value) (arc, central value) {
	a := abs(x)
	central = atMost(a, half)
	z := pick(central, mul(a, a), fnma(a, half, half))
	s := pick(central, a, sqrt(z))
	return fma(horner(z, fit(asinTail, 0, 0.25, 13)), mul(s, z), s), central
}

// fromRightAngle is π/2 - a.
func fromRightAngle(a value) value {
	right := pairOf(over(pi(), exactly(2)))
	return add(sub(right.lo, a), right.hi)
}

func asin(x value) value {
	arc, central := smallArc(x)
	return timesSign(pick(central, arc, fromRightAngle(add(arc, arc))), x)
}

func acos(x value) value {
	arc, central := smallArc(x)
	outer := pick(less(x, nought), fromRightAngle(arc), arc)
	return pick(central, fromRightAngle(timesSign(arc, x)), add(outer, outer))
}

// atan turns the angle back by 0, 1 or 2 eighths of a circle, to within π/8 of zero.
func atan(x value) value {
	a := abs(x)
	choose := func(flat, diagonal, steep value) value {
		return pick(less(a, number(math.Sqrt2-1)), flat, pick(less(number(math.Sqrt2+1), a), steep, diagonal))
	}
	t := div(choose(a, sub(a, one), number(-1)), choose(one, add(a, one), a))
	z := mul(t, t)
	tail := fit(func(z exact) exact { return oddReciprocals(minus(exactly(0), z), 3) }, 0, 0.1716, 11)
	turns, eighth := choose(nought, one, two), pairOf(over(pi(), exactly(4)))
	rest := fnma(horner(z, tail), mul(t, z), mul(turns, eighth.lo))
	return timesSign(fma(turns, eighth.hi, add(rest, t)), x)
}
