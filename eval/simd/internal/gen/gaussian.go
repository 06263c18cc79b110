package main

func gaussianKernels() []kernel {
	return []kernel{ofOne("erf", erf), ofOne("gelu", gelu)}
}

func twoOverRootPi() exact { return over(exactly(2), exactly(0).Sqrt(pi())) }

// scaledErfc is e^(x²) erfc x.
func scaledErfc(x exact) exact {
	z := times(x, x)
	growth := series(z, exactly(1), func(n float64) exact { return ratio(1, n) })
	return minus(growth, series(z, times(x, twoOverRootPi()), func(n float64) exact { return ratio(2, 2*n+1) }))
}

// slowDecay approximates on [lo, hi] an f that falls like 1/a. It is a
// polynomial in t = (a-centre)/(a+centre), divided by a+centre.
func slowDecay(a value, f func(exact) exact, lo, hi, centre float64, terms int) value {
	coefficients := fit(func(t exact) exact {
		sum := over(exactly(2*centre), minus(exactly(1), t))
		return times(f(minus(sum, exactly(centre))), sum)
	}, (lo-centre)/(lo+centre), (hi-centre)/(hi+centre), terms)
	inverse := div(one, add(a, number(centre)))
	return mul(horner(mul(sub(a, number(centre)), inverse), coefficients), inverse)
}

func erf(x value) value {
	const saturated = 6
	a := lesser(number(saturated), abs(x))
	z := mul(a, a)
	excess := fit(func(z exact) exact { // erf a / a - 1
		return minus(series(z, twoOverRootPi(), func(n float64) exact { return ratio(1-2*n, n*(2*n+1)) }), exactly(1))
	}, 0, 1, 12)
	near := fma(horner(z, excess), a, a)
	far := fnma(slowDecay(a, scaledErfc, 1, saturated, 2.5, 15), reduceExp(negate(z)).exp(), one)
	return timesSign(pick(less(a, one), near, far), x)
}

// gelu is max(x, 0) - a Φ(-a) for a = |x|, which keeps its accuracy in the left tail.
func gelu(x value) value {
	const vanished = 39
	a := lesser(number(vanished), abs(x))
	power := exactProduct(mul(a, number(-0.5)), a)
	e := reduceExp(power.hi)
	e.r = add(e.r, power.lo)
	mills := slowDecay(a, func(a exact) exact {
		return over(scaledErfc(over(a, exactly(0).Sqrt(exactly(2)))), exactly(2))
	}, 0, vanished, 4, 23)
	// a joins the smaller factor last where it is tiny, and first where the tail underflows.
	tail := mul(scale(mul(mul(mills, greater(one, a)), e.mantissa()), e.k), lesser(one, a))
	return sub(relu(x), tail)
}
