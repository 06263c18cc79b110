// Package wide is double-double arithmetic with a rigorous error bound.
// An operation whose result fits two floats adds no error.
//
// It takes the exact sums and products of package doubled, and adds to Err the very terms that it drops.
// Below, u is 2⁻⁵³ and η is the least subnormal. Sums of floats are exact among subnormals, and a product loses at most η/2.
package wide

import (
	"math"

	"approx/eval/interval"
	"approx/internal/doubled"
)

// Number stands for some real within Err of Hi + Lo. Hi is the float nearest that sum.
// A Number that is not finite stands for any real.
type Number struct{ Hi, Lo, Err float64 }

const (
	// Grow covers the rounding of up to six additions of non-negative error terms. Each keeps at least 1 − u of
	// its sum, and so does the product by Grow itself: (1 − u)⁷·(1 + 8u) > 1.
	Grow = 1 + 0x1p-50
	// Below underflowLimit a product's residual may not be a float.
	underflowLimit = 0x1p-960
)

// Of returns x exactly.
func Of(x float64) Number { return Number{Hi: x} }

// Enclosing returns a Number that covers x.
func Enclosing(x interval.Interval) Number {
	if x.IsPoint() {
		return Of(x.Lo)
	}
	middle := Of(x.Lo).Add(Of(x.Hi)).Mul(Of(0.5))
	return middle.Widen(Product(interval.AddUp(x.Hi, -x.Lo), 0.5))
}

// Product returns an upper bound of a·b for non-negative a and b, with 0·∞ = 0.
// Its two products lose 2u of the result, which Grow covers, or η in all by underflow.
func Product(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	p := float64(float64(a*b) * Grow)
	if p < underflowLimit {
		p += math.SmallestNonzeroFloat64
	}
	return p
}

// Add returns a + b.
func (a Number) Add(b Number) Number {
	sum, rest := doubled.TwoSum(a.Hi, b.Hi)
	if a.Lo == 0 && b.Lo == 0 {
		return Number{sum, rest, float64((a.Err + b.Err) * Grow)}
	}
	low, lost1 := doubled.TwoSum(a.Lo, b.Lo)
	low, lost2 := doubled.TwoSum(low, rest)
	sum, low = doubled.TwoSum(sum, low)
	return Number{sum, low, float64((a.Err + b.Err + math.Abs(lost1) + math.Abs(lost2)) * Grow)}
}

// Sub returns a − b.
func (a Number) Sub(b Number) Number { return a.Add(b.Neg()) }

// Neg returns −a.
func (a Number) Neg() Number { return Number{-a.Hi, -a.Lo, a.Err} }

// Mul returns a·b.
//
// The operands' errors move it by at most |a|·b.Err + |b|·a.Err, with their own errors in |a| and |b|. The product of
// the low parts is dropped, and so are the residuals of two cross products and two sums. Each of the three products'
// residuals can be off by η/2 under underflowLimit.
func (a Number) Mul(b Number) Number {
	product, rest := doubled.TwoProduct(a.Hi, b.Hi)
	var err float64
	if a.Err != 0 || b.Err != 0 {
		err = Product(a.Mag(), b.Err) + Product(b.Mag(), a.Err)
	}
	if a.Hi == 0 || b.Hi == 0 {
		return Number{product, rest, float64(err * Grow)}
	}
	if a.Lo != 0 || b.Lo != 0 {
		left, lost1 := doubled.TwoProduct(a.Hi, b.Lo)
		right, lost2 := doubled.TwoProduct(a.Lo, b.Hi)
		cross, lost3 := doubled.TwoSum(left, right)
		low, lost4 := doubled.TwoSum(cross, rest)
		product, rest = doubled.TwoSum(product, low)
		err = float64(err*Grow) + math.Abs(lost1) + math.Abs(lost2) + math.Abs(lost3) + math.Abs(lost4) +
			Product(math.Abs(a.Lo), math.Abs(b.Lo))
		if (a.Lo != 0 && math.Abs(right) < underflowLimit) || (b.Lo != 0 && math.Abs(left) < underflowLimit) {
			err += 2 * math.SmallestNonzeroFloat64
		}
	}
	if math.Abs(product) < underflowLimit {
		err += math.SmallestNonzeroFloat64
	}
	return Number{product, rest, float64(err * Grow)}
}

// Div returns a/b, which is not finite where b may be 0.
// Whatever the quotient q, a/b − q is (a − b·q)/b, and that residual is enclosed.
func (a Number) Div(b Number) Number {
	least := b.Interval().Mig()
	if least == 0 {
		return Number{Err: math.Inf(1)}
	}
	first := a.Hi / b.Hi
	second := a.Sub(b.Mul(Of(first))).Hi / b.Hi
	quotient := Of(first).Add(Of(second))
	residual := a.Sub(b.Mul(quotient))
	quotient.Err = interval.DivUp(residual.Mag(), least)
	return quotient
}

// Widen adds r to the error bound.
func (a Number) Widen(r float64) Number {
	a.Err = float64((a.Err + r) * Grow)
	return a
}

// Nominal returns Hi + Lo with no error.
func (a Number) Nominal() Number { return Number{Hi: a.Hi, Lo: a.Lo} }

// Mag returns an upper bound of |a|.
func (a Number) Mag() float64 {
	if !a.IsFinite() {
		return math.Inf(1)
	}
	return float64((math.Abs(a.Hi) + math.Abs(a.Lo) + a.Err) * Grow)
}

// IsFinite reports whether a says anything about its value.
func (a Number) IsFinite() bool { return a.Hi*0+a.Lo*0+a.Err*0 == 0 }

// IsFloat reports whether a is exactly Hi.
func (a Number) IsFloat() bool { return a.Lo == 0 && a.Err == 0 }

// Is reports whether a is exactly x.
func (a Number) Is(x float64) bool { return a.Hi == x && a.IsFloat() }

// AtLeast reports whether a ≥ x for certain.
func (a Number) AtLeast(x float64) bool { return a.Sub(Of(x)).Interval().Lo >= 0 }

// Below reports whether a < x for certain.
func (a Number) Below(x float64) bool { return a.Sub(Of(x)).Interval().Hi < 0 }

// Interval returns the floats that bracket a.
func (a Number) Interval() interval.Interval {
	switch {
	case !a.IsFinite():
		return interval.Entire
	case a.IsFloat():
		return interval.Point(a.Hi)
	}
	return interval.Interval{
		Lo: interval.AddDown(a.Hi, interval.AddDown(a.Lo, -a.Err)),
		Hi: interval.AddUp(a.Hi, interval.AddUp(a.Lo, a.Err)),
	}
}

// Equals reports whether a and b are known to be the same number.
func (a Number) Equals(b Number) bool { return a == b && a.Err == 0 }
