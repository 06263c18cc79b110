package main

import "math"

func logarithmKernels() []kernel {
	return []kernel{
		ofOne("log", func(a value) value { return logEdges(a, reduceAnyLog(a).log(nil)) }),
		ofOne("log1p", func(a value) value { return logEdges(add(a, one), log1pFinite(a)) }),
		ofOne("log2", log2),
		ofOne("log10", log10),
		ofOne("cbrt", cbrt),
		ofTwo("pow", pow),
	}
}

// A factored number is 2^k (1 + f), with 1 + f between √½ and √2.
type factored struct{ k, f value }

// reduceLog factors x/2^excess, for a positive normal x. offset is 2^52 + exponentBias + excess.
func reduceLog(x, offset value) factored {
	root := math.Float64bits(math.Sqrt2 / 2)
	carried := addBits(x, bits(math.Float64bits(1)-root))
	return factored{
		k: sub(xor(exponentField(carried), number(0x1p52)), offset),
		f: sub(addBits(and(carried, bits(1<<52-1)), bits(root)), one),
	}
}

// reduceAnyLog takes subnormal numbers too.
func reduceAnyLog(x value) factored {
	tiny := less(x, number(0x1p-1022))
	offset := pick(tiny, number(0x1p52+exponentBias+54), number(0x1p52+exponentBias))
	return reduceLog(pick(tiny, mul(x, number(0x1p54)), x), offset)
}

// logEdges is finite where x is positive and finite, and log x elsewhere.
func logEdges(x, finite value) value {
	return pick(less(nought, x), pick(less(x, infinity), finite, x), pick(equal(x, nought), number(math.Inf(-1)), nan))
}

// atanhTail is 2/from + 2z/(from+2) + ..., for z = s² and s = f/(2+f).
func atanhTail(z value, from float64, terms int) value {
	return horner(z, fit(func(z exact) exact { return times(exactly(2), oddReciprocals(z, from)) }, 0, 0.02944, terms))
}

// shortfall is f - log(1+f), as two factors.
func (x factored) shortfall() (s, rest value) {
	s = div(x.f, add(x.f, two))
	z := mul(s, s)
	return s, fnma(atanhTail(z, 3, 7), z, x.f)
}

// shortLn2 is log 2, with a first part whose product with any exponent is exact.
func shortLn2() pair {
	hi := math.Round(math.Ln2*0x1p42) / 0x1p42
	return pair{number(hi), number(nearest(minus(logOf(2), exactly(hi))))}
}

// log is the logarithm plus a small correction, which may be nil.
func (x factored) log(correction value) value {
	ln2 := shortLn2()
	small := mul(x.k, ln2.lo)
	if correction != nil {
		small = fma(x.k, ln2.lo, correction)
	}
	s, rest := x.shortfall()
	return fma(x.k, ln2.hi, add(fnma(rest, s, small), x.f))
}

// log1pFinite needs a finite x > -1.
func log1pFinite(x value) value {
	u := add(x, one)
	return reduceLog(u, number(0x1p52+exponentBias)).log(div(sub(x, sub(u, one)), u))
}

func log2(a value) value {
	x := reduceAnyLog(a)
	s, rest := x.shortfall()
	return logEdges(a, fma(fnma(rest, s, x.f), number(math.Log2E), x.k))
}

// log10 takes the longer way so as to be exact at powers of ten.
func log10(a value) value {
	product := logPair(a).timesPair(pairOf(over(exactly(1), logOf(10))))
	return logEdges(a, add(product.hi, product.lo))
}

// logPair is log a to about 64 bits, as 2s + s³(2/3 + s²·tail) + k log 2.
func logPair(a value) pair {
	x := reduceAnyLog(a)
	divisor := exactSum(two, x.f)
	inverse := div(one, divisor.hi)
	s := mul(x.f, inverse)
	sError := mul(fnma(s, divisor.lo, residual(s, divisor.hi, x.f)), inverse)

	z, lead := exactProduct(s, s), pairOf(ratio(2, 3))
	tail := atanhTail(z.hi, 5, 8)
	factor := fma(tail, z.hi, lead.hi)
	cubic := pair{factor, add(productError(tail, z.hi, sub(factor, lead.hi)), lead.lo)}.timesPair(z.times(s))
	slope := horner(z.hi, []value{two, two, two}) // of 2 atanh s

	ln2 := shortLn2()
	fraction := exactSum(add(s, s), cubic.hi)
	whole := exactSum(mul(x.k, ln2.hi), fraction.hi)
	small := add(add(fma(sError, slope, cubic.lo), fraction.lo), whole.lo)
	return exactSum(whole.hi, fma(x.k, ln2.lo, small))
}

func cbrt(x value) value {
	a := abs(x)
	third := logPair(a).timesPair(pairOf(ratio(1, 3)))
	return timesSign(expOfPair(pair{logEdges(a, third.hi), third.lo}), x)
}

func pow(x, exponent value) value {
	a, y := abs(x), clamp(exponent, 1e300) // a finite y keeps 1^∞ at 1
	logarithm := logPair(a)
	product := pair{logEdges(a, logarithm.hi), logarithm.lo}.times(y)
	zeroUnlessNaN := mul(lesser(one, a), nought)
	size := pick(equal(y, nought), add(zeroUnlessNaN, one), expOfPair(product))

	parity := fnma(floor(mul(abs(y), half)), two, abs(y))
	unlessOdd := pick(equal(parity, nought), size, pick(less(x, nought), nan, size))
	return pick(equal(parity, one), timesSign(size, x), unlessOdd)
}
