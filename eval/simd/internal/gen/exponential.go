package main

import "math"

// Beyond expLimit the exponential has overflowed or vanished, with room for a factor.
const expLimit = 810

func exponentialKernels() []kernel {
	return []kernel{
		ofOne("exp", func(a value) value { return reduceExp(clamp(a, expLimit)).exp() }),
		ofOne("expm1", expm1),
		ofOne("sinh", sinh),
		ofOne("cosh", cosh),
		ofOne("tanh", tanh),
		ofOne("sech", func(a value) value { e := decay(a); return div(add(e, e), fma(e, e, one)) }),
		ofOne("sigmoid", func(a value) value { e := decay(a); return div(pick(less(a, nought), e, one), add(e, one)) }),
		ofOne("softplus", func(a value) value { return add(log1pFinite(decay(a)), relu(a)) }),
	}
}

// An exponent is the number k log 2 + r, with k an integer and |r| <= (log 2)/2.
type exponent struct {
	k, r   value
	coarse value // r before the second part of log 2 is taken off; it is exact
}

func reduceExp(x value) exponent {
	k := sub(fma(x, number(math.Log2E), number(rounder)), number(rounder))
	ln2 := pairOf(logOf(2))
	coarse := lessMultiple(k, ln2.hi, x)
	return exponent{k: k, r: fnma(k, ln2.lo, coarse), coarse: coarse}
}

// curvature is (e^r - 1 - r)/r².
func curvature(r value, terms int) value {
	return horner(r, fit(func(r exact) exact {
		return series(r, exactly(0.5), func(n float64) exact { return ratio(1, n+2) })
	}, -0.3467, 0.3467, terms))
}

// mantissa is e^r.
func (e exponent) mantissa() value { return fma(fma(curvature(e.r, 10), e.r, one), e.r, one) }

func (e exponent) exp() value     { return scale(e.mantissa(), e.k) }
func (e exponent) halfExp() value { return scale(e.mantissa(), sub(e.k, one)) }

// expm1 needs 2^k to be finite.
func (e exponent) expm1() value {
	power := scale(one, e.k)
	return fma(fma(curvature(e.r, 11), mul(e.r, e.r), e.r), power, sub(power, one))
}

// Beyond dominant, e^x swallows 1.
const dominant = 40

func expm1(x value) value {
	e := reduceExp(clamp(x, expLimit))
	return pick(less(number(dominant), x), e.exp(), e.expm1())
}

// decay is e^-|x|.
func decay(x value) value { return reduceExp(greater(number(-expLimit), negate(abs(x)))).exp() }

func sinh(x value) value {
	a := lesser(number(expLimit), abs(x))
	e := reduceExp(a)
	t := e.expm1()
	moderate := mul(add(t, div(t, add(t, one))), half)
	return timesSign(pick(less(number(dominant), a), e.halfExp(), moderate), x)
}

func cosh(x value) value {
	h := reduceExp(lesser(number(expLimit), abs(x))).halfExp()
	return add(h, div(number(0.25), h))
}

// tanh writes |x| as h + k (log 2)/2. With c = h coth h and m = (2^k - 1)/2,
// the addition theorem gives (m(c+h) + h)/(m(c+h) + c), and c needs few terms.
func tanh(x value) value {
	a := lesser(number(dominant/2), abs(x))
	offset := number(rounder + exponentBias - 1)
	shifted := fma(a, number(2*math.Log2E), offset)
	h := fnma(sub(shifted, offset), number(math.Ln2/2), a)
	z := mul(h, h)
	c := fma(horner(z, fit(cothTail, 0, 0.03004, 5)), z, one)
	m, sum := sub(shiftLeft(shifted, 52), half), add(c, h)
	return timesSign(div(fma(m, sum, h), fma(m, sum, c)), x)
}

// cothTail is (h coth h - 1)/z for z = h².
func cothTail(z exact) exact {
	return over(minus(over(alternateFactorials(z, 0), alternateFactorials(z, 1)), exactly(1)), z)
}

// alternateFactorials is 1/from! + z/(from+2)! + z²/(from+4)! + ...
func alternateFactorials(z exact, from float64) exact {
	return series(z, ratio(1, math.Gamma(from+1)), func(n float64) exact { return ratio(1, (from+2*n-1)*(from+2*n)) })
}

// expOfPair errs by well under half an ulp before its last rounding, so it is
// exact where the result is a float. x.lo is ignored where x.hi is out of range.
func expOfPair(x pair) value {
	e := reduceExp(clamp(x.hi, expLimit))
	r := e.coarse
	rest := fnma(e.k, pairOf(logOf(2)).lo, pick(less(abs(x.hi), number(expLimit)), x.lo, nought))
	bend, linear := mul(curvature(r, 11), mul(r, r)), exactSum(one, r)
	small := add(fma(add(bend, linear.hi), rest, linear.lo), bend)
	return scale(add(small, linear.hi), e.k)
}
