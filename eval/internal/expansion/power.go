package expansion

import (
	"approx/eval/interval"
	"approx/eval/jet"
)

// normalised writes an x whose first coefficient is not 0 as first·(1 + u), and returns first and 1 + u.
func (s *Side) normalised(x Expansion) (first term, unit Expansion) {
	first = x.terms[0]
	rest := Expansion{terms: x.terms[1:], known: true}
	u := s.Mul(rest, single(Float(1).Div(first.c), one.over(first.monomial)))
	return first, s.Add(Constant(Float(1)), u)
}

// Div returns x/y.
func (s *Side) Div(x, y Expansion) Expansion { return s.Mul(x, s.pow(y, Float(-1))) }

// Pow returns x to the power y.
func (s *Side) Pow(x, y Expansion) Expansion {
	exponent, ok := y.Value()
	if ok && exponent.isRational() {
		return s.pow(x, exponent)
	}
	return s.Exp(s.Mul(y, s.Log(x)))
}

// pow uses (c·m·(1 + u))ᵃ = cᵃ·mᵃ·(1 + u)ᵃ, and the binomial series. Where c may be 0, or the series
// does not serve, it uses (m·r)ᵃ = mᵃ·rᵃ with only the range of r.
func (s *Side) pow(x Expansion, a Number) Expansion {
	if !x.known {
		return x
	}
	m, ratio := s.factor(x)
	whole := a.value().rational.IsInt() && a.span.IsPoint()
	if (ratio.Lo < 0 && !whole) || (ratio.Contains(0) && compare(a, Number{}) < 0) {
		return Expansion{}
	}
	if !ratio.Contains(0) && !x.terms[0].c.span.Contains(0) {
		first, unit := s.normalised(x)
		series := s.apply(binomialOver(a), unit, func(k int) Number { return binomial(a, k) })
		if series.known && s.isTighter(series, interval.Pow(s.Range(unit).Interval, a.span)) {
			return s.Mul(single(first.c.pow(a), m.pow(a)), series)
		}
	}
	power := Varying(interval.Pow(ratio, a.span))
	if len(x.terms) > 0 {
		power.sensitivity = x.terms[0].c.pow(a).sensitivity
	}
	return single(power, m.pow(a))
}

// isTighter reports whether series is of more use than the plain range of the same function.
func (s *Side) isTighter(series Expansion, plain interval.Interval) bool {
	return len(series.terms) < 2 || s.Range(series).Width() <= 4*plain.Width()+0x1p-40
}

// binomial returns a·(a − 1)···(a − k + 1)/k!.
func binomial(a Number, k int) Number {
	product := Float(1)
	for j := range k {
		product = product.Mul(a.Sub(Float(float64(j)))).Div(Float(float64(j + 1)))
	}
	return product
}

// binomialOver is yᵃ for a positive y, whose coefficient k is binomial(a, k)·yᵃ⁻ᵏ.
func binomialOver(a Number) Smooth {
	return func(dst jet.Series, y interval.Interval) {
		factor := interval.Point(1)
		for k := range dst {
			exponent := a.span.Shift(-float64(k))
			dst[k] = interval.Entire
			if y.Lo > 0 {
				dst[k] = factor.Mul(interval.Pow(y, exponent))
			}
			factor = factor.Mul(exponent).Div(interval.Point(float64(k + 1)))
		}
	}
}

// Cbrt returns the cube root of x.
func (s *Side) Cbrt(x Expansion) Expansion {
	third := Float(1).Div(Float(3))
	root := s.pow(x, third)
	if root.known {
		return root
	}
	return s.neg(s.pow(s.neg(x), third))
}

// Log returns the logarithm of x, as log(c·tᵖ·Lᵠ·(1 + u)) = log c − p·L + q·log L + log(1 + u).
// With L₀ the least L, log L − log L₀ = log(L/L₀) lies between 0 and L/L₀.
func (s *Side) Log(x Expansion) Expansion {
	if !x.known {
		return x
	}
	m, ratio := s.factor(x)
	if !(ratio.Lo > 0) {
		return Expansion{}
	}
	sum := Constant(Varying(interval.Log(ratio)))
	if x.terms[0].c.span.Lo > 0 {
		first, unit := s.normalised(x)
		series := s.Apply(smooth(jet.Log), unit)
		if series.known && s.isTighter(series, interval.Log(s.Range(unit).Interval)) {
			level := first.c.mapped(interval.Log(first.c.span))
			level.sensitivity = first.c.sensitivity / first.c.span.Lo
			sum = s.Add(Constant(level), series)
		}
	}
	growth := Varying(interval.Interval{Hi: s.leastLog.Inv().Hi})
	logLog := s.Add(Constant(Fixed(interval.Log(s.leastLog))), single(growth, logarithm))
	return s.Add(s.Add(sum, single(m.p.Neg(), logarithm)), s.Scale(m.q, logLog))
}

// Exp returns e to the power x. A term a·L becomes the factor t⁻ᵃ. If a is known only to be at most b,
// that factor is t⁻ᵇ times a number between 0 and 1.
func (s *Side) Exp(x Expansion) Expansion {
	if !x.known {
		return x
	}
	m, ratio := s.factor(x)
	if m.order(logarithm) < 0 && ratio.Hi < 0 {
		return s.decay(m, ratio.Hi)
	}
	a, rest := x.split(logarithm)
	factor := single(Float(1), monomial{p: a.Neg()})
	if !a.isRational() {
		if !a.span.IsFinite() {
			return Expansion{}
		}
		factor = single(Varying(interval.Interval{Hi: 1}), monomial{p: Float(-a.span.Hi)})
	}
	var exactly func(k int) Number
	c, _ := rest.split(one)
	if c.Is(0) {
		exactly = repeating([]float64{1}, 0)
	}
	return s.Mul(factor, s.apply(smooth(jet.Exp), rest, exactly))
}

// maxDecayPower is the power of t that stands in for a function which falls faster than any.
const maxDecayPower = 32

// decay bounds exp(r·m), where r ≤ top < 0 and m outgrows L, as in exp(−1/t²).
//
// Let y = −top·m and let y₀ be its least value. Since yⁿ·e⁻ʸ falls from y = n on, it is at most its value at
// Y = max(y₀, n). So e⁻ʸ ≤ Yⁿ·e⁻ᵞ/(−top·m)ⁿ.
func (s *Side) decay(m monomial, top float64) Expansion {
	rate := interval.Point(-top)
	least := rate.Mul(s.rangeOf(m)).Lo
	n := min(max(float64(int(min(least, maxDecayPower))), 1), maxDecayPower)
	y := interval.Point(max(least, n))
	size := interval.Exp(interval.Log(y.Div(rate)).Scale(n).Sub(y))
	return single(Varying(interval.Interval{Hi: size.Hi}), m.pow(Float(-n)))
}
