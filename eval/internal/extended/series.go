package extended

import (
	"math/big"
	"sync"

	"approx/eval/interval"
)

// Quick is the precision at which Exp and Log extend only the exponent, and give about 50 bits.
const Quick Precision = 128

var (
	one = Point(1)
	two = Point(2)
)

// series sums t₀ + t₁ + …, where t₀ = first and tₖ = tₖ₋₁·z·a/b for a, b = ratio(k). The caller sees
// to it that |z·a/b| ≤ 1/2 for every k past settled. The terms after any later one then add up to no more than it.
func (p Precision) series(first, z Interval, settled float64, ratio func(k float64) (a, b float64)) Interval {
	total := first
	term := first
	for k := 1.0; term.IsKnown() && total.IsKnown(); k++ {
		if k > settled && term.exponent() <= max(total.exponent()-int(p), -maxExponent) {
			return p.widened(total, term)
		}
		a, b := ratio(k)
		term = p.Div(p.Mul(p.Mul(term, z), Point(a)), Point(b))
		total = p.Add(total, term)
	}
	return Interval{}
}

// oddSeries sums x + x·z/3 + x·z²/5 + …, which is atanh(x) for z = x², and atan(x) for z = −x².
func (p Precision) oddSeries(x, z Interval) Interval {
	if !z.IsKnown() || z.exponent() > -1 {
		return Interval{}
	}
	return p.series(x, z, 0, func(k float64) (a, b float64) { return 2*k - 1, 2*k + 1 })
}

type constants struct{ ln2, pi Interval }

var constantsByPrecision sync.Map

func (p Precision) constants() constants {
	if known, ok := constantsByPrecision.Load(p); ok {
		return known.(constants)
	}
	ofReciprocal := func(n, sign float64) Interval {
		return p.oddSeries(p.Div(one, Point(n)), p.Div(Point(sign), Point(n*n)))
	}
	c := constants{
		ln2: ofReciprocal(3, 1).scaled(1),
		pi:  p.Sub(ofReciprocal(5, -1).scaled(4), ofReciprocal(239, -1).scaled(2)), // Machin's formula
	}
	constantsByPrecision.Store(p, c)
	return c
}

// reduced returns a whole n and x − n·period, which is about as small as can be.
func (p Precision) reduced(x, period Interval) (*big.Int, Interval) {
	ratio := p.Add(p.Div(x, period), Point(0.5))
	n, rounding := ratio.lo.Int(nil)
	if rounding == big.Above {
		n.Sub(n, big.NewInt(1))
	}
	whole := new(big.Float).SetInt(n)
	return n, p.Sub(x, p.Mul(Interval{whole, whole}, period))
}

// Exp returns eˣ.
func (p Precision) Exp(x Interval) Interval {
	const largest = 27                                // a power of 2 whose exp is within maxExponent
	if x.isNegative() && exponentOf(x.hi) > largest { // x ≤ −2²⁷, and e > 2
		return Interval{new(big.Float), shifted(big.NewFloat(1), -1<<largest)}
	}
	if !x.IsKnown() || x.exponent() > largest {
		return Interval{}
	}
	n, r := p.reduced(x, p.constants().ln2)
	if !r.IsKnown() || r.exponent() > -1 {
		return Interval{}
	}
	if p == Quick {
		span, _, _ := r.Floats()
		return Of(interval.Exp(span)).scaled(int(n.Int64()))
	}
	return p.series(one, r, 0, func(k float64) (a, b float64) { return 1, k }).scaled(int(n.Int64()))
}

// Log returns the natural logarithm of x.
func (p Precision) Log(x Interval) Interval {
	if !x.isPositive() {
		return Interval{}
	}
	k := exponentOf(p.up().Mul(x.hi, big.NewFloat(0.7))) // so that x/2ᵏ is between 0.7 and 1.5
	m := x.scaled(-k)
	whole := p.Mul(Point(float64(k)), p.constants().ln2)
	if p == Quick {
		span, _, _ := p.Sub(m, one).Floats()
		return p.Add(whole, Of(interval.Log1p(span)))
	}
	t := p.Div(p.Sub(m, one), p.Add(m, one))
	return p.Add(whole, p.oddSeries(t, p.Mul(t, t)).scaled(1))
}

// Sin returns the sine of x.
func (p Precision) Sin(x Interval) Interval {
	if !x.IsKnown() || x.exponent() > int(p) {
		return Interval{}
	}
	n, r := p.reduced(x, p.constants().pi)
	if !r.IsKnown() || r.exponent() > 1 {
		return Interval{}
	}
	if n.Bit(0) == 1 {
		r = r.Neg()
	}
	return p.series(r, p.Mul(r, r).Neg(), 1, func(k float64) (a, b float64) { return 1, 2 * k * (2*k + 1) })
}

// Atan returns the inverse tangent of x. Two halvings of the angle bring x under tan(π/8).
func (p Precision) Atan(x Interval) Interval {
	for range 2 {
		x = p.Div(x, p.Add(one, p.Sqrt(p.Add(one, p.Mul(x, x)))))
	}
	return p.oddSeries(x, p.Mul(x, x).Neg()).scaled(2)
}

// Erf returns the error function of x, as 2/√π·exp(−x²)·Σ x·(2x²)ᵏ/(1·3·…·(2k + 1)), in which nothing cancels.
func (p Precision) Erf(x Interval) Interval {
	square := p.Mul(x, x)
	span, _, _ := square.Floats()
	if span.Mag() > float64(p) { // 1 − |erf(x)| is below the last bit
		return Interval{}
	}
	total := p.series(x, square, 2*span.Mag(), func(k float64) (a, b float64) { return 2, 2*k + 1 })
	return p.Div(p.Mul(total, p.Exp(square.Neg())).scaled(1), p.Sqrt(p.constants().pi))
}

// Erfc returns 1 − erf(x). Far out it is exp(−x²)/(x√π)·(1 − 1/2x² + 1·3/(2x²)² − …), a series that
// diverges, but whose error is less than the first term left out (DLMF 7.12.1).
func (p Precision) Erfc(x Interval) Interval {
	square := p.Mul(x, x)
	span, _, _ := square.Floats()
	if !x.isPositive() || span.Lo < float64(p)/2 {
		return p.Sub(one, p.Erf(x))
	}
	total := Point(0)
	term := p.Div(p.Exp(square.Neg()), p.Mul(x, p.Sqrt(p.constants().pi)))
	for k := 1.0; k < float64(p)/2; k++ {
		total = p.Add(total, term)
		term = p.Div(p.Mul(term, Point(0.5-k)), square)
	}
	return p.widened(total, term)
}
