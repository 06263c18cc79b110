package fine

import "approx/eval/internal/wide"

// series holds Taylor coefficients at one point, from the constant term up. Those of one operation have the same length.
type series []wide.Number

func whole(k int) wide.Number { return wide.Of(float64(k)) }

// line returns value + slope·t, with that many terms.
func line(value, slope wide.Number, terms int) series {
	s := make(series, terms)
	s[0] = value
	if terms > 1 {
		s[1] = slope
	}
	return s
}

// trimmed drops the trailing zeros, but keeps the constant term.
func (a series) trimmed() series {
	for len(a) > 1 && a[len(a)-1].Is(0) {
		a = a[:len(a)-1]
	}
	return a
}

// addTimes adds weight·b to a.
func (a series) addTimes(weight wide.Number, b series) {
	for k, c := range b.trimmed() {
		a[k] = a[k].Add(weight.Mul(c))
	}
}

// affine returns weight·a + bias.
func (a series) affine(weight, bias wide.Number) series {
	s := line(bias, wide.Of(0), len(a))
	s.addTimes(weight, a)
	return s
}

// term returns coefficient k of a·b. Missing terms are zero.
func term(a, b series, k int) (sum wide.Number) {
	for j := max(0, k-len(b)+1); j <= min(k, len(a)-1); j++ {
		sum = sum.Add(a[j].Mul(b[k-j]))
	}
	return sum
}

func (a series) times(b series) series {
	product := make(series, len(a))
	a, b = a.trimmed(), b.trimmed()
	for k := range product {
		product[k] = term(a, b, k)
	}
	return product
}

func (a series) over(b series) series {
	quotient := make(series, len(a))
	rest := b.trimmed()[1:]
	for k := range quotient {
		quotient[k] = a[k].Sub(term(rest, quotient, k-1)).Div(b[0])
	}
	return quotient
}

func (a series) inverse() series { return line(wide.Of(1), wide.Of(0), len(a)).over(a) }

// integral returns the series with that constant term whose derivative is a.
func (a series) integral(constant wide.Number) series {
	s := line(constant, wide.Of(0), len(a))
	for k := 1; k < len(s); k++ {
		s[k] = a[k-1].Div(whole(k))
	}
	return s
}

// derivative is one term shorter than a.
func (a series) derivative() series {
	s := make(series, len(a)-1)
	for k := range s {
		s[k] = a[k+1].Mul(whole(k + 1))
	}
	return s
}

// power returns aᵖ, given its constant term. It solves a·y′ = p·a′·y.
func (a series) power(p, constant wide.Number) series {
	y := line(constant, wide.Of(0), len(a))
	a = a.trimmed()
	for k := 1; k < len(y); k++ {
		var sum wide.Number
		for j := 1; j <= min(k, len(a)-1); j++ {
			sum = sum.Add(p.Mul(whole(j)).Add(whole(j - k)).Mul(a[j]).Mul(y[k-j]))
		}
		y[k] = sum.Div(a[0].Mul(whole(k)))
	}
	return y
}

// of returns f(inner), where a holds the coefficients of f at inner's constant term.
func (a series) of(inner series) series {
	result := line(a[0], wide.Of(0), len(inner))
	rise := inner.trimmed()[1:]
	power := series{wide.Of(1)} // (rise)ᵏ, whose place is k terms up
	for k := 1; k < len(result) && len(rise) > 0; k++ {
		next := make(series, min(len(power)+len(rise)-1, len(result)-k))
		for j := range next {
			next[j] = term(rise, power, j)
		}
		power = next
		result[k:].addTimes(a[k], power)
	}
	return result
}
