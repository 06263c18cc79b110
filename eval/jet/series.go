// Package jet is arithmetic on truncated power series with interval coefficients.
//
// If a[k] encloses g⁽ᵏ⁾/k! at every point of a set, then after Exp(dst, a), say,
// dst[k] encloses the same for exp∘g. The variable itself over an interval x is
// {x, 1, 0, …}. Where a derivative may not exist on a[0], its coefficient is
// [interval.Entire], and stays so even when multiplied by zero.
//
// The series of one call have the same length, at least 1, and dst shares no
// memory with the others. Nothing is allocated up to 16 terms. The time is at most
// quadratic in the length, and less for a polynomial argument.
package jet

import (
	"slices"

	"approx/eval/interval"
)

// Series holds Taylor coefficients, from the constant term up.
type Series []interval.Interval

var (
	zero = interval.Interval{}
	one  = interval.Interval{Lo: 1, Hi: 1}
)

// A buffer keeps a short series on the stack.
type buffer [16]interval.Interval

// series returns n terms, which are zero in a new buffer.
func (b *buffer) series(n int) Series {
	if n > len(b) {
		return make(Series, n)
	}
	return b[:n]
}

// derivative returns a′ without its trailing zeros.
func (b *buffer) derivative(a Series) Series {
	a = a.trimmed()
	d := b.series(len(a) - 1)
	if copy(d, a[1:]) > 1 {
		for k := 1; k < len(d); k++ {
			d[k] = d[k].Scale(float64(k + 1))
		}
	}
	return d
}

// trimmed drops the trailing zeros, but keeps the constant term.
func (s Series) trimmed() Series {
	for len(s) > 1 && s[len(s)-1] == zero {
		s = s[:len(s)-1]
	}
	return s
}

// isLinear reports whether s has a finite slope and no higher term.
func (s Series) isLinear() bool { return len(s.trimmed()) == 2 && s[1].IsFinite() }

func (s Series) negate() {
	for k := range s {
		s[k] = s[k].Neg()
	}
}

func (s Series) scale(c interval.Interval) {
	for k := range s {
		s[k] = s[k].Mul(c)
	}
}

// unknown marks derivatives that may not exist.
func (s Series) unknown() {
	for k := range s {
		s[k] = interval.Entire
	}
}

// term returns coefficient k of a·b. Missing terms are zero.
func term(a, b Series, k int) interval.Interval {
	total := zero
	for j, last := max(0, k-len(b)+1), min(k, len(a)-1); j <= last; j++ {
		x, y := a[j], b[k-j]
		switch {
		case x == zero || y == zero:
			if x == interval.Entire || y == interval.Entire {
				return interval.Entire // a zero does not cancel a missing derivative: take √t·√t at 0
			}
		case total != zero:
			total = total.Add(x.Mul(y))
		case x == one:
			total = y
		default:
			total = x.Mul(y)
		}
	}
	return total
}

// squareTerm returns coefficient k of a², with each product taken once.
func squareTerm(a Series, k int) interval.Interval {
	total := term(a[:min(len(a), (k+1)/2)], a, k)
	total = total.Add(total)
	if k%2 == 0 && k/2 < len(a) {
		return total.Add(a[k/2].Sqr())
	}
	return total
}

// over returns x/k for k > 0.
func over(x interval.Interval, k int) interval.Interval {
	return interval.Interval{Lo: interval.DivDown(x.Lo, float64(k)), Hi: interval.DivUp(x.Hi, float64(k))}
}

// chain returns coefficient k > 0 of f∘a, from a′ and the terms of f′∘a below k.
func chain(slope, outer Series, k int) interval.Interval { return over(term(slope, outer, k-1), k) }

// integrate sets all but the constant term of dst = f∘a, from outer = f′∘a.
func integrate(dst, a, outer Series) {
	slope := new(buffer).derivative(a)
	for k := 1; k < len(dst); k++ {
		dst[k] = chain(slope, outer, k)
	}
}

// Sub sets dst to a − b.
func Sub(dst, a, b Series) {
	for k := range dst {
		dst[k] = a[k].Sub(b[k])
	}
}

// Mul sets dst to a·b.
func Mul(dst, a, b Series) {
	a, b = a.trimmed(), b.trimmed()
	for k := range dst {
		dst[k] = term(a, b, k)
	}
}

// Sqr sets dst to a², faster and tighter than Mul.
func Sqr(dst, a Series) {
	a = a.trimmed()
	n := min(len(dst), 2*len(a)-1)
	for k := range n {
		dst[k] = squareTerm(a, k)
	}
	clear(dst[n:])
}

// Div sets dst to a/b.
func Div(dst, a, b Series) {
	dst[0] = a[0].Div(b[0])
	if b[0].Contains(0) {
		dst[1:].unknown()
		return
	}
	rest := b.trimmed()[1:]
	for k := 1; k < len(dst); k++ {
		dst[k] = a[k].Sub(term(rest, dst, k-1)).Div(b[0])
	}
}

// Inv sets dst to 1/a.
func Inv(dst, a Series) {
	numerator := new(buffer).series(len(dst))
	numerator[0] = one
	Div(dst, numerator, a)
}

// Compose sets dst to f∘a, where outer holds the Taylor coefficients of f on a[0].
func Compose(dst, outer, a Series) {
	if a.isLinear() {
		power := one
		for k := range dst {
			dst[k] = outer[k].Mul(power)
			power = power.Mul(a[1])
		}
		return
	}
	rise, product := new(buffer).series(len(dst)), new(buffer).series(len(dst))
	copy(rise[1:], a[1:])
	clear(dst)
	for k, c := range slices.Backward(outer) { // Horner's rule, less the terms that later steps push off the end
		n := len(dst) - k
		for j := 1; j < n; j++ {
			product[j] = term(rise[1:], dst[:n-1], j-1)
		}
		copy(dst[1:n], product[1:n])
		dst[0] = c
	}
}
