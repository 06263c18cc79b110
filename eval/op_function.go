package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/eval/jet"
	"approx/eval/simd"
)

// function is a smooth function of one variable, in each kind of number that a pass uses.
// Its derivatives come from its series.
type function struct {
	value   func(x float64) float64
	batch   func(dst, x []float64)
	enclose func(x interval.Interval) interval.Interval
	series  func(dst, x jet.Series)
	domain  domain
}

// domain is where a function is defined.
type domain struct {
	interval.Interval
	openBelow bool                         // the lower end is a pole
	hasPole   func(interval.Interval) bool // at points that are no floats
}

var (
	everywhere  = domain{Interval: interval.Entire}
	nonNegative = domain{Interval: interval.Interval{Hi: math.Inf(1)}}
	positive    = domain{Interval: nonNegative.Interval, openBelow: true}
	aboveMinus1 = domain{Interval: interval.Interval{Lo: -1, Hi: math.Inf(1)}, openBelow: true}
	withinOne   = domain{Interval: interval.Interval{Lo: -1, Hi: 1}}
	offPoles    = domain{Interval: interval.Entire, hasPole: interval.HasTanPole}
)

// The smooth functions.
var (
	Sqrt     = smooth("sqrt", "the square root", function{math.Sqrt, simd.Sqrt, interval.Sqrt, jet.Sqrt, nonNegative})
	Cbrt     = smooth("cbrt", "the cube root", function{elementary.Cbrt, simd.Cbrt, interval.Cbrt, jet.Cbrt, everywhere})
	Exp      = smooth("exp", "e to the power x", function{elementary.Exp, simd.Exp, interval.Exp, jet.Exp, everywhere})
	Expm1    = smooth("expm1", "exp(x) − 1, accurate near 0", function{elementary.Expm1, simd.Expm1, interval.Expm1, jet.Expm1, everywhere})
	Log      = smooth("log", "the natural logarithm", function{elementary.Log, simd.Log, interval.Log, jet.Log, positive})
	Ln       = derived("ln", "the same as log", elementary.Log, func(g Graph, x Ref) Ref { return g.Apply(Log, x) })
	Log1p    = smooth("log1p", "log(1 + x), accurate near 0", function{elementary.Log1p, simd.Log1p, interval.Log1p, jet.Log1p, aboveMinus1})
	Log2     = smooth("log2", "the logarithm to base 2", function{elementary.Log2, simd.Log2, interval.Log2, jet.Log2, positive})
	Log10    = smooth("log10", "the logarithm to base 10", function{elementary.Log10, simd.Log10, interval.Log10, jet.Log10, positive})
	Sin      = smooth("sin", "the sine, of radians", function{elementary.Sin, simd.Sin, interval.Sin, jet.Sin, everywhere})
	Cos      = smooth("cos", "the cosine", function{elementary.Cos, simd.Cos, interval.Cos, jet.Cos, everywhere})
	Tan      = smooth("tan", "the tangent", function{elementary.Tan, simd.Tan, interval.Tan, jet.Tan, offPoles})
	Asin     = smooth("asin", "the inverse sine", function{elementary.Asin, simd.Asin, interval.Asin, jet.Asin, withinOne})
	Acos     = smooth("acos", "the inverse cosine", function{elementary.Acos, simd.Acos, interval.Acos, jet.Acos, withinOne})
	Atan     = smooth("atan", "the inverse tangent", function{elementary.Atan, simd.Atan, interval.Atan, jet.Atan, everywhere})
	Sinh     = smooth("sinh", "the hyperbolic sine", function{elementary.Sinh, simd.Sinh, interval.Sinh, jet.Sinh, everywhere})
	Cosh     = smooth("cosh", "the hyperbolic cosine", function{elementary.Cosh, simd.Cosh, interval.Cosh, jet.Cosh, everywhere})
	Tanh     = smooth("tanh", "the hyperbolic tangent", function{elementary.Tanh, simd.Tanh, interval.Tanh, jet.Tanh, everywhere})
	Sech     = smooth("sech", "1/cosh(x)", function{elementary.Sech, simd.Sech, interval.Sech, jet.Sech, everywhere})
	Erf      = smooth("erf", "the error function", function{elementary.Erf, simd.Erf, interval.Erf, jet.Erf, everywhere})
	Sigmoid  = smooth("sigmoid", "1/(1 + exp(−x))", function{elementary.Sigmoid, simd.Sigmoid, interval.Sigmoid, jet.Sigmoid, everywhere})
	Softplus = smooth("softplus", "log(1 + exp(x))", function{elementary.Softplus, simd.Softplus, interval.Softplus, jet.Softplus, everywhere})
	Gelu     = smooth("gelu", "x·(1 + erf(x/√2))/2", function{elementary.Gelu, simd.Gelu, interval.Gelu, jet.Gelu, everywhere})
)

func smooth(name, help string, f function) Op {
	return define(operation{name: name, help: help, arity: 1, function: &f})
}

func (n *node) smooth() *function { return operations[n.op].function }

// covers says whether the function is defined on x.
func (d *domain) covers(x interval.Interval) Definedness {
	switch {
	case x.Hi < d.Lo || x.Lo > d.Hi || (d.openBelow && x.Hi == d.Lo):
		return Undefined
	case x.Lo < d.Lo || x.Hi > d.Hi || (d.openBelow && x.Lo == d.Lo) || (d.hasPole != nil && d.hasPole(x)):
		return Doubtful
	}
	return Defined
}

// expand fills dst with the Taylor coefficients, over x, of the derivative of that order.
// scratch holds 2·(len(dst) + order) intervals.
func (f *function) expand(dst jet.Series, x interval.Interval, order int, scratch jet.Series) {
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
