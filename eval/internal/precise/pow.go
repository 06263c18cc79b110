package precise

import (
	"math"
	"math/bits"

	"approx/internal/doubled"
)

// Pow locates xʸ. A negative x needs an integer y; 0⁰ is 1; infinities give limits.
func Pow(x, y float64) Result {
	switch {
	case math.IsNaN(x) || math.IsNaN(y), x < 0 && y != math.Trunc(y):
		return undefined()
	case y == 0:
		return exact(1)
	case math.Signbit(x) && math.Abs(y) < 0x1p53 && y == math.Trunc(y) && int64(y)&1 == 1:
		return positivePow(-x, y).signed(x)
	}
	return positivePow(math.Abs(x), y)
}

func positivePow(x, y float64) Result {
	grows := (x > 1) == (y > 0)
	if x == 1 {
		return exact(1)
	}
	if x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		if grows {
			return exact(math.Inf(1))
		}
		return exact(0)
	}
	l := log(doubled.Of(x))
	size := math.Abs(l.Hi * y)
	switch {
	case size > expLimit:
		return Exp(l.Hi * y)
	case size < 0x1p-55 && grows:
		return beside(1, 1)
	case size < 0x1p-55:
		return beside(1, -1)
	}
	// The exponent's absolute error becomes the power's relative one.
	m, k := scaledExp(l.Times(y))
	r := roundScaled(m, k, tolerance+float64(size*0x1p-66))
	if r.unsure() && powerFits(x, y) {
		return exact(r.Near)
	}
	return r
}

// powerFits reports whether xʸ has at most 53 significant bits, for a finite
// positive x other than 1.
func powerFits(x, y float64) bool {
	odd, exponent := oddPart(x)
	for ; y != math.Trunc(y); y *= 2 {
		root := uint64(math.Sqrt(float64(odd)))
		if root*root != odd || exponent%2 != 0 {
			return false
		}
		odd, exponent = root, exponent/2
	}
	if odd == 1 {
		return true
	}
	for power := uint64(1); y > 0; y-- {
		var carry uint64
		carry, power = bits.Mul64(power, odd)
		if carry != 0 || power >= 1<<53 {
			return false
		}
	}
	return y == 0
}

// oddPart writes a finite x > 0 as odd·2^exponent.
func oddPart(x float64) (odd uint64, exponent int) {
	fraction, exponent := math.Frexp(x)
	whole := uint64(fraction * 0x1p53)
	zeros := bits.TrailingZeros64(whole)
	return whole >> zeros, exponent - 53 + zeros
}

// Cbrt locates the cube root. It takes whole powers of 8 out first, so that the
// logarithm is under 3 and the error under 2⁻⁶⁶.
func Cbrt(x float64) Result {
	if x == 0 || x*0 != 0 {
		return exact(x)
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	reduced := doubled.Of(float64(fraction * twoTo(exponent%3)))
	m, k := scaledExp(log(reduced).Div(doubled.Of(3)))
	r := roundScaled(m, k+exponent/3, tolerance)
	if r.unsure() && Pow(r.Near, 3) == exact(math.Abs(x)) {
		r = exact(r.Near)
	}
	return r.signed(x)
}
