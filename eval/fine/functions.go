package fine

import (
	"approx/eval"
	"approx/eval/internal/special"
	"approx/eval/internal/wide"
)

// apply returns the derivative of that order of a smooth function, of the series inner.
func apply(op eval.Op, order int, inner series) series {
	outer := coefficients(op, inner[0], len(inner)+order)
	for range order {
		outer = outer.derivative()
	}
	return outer.of(inner)
}

// coefficients returns the Taylor coefficients of a smooth function at x. Most follow from the value there and a
// differential equation. A function without a rule here has unknown ones.
func coefficients(op eval.Op, x wide.Number, terms int) series {
	zero, one, half := wide.Of(0), wide.Of(1), wide.Of(0.5)
	t := line(x, one, terms)
	switch op {
	case eval.Exp, eval.Expm1:
		y := solve(x.Exp(), terms, func(y series, k int) wide.Number { return y[k] })
		if op == eval.Expm1 {
			y[0] = op.ValueWide(x)
		}
		return y
	case eval.Log:
		return t.inverse().integral(x.Log())
	case eval.Log2:
		return coefficients(eval.Log, x, terms).affine(one.Div(wide.Ln2), zero)
	case eval.Log10:
		return coefficients(eval.Log, x, terms).affine(one.Div(whole(10).Log()), zero)
	case eval.Sqrt:
		return t.power(half, op.ValueWide(x))
	case eval.Cbrt:
		return t.power(one.Div(whole(3)), op.ValueWide(x))
	case eval.Sin:
		return wave(op.ValueWide(x), eval.Cos.ValueWide(x), -1, terms)
	case eval.Cos:
		return wave(op.ValueWide(x), eval.Sin.ValueWide(x).Neg(), -1, terms)
	case eval.Sinh:
		return wave(op.ValueWide(x), eval.Cosh.ValueWide(x), 1, terms)
	case eval.Cosh:
		return wave(op.ValueWide(x), eval.Sinh.ValueWide(x), 1, terms)
	case eval.Sech:
		return coefficients(eval.Cosh, x, terms).inverse()
	case eval.Tan:
		return solve(op.ValueWide(x), terms, func(y series, k int) wide.Number { return oneIfFirst(k).Add(term(y, y, k)) })
	case eval.Tanh:
		return solve(op.ValueWide(x), terms, func(y series, k int) wide.Number { return oneIfFirst(k).Sub(term(y, y, k)) })
	case eval.Sigmoid:
		return solve(op.ValueWide(x), terms, func(y series, k int) wide.Number { return y[k].Sub(term(y, y, k)) })
	case eval.Gelu:
		scaled := t.affine(eval.Sqrt.ValueWide(half).Neg(), zero)
		return apply(eval.Erfc, 0, scaled).times(t.affine(half, zero))
	case eval.LogGamma:
		special.LogGammaWide(t, x)
		return t
	case eval.Gamma:
		special.LogGammaWide(t, x)
		slope := t.derivative()
		return solve(special.GammaWide(x), terms, func(y series, k int) wide.Number { return term(slope, y, k) })
	}
	n, isBessel := op.BesselOrder()
	if isBessel {
		special.BesselJ(n).Wide(t, x)
		return t
	}
	return slopeOf(op, t).integral(op.ValueWide(x))
}

// slopeOf returns the derivative of a function of t, in terms of simpler ones.
func slopeOf(op eval.Op, t series) series {
	zero, one := wide.Of(0), wide.Of(1)
	square := t.times(t)
	inverseRoot := func(a series) series { return a.power(wide.Of(-0.5), one.Div(eval.Sqrt.ValueWide(a[0]))) }
	switch op {
	case eval.Log1p:
		return t.affine(one, one).inverse()
	case eval.Atan:
		return square.affine(one, one).inverse()
	case eval.Asinh:
		return inverseRoot(square.affine(one, one))
	case eval.Asin:
		return inverseRoot(square.affine(one.Neg(), one))
	case eval.Acos:
		return slopeOf(eval.Asin, t).affine(one.Neg(), zero)
	case eval.Erf:
		return apply(eval.Exp, 0, square.affine(one.Neg(), zero)).affine(whole(2).Div(eval.Sqrt.ValueWide(wide.Pi)), zero)
	case eval.Erfc:
		return slopeOf(eval.Erf, t).affine(one.Neg(), zero)
	case eval.Softplus:
		return coefficients(eval.Sigmoid, t[0], len(t))
	case eval.LogCosh:
		return coefficients(eval.Tanh, t[0], len(t))
	}
	return line(wide.Unknown, zero, len(t))
}

func oneIfFirst(k int) wide.Number { return wide.Of(eval.Truth(k == 0)) }

// solve returns the series y with that value, given coefficient k of y′ from those of y up to k.
func solve(value wide.Number, terms int, slope func(y series, k int) wide.Number) series {
	y := line(value, wide.Of(0), terms)
	for k := 1; k < terms; k++ {
		y[k] = slope(y, k-1).Div(whole(k))
	}
	return y
}

// wave solves y″ = sign·y.
func wave(value, slope wide.Number, sign, terms int) series {
	y := line(value, slope, terms)
	for k := 2; k < terms; k++ {
		y[k] = y[k-2].Div(whole(sign * k * (k - 1)))
	}
	return y
}
