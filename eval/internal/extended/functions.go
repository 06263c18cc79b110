package extended

// These functions are written by their definitions. What that cancels, more digits make up for.

// Pow returns xʸ, for a positive x.
func (p Precision) Pow(x, y Interval) Interval { return p.Exp(p.Mul(y, p.Log(x))) }

// Sqrt returns the square root of x.
func (p Precision) Sqrt(x Interval) Interval { return p.Exp(p.Log(x).scaled(-1)) }

// Cbrt returns the cube root of x.
func (p Precision) Cbrt(x Interval) Interval {
	if x.isNegative() {
		return p.Cbrt(x.Neg()).Neg()
	}
	return p.Exp(p.Div(p.Log(x), Point(3)))
}

// Expm1 returns eˣ − 1.
func (p Precision) Expm1(x Interval) Interval { return p.Sub(p.Exp(x), one) }

// Log1p returns log(1 + x).
func (p Precision) Log1p(x Interval) Interval { return p.Log(p.Add(one, x)) }

// Log2 returns the logarithm of x to base 2.
func (p Precision) Log2(x Interval) Interval { return p.Div(p.Log(x), p.constants().ln2) }

// Log10 returns the logarithm of x to base 10.
func (p Precision) Log10(x Interval) Interval { return p.Div(p.Log(x), p.Log(Point(10))) }

// Cos returns the cosine of x.
func (p Precision) Cos(x Interval) Interval { return p.Sin(p.Add(x, p.constants().pi.scaled(-1))) }

// Tan returns the tangent of x.
func (p Precision) Tan(x Interval) Interval { return p.Div(p.Sin(x), p.Cos(x)) }

// Asin returns the inverse sine of x.
func (p Precision) Asin(x Interval) Interval {
	return p.Atan(p.Div(x, p.Sqrt(p.Sub(one, p.Mul(x, x)))))
}

// Acos returns the inverse cosine of x.
func (p Precision) Acos(x Interval) Interval { return p.Sub(p.constants().pi.scaled(-1), p.Asin(x)) }

// Sinh returns the hyperbolic sine of x.
func (p Precision) Sinh(x Interval) Interval { return p.Sub(p.Exp(x), p.Exp(x.Neg())).scaled(-1) }

// Cosh returns the hyperbolic cosine of x.
func (p Precision) Cosh(x Interval) Interval { return p.Add(p.Exp(x), p.Exp(x.Neg())).scaled(-1) }

// LogCosh returns log(cosh(x)), which is x + log(1 + exp(−2x)) − log(2) and even.
func (p Precision) LogCosh(x Interval) Interval {
	if x.isNegative() {
		x = x.Neg()
	}
	return p.Sub(p.Add(x, p.Softplus(x.scaled(1).Neg())), p.constants().ln2)
}

// Tanh returns the hyperbolic tangent of x.
func (p Precision) Tanh(x Interval) Interval {
	return p.Sub(one, p.Mul(two, p.Sigmoid(x.scaled(1).Neg())))
}

// Asinh returns the inverse hyperbolic sine of x.
func (p Precision) Asinh(x Interval) Interval {
	if x.isNegative() {
		return p.Asinh(x.Neg()).Neg()
	}
	return p.Log(p.Add(x, p.Sqrt(p.Add(one, p.Mul(x, x)))))
}

// Sech returns 1/cosh(x).
func (p Precision) Sech(x Interval) Interval { return p.Div(one, p.Cosh(x)) }

// Sigmoid returns 1/(1 + e⁻ˣ).
func (p Precision) Sigmoid(x Interval) Interval { return p.Div(one, p.Add(one, p.Exp(x.Neg()))) }

// Softplus returns log(1 + eˣ). For u = eˣ under the last bit, that is u less at most u².
func (p Precision) Softplus(x Interval) Interval {
	if x.isPositive() {
		return p.Add(x, p.Softplus(x.Neg()))
	}
	u := p.Exp(x)
	if u.IsKnown() && u.exponent() < -int(p)/2 {
		return p.widened(u, p.Mul(u, u))
	}
	return p.Log1p(u)
}

// Gelu returns x·Φ(x), where Φ is the normal distribution function.
func (p Precision) Gelu(x Interval) Interval {
	return p.Mul(x, p.Erfc(p.Div(x, p.Sqrt(two)).Neg())).scaled(-1)
}
