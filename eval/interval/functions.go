package interval

import "approx/eval/internal/precise"

// between runs from the lower bound of lo to the upper bound of hi.
func between(lo, hi precise.Result) Interval {
	return Interval{below(lo.Near, lo.Below), above(hi.Near, hi.Above)}
}

func around(r precise.Result) Interval { return between(r, r) }

// monotone encloses a monotone f, given the ends where it is least and greatest.
func monotone(f func(float64) precise.Result, least, greatest float64) Interval {
	lo := f(least)
	if least == greatest {
		return around(lo)
	}
	return between(lo, f(greatest))
}

// logarithm encloses a rising f that is defined above pole.
func logarithm(f func(float64) precise.Result, x Interval, pole float64) Interval {
	if x.Hi <= pole {
		return Entire
	}
	return monotone(f, max(x.Lo, pole), x.Hi)
}

// Cbrt returns the cube root of x.
func Cbrt(x Interval) Interval { return monotone(precise.Cbrt, x.Lo, x.Hi) }

// Exp returns eˣ.
func Exp(x Interval) Interval { return monotone(precise.Exp, x.Lo, x.Hi) }

// Expm1 returns eˣ − 1.
func Expm1(x Interval) Interval { return monotone(precise.Expm1, x.Lo, x.Hi) }

// Log returns the natural logarithm of x.
func Log(x Interval) Interval { return logarithm(precise.Log, x, 0) }

// Log1p returns log(1 + x).
func Log1p(x Interval) Interval { return logarithm(precise.Log1p, x, -1) }

// Log2 returns the logarithm of x to base 2.
func Log2(x Interval) Interval { return logarithm(precise.Log2, x, 0) }

// Log10 returns the logarithm of x to base 10.
func Log10(x Interval) Interval { return logarithm(precise.Log10, x, 0) }

// Asin returns the arcsine of x.
func Asin(x Interval) Interval {
	if x.Mig() > 1 {
		return Entire
	}
	return monotone(precise.Asin, max(x.Lo, -1), min(x.Hi, 1))
}

// Acos returns the arccosine of x.
func Acos(x Interval) Interval {
	if x.Mig() > 1 {
		return Entire
	}
	return monotone(precise.Acos, min(x.Hi, 1), max(x.Lo, -1))
}

// Atan returns the arctangent of x.
func Atan(x Interval) Interval { return monotone(precise.Atan, x.Lo, x.Hi) }

// Sinh returns the hyperbolic sine of x.
func Sinh(x Interval) Interval { return monotone(precise.Sinh, x.Lo, x.Hi) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x Interval) Interval { return monotone(precise.Cosh, x.Mig(), x.Mag()) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x Interval) Interval { return monotone(precise.Tanh, x.Lo, x.Hi) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x Interval) Interval { return monotone(precise.Asinh, x.Lo, x.Hi) }

// Sech returns 1/cosh(x).
func Sech(x Interval) Interval { return monotone(precise.Sech, x.Mag(), x.Mig()) }

// Erf returns the error function of x.
func Erf(x Interval) Interval { return monotone(precise.Erf, x.Lo, x.Hi) }

// Erfc returns 1 − erf(x).
func Erfc(x Interval) Interval { return monotone(precise.Erfc, x.Hi, x.Lo) }

// Sigmoid returns 1/(1 + e⁻ˣ).
func Sigmoid(x Interval) Interval { return monotone(precise.Sigmoid, x.Lo, x.Hi) }

// Softplus returns log(1 + eˣ).
func Softplus(x Interval) Interval { return monotone(precise.Softplus, x.Lo, x.Hi) }

// Gelu falls to its one minimum, which is before the next float, and then rises.
const (
	geluLastFalling = -0x1.80ead197f00b4p-1
	geluMinimum     = -0x1.5c19dd4b1a3fcp-3 // rounded down
)

// Gelu returns x·Φ(x), where Φ is the normal distribution function.
func Gelu(x Interval) Interval {
	switch {
	case x.Hi <= geluLastFalling:
		return monotone(precise.Gelu, x.Hi, x.Lo)
	case x.Lo > geluLastFalling:
		return monotone(precise.Gelu, x.Lo, x.Hi)
	}
	return Interval{geluMinimum, max(around(precise.Gelu(x.Lo)).Hi, around(precise.Gelu(x.Hi)).Hi)}
}

// LogCosh returns log(cosh(x)), which rises with |x|.
func LogCosh(x Interval) Interval {
	if !x.IsFinite() {
		return Interval{logCoshAt(x.Mig()).Lo, Entire.Hi}
	}
	return Interval{logCoshAt(x.Mig()).Lo, logCoshAt(x.Mag()).Hi}
}

// logCoshAt takes, for x ≥ 0, whichever of two identities neither cancels nor overflows.
func logCoshAt(x float64) Interval {
	if x < 2 {
		return Log1p(Sinh(Point(x).Scale(0.5)).Sqr().Scale(2))
	}
	return Softplus(Point(x).Scale(-2)).Sub(Log(Point(2))).Shift(x)
}
