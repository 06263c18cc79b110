// Package extended is interval arithmetic with as many digits as are asked for, and an exponent
// that goes to ±2²⁸. It finds the value at a point where float64 overflows, underflows or cancels.
//
// Each end is rounded outwards, and the functions are series that are summed in this same
// arithmetic with a bound on their tails, so every result holds the exact one. Outside a function's
// domain, or past the largest exponent, the result is unknown. It is a hundred times slower than float64.
package extended

import (
	"math"
	"math/big"

	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Interval is the reals between two ends, which are never changed. The zero value is unknown: any real.
type Interval struct{ lo, hi *big.Float }

// Precision is the number of bits to which results are rounded, at least 64.
type Precision uint

const maxExponent = 1 << 28

// Of returns x exactly, or unknown if x is unbounded.
func Of(x interval.Interval) Interval {
	if !x.IsFinite() {
		return Interval{}
	}
	return Interval{big.NewFloat(x.Lo), big.NewFloat(x.Hi)}
}

// Point returns x exactly.
func Point(x float64) Interval { return Of(interval.Point(x)) }

// IsKnown reports whether x is bounded.
func (x Interval) IsKnown() bool { return x.lo != nil }

// Floats returns the floats that bracket x, and whether x stays clear of each.
func (x Interval) Floats() (span interval.Interval, aboveLo, belowHi bool) {
	if !x.IsKnown() {
		return interval.Entire, false, false
	}
	lo, loRounding := x.lo.Float64()
	if loRounding == big.Above {
		lo = math.Nextafter(lo, math.Inf(-1))
	}
	hi, hiRounding := x.hi.Float64()
	if hiRounding == big.Below {
		hi = math.Nextafter(hi, math.Inf(1))
	}
	return interval.Interval{Lo: lo, Hi: hi}, loRounding != big.Exact, hiRounding != big.Exact
}

// Within returns the part of x that lies in span. Both must hold the same number.
func (x Interval) Within(span interval.Interval) Interval {
	if !x.IsKnown() {
		return Of(span)
	}
	return Interval{larger(x.lo, big.NewFloat(span.Lo)), smaller(x.hi, big.NewFloat(span.Hi))}
}

func larger(a, b *big.Float) *big.Float {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

func smaller(a, b *big.Float) *big.Float {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

// Neg returns −x.
func (x Interval) Neg() Interval {
	if !x.IsKnown() {
		return x
	}
	return Interval{new(big.Float).Neg(x.hi), new(big.Float).Neg(x.lo)}
}

func (x Interval) isPositive() bool { return x.IsKnown() && x.lo.Sign() > 0 }
func (x Interval) isNegative() bool { return x.IsKnown() && x.hi.Sign() < 0 }

func (x Interval) magnitude() *big.Float { return larger(x.Neg().hi, x.hi) }

// exponent returns the least k for which |x| < 2ᵏ.
func (x Interval) exponent() int { return exponentOf(x.magnitude()) }

func exponentOf(a *big.Float) int {
	if a.Sign() == 0 {
		return -maxExponent
	}
	return a.MantExp(nil)
}

func shifted(a *big.Float, k int) *big.Float { return new(big.Float).SetMantExp(a, k) }

// scaled returns x·2ᵏ, for |k| ≤ maxExponent.
func (x Interval) scaled(k int) Interval {
	if !x.IsKnown() {
		return x
	}
	return between(shifted(x.lo, k), shifted(x.hi, k))
}

// between gives up well before big.Float would overflow or underflow, which it does with no regard to direction.
func between(lo, hi *big.Float) Interval {
	for _, end := range []*big.Float{lo, hi} {
		k := end.MantExp(nil)
		if k > maxExponent || k < -maxExponent {
			return Interval{}
		}
	}
	return Interval{lo, hi}
}

func (p Precision) down() *big.Float {
	return new(big.Float).SetPrec(uint(p)).SetMode(big.ToNegativeInf)
}

func (p Precision) up() *big.Float {
	return new(big.Float).SetPrec(uint(p)).SetMode(big.ToPositiveInf)
}

// Add returns x + y.
func (p Precision) Add(x, y Interval) Interval {
	if !x.IsKnown() || !y.IsKnown() {
		return Interval{}
	}
	return between(sum(p.down(), x.lo, y.lo), sum(p.up(), x.hi, y.hi))
}

// sum sets z to a + b. big.Float would spell out every bit between the two, so a term that lies
// wholly below the last bits of the other and of z is replaced by a nearer one that does too.
// Both put the sum in the same gap between numbers of z's precision.
func sum(z, a, b *big.Float) *big.Float {
	if exponentOf(a) < exponentOf(b) {
		a, b = b, a
	}
	floor := exponentOf(a) - int(max(z.Prec(), a.Prec())) - 2
	if b.Sign() != 0 && exponentOf(b) < floor {
		b = shifted(big.NewFloat(float64(b.Sign())), floor)
	}
	return z.Add(a, b)
}

// Sub returns x − y.
func (p Precision) Sub(x, y Interval) Interval { return p.Add(x, y.Neg()) }

// Mul returns x·y.
func (p Precision) Mul(x, y Interval) Interval {
	switch {
	case !x.IsKnown() || !y.IsKnown():
		return Interval{}
	case x.isNegative():
		return p.Mul(x.Neg(), y).Neg()
	case y.isNegative():
		return p.Mul(x, y.Neg()).Neg()
	case x.lo.Sign() >= 0 && y.lo.Sign() >= 0:
		return between(p.down().Mul(x.lo, y.lo), p.up().Mul(x.hi, y.hi))
	}
	lo := smaller(p.down().Mul(x.lo, y.hi), p.down().Mul(x.hi, y.lo))
	hi := larger(p.up().Mul(x.lo, y.lo), p.up().Mul(x.hi, y.hi))
	return between(lo, hi)
}

// Div returns x/y.
func (p Precision) Div(x, y Interval) Interval {
	switch {
	case y.isNegative():
		return p.Div(x, y.Neg()).Neg()
	case !x.IsKnown() || !y.isPositive():
		return Interval{}
	case x.isNegative():
		return p.Div(x.Neg(), y).Neg()
	case x.lo.Sign() >= 0:
		return between(p.down().Quo(x.lo, y.hi), p.up().Quo(x.hi, y.lo))
	}
	return between(p.down().Quo(x.lo, y.lo), p.up().Quo(x.hi, y.lo))
}

// widened returns x ± |by|.
func (p Precision) widened(x, by Interval) Interval {
	if !by.IsKnown() {
		return by
	}
	radius := by.magnitude()
	return p.Add(x, Interval{new(big.Float).Neg(radius), radius})
}

// OfWide returns x, or unknown if x is not finite.
func (p Precision) OfWide(x wide.Number) Interval {
	return p.Add(Point(x.Hi), p.Add(Point(x.Lo), Of(interval.Point(0).Widen(x.Err))))
}

// Wide returns x in double-double.
func (p Precision) Wide(x Interval) (sum wide.Number) {
	for range 2 {
		span, _, _ := x.Floats()
		sum = sum.Add(wide.Of(span.Mid()))
		x = p.Sub(x, Point(span.Mid()))
	}
	rest, _, _ := x.Floats()
	return sum.Widen(rest.Mag())
}
