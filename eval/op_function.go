package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/extended"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
)

// Function is a smooth function of one variable, in each kind of number that a pass uses.
// Its derivatives come from its series.
type Function struct {
	value    func(x float64) float64
	Batch    func(dst, x []float64)
	enclose  func(x interval.Interval) interval.Interval
	series   func(dst, x jet.Series)
	extended func(p extended.Precision, x extended.Interval) extended.Interval // may be nil
	Domain   Domain
}

// The smooth functions.
var (
	Sqrt     = smooth("sqrt", "the square root", Function{math.Sqrt, simd.Sqrt, interval.Sqrt, jet.Sqrt, extended.Precision.Sqrt, NonNegative})
	Cbrt     = smooth("cbrt", "the cube root", Function{elementary.Cbrt, simd.Cbrt, interval.Cbrt, jet.Cbrt, extended.Precision.Cbrt, everywhere})
	Exp      = smooth("exp", "e to the power x", Function{elementary.Exp, simd.Exp, interval.Exp, jet.Exp, extended.Precision.Exp, everywhere})
	Expm1    = smooth("expm1", "exp(x) − 1, accurate near 0", Function{elementary.Expm1, simd.Expm1, interval.Expm1, jet.Expm1, extended.Precision.Expm1, everywhere})
	Log      = smooth("log", "the natural logarithm", Function{elementary.Log, simd.Log, interval.Log, jet.Log, extended.Precision.Log, positive})
	Ln       = derived("ln", "the same as log", elementary.Log, func(g Algebra, x Ref) Ref { return g.Apply(Log, x) })
	Log1p    = smooth("log1p", "log(1 + x), accurate near 0", Function{elementary.Log1p, simd.Log1p, interval.Log1p, jet.Log1p, extended.Precision.Log1p, aboveMinus1})
	Log2     = smooth("log2", "the logarithm to base 2", Function{elementary.Log2, simd.Log2, interval.Log2, jet.Log2, extended.Precision.Log2, positive})
	Log10    = smooth("log10", "the logarithm to base 10", Function{elementary.Log10, simd.Log10, interval.Log10, jet.Log10, extended.Precision.Log10, positive})
	Sin      = smooth("sin", "the sine, of radians", Function{elementary.Sin, simd.Sin, interval.Sin, jet.Sin, extended.Precision.Sin, everywhere})
	Cos      = smooth("cos", "the cosine", Function{elementary.Cos, simd.Cos, interval.Cos, jet.Cos, extended.Precision.Cos, everywhere})
	Tan      = smooth("tan", "the tangent", Function{elementary.Tan, simd.Tan, interval.Tan, jet.Tan, extended.Precision.Tan, offPoles})
	Asin     = smooth("asin", "the inverse sine", Function{elementary.Asin, simd.Asin, interval.Asin, jet.Asin, extended.Precision.Asin, withinOne})
	Acos     = smooth("acos", "the inverse cosine", Function{elementary.Acos, simd.Acos, interval.Acos, jet.Acos, extended.Precision.Acos, withinOne})
	Atan     = smooth("atan", "the inverse tangent", Function{elementary.Atan, simd.Atan, interval.Atan, jet.Atan, extended.Precision.Atan, everywhere})
	Sinh     = smooth("sinh", "the hyperbolic sine", Function{elementary.Sinh, simd.Sinh, interval.Sinh, jet.Sinh, extended.Precision.Sinh, everywhere})
	Cosh     = smooth("cosh", "the hyperbolic cosine", Function{elementary.Cosh, simd.Cosh, interval.Cosh, jet.Cosh, extended.Precision.Cosh, everywhere})
	Tanh     = smooth("tanh", "the hyperbolic tangent", Function{elementary.Tanh, simd.Tanh, interval.Tanh, jet.Tanh, extended.Precision.Tanh, everywhere})
	Sech     = smooth("sech", "1/cosh(x)", Function{elementary.Sech, simd.Sech, interval.Sech, jet.Sech, extended.Precision.Sech, everywhere})
	Erf      = smooth("erf", "the error function", Function{elementary.Erf, simd.Erf, interval.Erf, jet.Erf, extended.Precision.Erf, everywhere})
	Sigmoid  = smooth("sigmoid", "1/(1 + exp(−x))", Function{elementary.Sigmoid, simd.Sigmoid, interval.Sigmoid, jet.Sigmoid, extended.Precision.Sigmoid, everywhere})
	Softplus = smooth("softplus", "log(1 + exp(x))", Function{elementary.Softplus, simd.Softplus, interval.Softplus, jet.Softplus, extended.Precision.Softplus, everywhere})
	Gelu     = smooth("gelu", "x·(1 + erf(x/√2))/2", Function{elementary.Gelu, simd.Gelu, interval.Gelu, jet.Gelu, extended.Precision.Gelu, everywhere})
	Erfc     = smooth("erfc", "1 − erf(x), accurate for a large x", Function{elementary.Erfc, simd.Erfc, interval.Erfc, jet.Erfc, extended.Precision.Erfc, everywhere})
	Asinh    = smooth("asinh", "the inverse hyperbolic sine", Function{elementary.Asinh, simd.Asinh, interval.Asinh, jet.Asinh, extended.Precision.Asinh, everywhere})

	// Formulas have no name for this. Package stable writes it in place of log(cosh(x)).
	LogCosh = smooth("logcosh", "", Function{elementary.LogCosh, simd.LogCosh, interval.LogCosh, jet.LogCosh, extended.Precision.LogCosh, everywhere})
)

func smooth(name, help string, f Function) Op {
	return define(operation{name: name, help: help, arity: 1, function: &f})
}

func (n *Node) Smooth() *Function { return n.Op.record().function }

// expand fills dst with the Taylor coefficients, over x, of the derivative of that order.
// scratch holds 2·(len(dst) + order) intervals.
func (f *Function) expand(dst jet.Series, x interval.Interval, order int, scratch jet.Series) {
	terms := len(dst) + order
	identity, full := identitySeries(scratch[:terms], x), scratch[terms:][:terms]
	f.series(full, identity)
	differentiate(dst, full, order)
}

// identitySeries makes dst the series of the variable itself, over x.
func identitySeries(dst jet.Series, x interval.Interval) jet.Series {
	clear(dst)
	dst[0] = x
	if len(dst) > 1 {
		dst[1] = interval.Point(1)
	}
	return dst
}

func differentiate(dst, series jet.Series, order int) {
	for k := range dst {
		dst[k] = series[k+order]
		for j := 1; j <= order; j++ {
			dst[k] = dst[k].Scale(float64(k + j))
		}
	}
}
