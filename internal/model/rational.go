package model

import (
	"strings"

	"approx/eval"
	"approx/internal/rational"
	"approx/internal/show"
)

// Rational is a quotient of polynomials in one variable, each a product of linear and quadratic factors.
type Rational struct {
	rational.Factored
	Type rational.Type // the one that was asked for, which the factors need not reach
}

// Size gives the degrees as they were asked for, and counts the gain and each factor's numbers that are not zero.
func (r *Rational) Size() Size {
	numbers := []float64{r.Gain}
	for _, factors := range [...][]rational.Factor{r.Numerator, r.Denominator} {
		for _, f := range factors {
			numbers = append(numbers, f.Centre, f.Lift)
		}
	}
	size := Size{Parameters: new(nonZero(numbers))}
	if r.Type.Denominator == 0 {
		size.Degree = new(r.Type.Numerator)
	}
	return size
}

// Lower divides each factor of the numerator by one of the denominator. Those quotients vary
// far less than the two products, which can leave the range of float64.
func (r *Rational) Lower() *eval.Program {
	b := eval.NewBuilder(1)
	factor := func(factors []rational.Factor, k int) eval.Ref {
		if k >= len(factors) {
			return b.Const(1)
		}
		u := scaled(b, factors[k].Scale, shifted(b, 0, factors[k].Centre))
		if factors[k].Lift == 0 {
			return u
		}
		return b.Apply(eval.Add, b.Apply(eval.Pow, u, b.Const(2)), b.Const(factors[k].Lift))
	}
	value := b.Const(r.Gain)
	for k := range max(len(r.Numerator), len(r.Denominator)) {
		value = b.Apply(eval.Mul, value, b.Apply(eval.Div, factor(r.Numerator, k), factor(r.Denominator, k)))
	}
	return b.Program(value)
}

// Text writes the same quotients as Lower.
func (r *Rational) Text(variables []string) string {
	factor := func(f rational.Factor) string {
		u := "(" + minus(variables[0], f.Centre) + "*" + show.Exact(f.Scale) + ")"
		if f.Lift == 0 {
			return u
		}
		return "(" + u + "^2+" + show.Exact(f.Lift) + ")"
	}
	parts := []string{show.Exact(r.Gain)}
	for k := range max(len(r.Numerator), len(r.Denominator)) {
		quotient := "1"
		if k < len(r.Numerator) {
			quotient = factor(r.Numerator[k])
		}
		if k < len(r.Denominator) {
			quotient = "(" + quotient + "/" + factor(r.Denominator[k]) + ")"
		}
		parts = append(parts, quotient)
	}
	return strings.Join(parts, " * ")
}
