// Package doubled is double-double arithmetic: a number is the unrounded sum of two floats, which gives about
// 32 digits. See Joldes, Muller and Popescu, "Tight and rigorous error bounds for basic building blocks of
// double-word arithmetic" (2017).
//
// No product is left for the compiler to fuse, so every processor with a fused multiply-add gives the same bits.
package doubled

import (
	"cmp"
	"math"

	"approx/internal/fused"
)

// Number is Hi + Lo, where Hi is the float nearest to that sum. Barring underflow, products, quotients and
// roots are good to 2⁻¹⁰⁰ of the result, and sums to 2⁻¹⁰³ of the larger term.
type Number struct{ Hi, Lo float64 }

// TwoSum returns the rounded sum s and its error e: a + b = s + e exactly,
// unless a step overflows, which makes e NaN.
func TwoSum(a, b float64) (s, e float64) {
	a, b = float64(a), float64(b) // keeps a caller's product from fusing
	s = a + b
	v := s - a
	return s, (a - (s - v)) + (b - v)
}

// TwoProduct returns the rounded product p and its error e: a·b = p + e exactly,
// unless p overflows or |p| < 2⁻⁹⁶⁸, where e may be off by up to 2⁻¹⁰⁷⁵.
func TwoProduct(a, b float64) (p, e float64) {
	p = float64(a * b)
	return p, fused.Exact(a, b, -p)
}

// Of returns x.
func Of(x float64) Number { return Number{Hi: x} }

// Sum returns a + b exactly.
func Sum(a, b float64) Number {
	s, e := TwoSum(a, b)
	return Number{s, e}
}

// Join is a quicker Sum, for a small number and a larger one.
func Join(large, small float64) Number {
	s := large + small
	return Number{s, small - (s - large)}
}

// Neg returns −a.
func (a Number) Neg() Number { return Number{-a.Hi, -a.Lo} }

// Scale multiplies by a power of two.
func (a Number) Scale(power float64) Number {
	return Number{float64(a.Hi * power), float64(a.Lo * power)}
}

// Add returns a + b.
func (a Number) Add(b Number) Number {
	s, e := TwoSum(a.Hi, b.Hi)
	return Join(s, e+(a.Lo+b.Lo))
}

// Sub returns a − b.
func (a Number) Sub(b Number) Number { return a.Add(b.Neg()) }

// Plus is Add for a float.
func (a Number) Plus(b float64) Number {
	s, e := TwoSum(a.Hi, b)
	return Join(s, e+a.Lo)
}

// Mul returns a·b. With u = 2⁻⁵³, it drops a.Lo·b.Lo and rounds two sums, which costs 1, 2 and 3 times u²·|a·b|.
// Rounding the two cross products as well makes that 8u², or 2⁻¹⁰³, in all.
func (a Number) Mul(b Number) Number {
	p, e := TwoProduct(a.Hi, b.Hi)
	return Join(p, fused.MulAdd(a.Hi, b.Lo, fused.MulAdd(a.Lo, b.Hi, e)))
}

// Times is Mul for a float.
func (a Number) Times(b float64) Number {
	p := float64(a.Hi * b)
	return Join(p, fused.Exact(a.Hi, b, -p)+float64(a.Lo*b))
}

// Div returns a/b.
func (a Number) Div(b Number) Number {
	q := float64(a.Hi / b.Hi)
	return Join(q, float64((fused.Exact(-q, b.Hi, a.Hi)+(a.Lo-float64(q*b.Lo)))/b.Hi))
}

// Sqrt returns the square root of a.
func (a Number) Sqrt() Number {
	if a.Hi == 0 {
		return Number{}
	}
	r := math.Sqrt(a.Hi)
	return Join(r, (fused.Exact(-r, r, a.Hi)+a.Lo)/(r+r))
}

// Compare returns −1, 0 or 1 as a is below, at or above b.
func (a Number) Compare(b Number) int {
	return cmp.Or(cmp.Compare(a.Hi, b.Hi), cmp.Compare(a.Lo, b.Lo))
}

// Ceiling returns the first float that is not below a.
func (a Number) Ceiling() float64 {
	if a.Lo > 0 {
		return math.Nextafter(a.Hi, math.Inf(1))
	}
	return a.Hi
}
