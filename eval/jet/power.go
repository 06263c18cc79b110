package jet

import (
	"math"

	"approx/eval/interval"
)

// Sqrt sets dst to the square root of a.
func Sqrt(dst, a Series) {
	dst[0] = interval.Sqrt(a[0])
	if a[0].Lo <= 0 {
		dst[1:].unknown()
		return
	}
	continueRoot(dst, a, half, dst[0])
}

// Cbrt sets dst to the cube root of a.
func Cbrt(dst, a Series) {
	dst[0] = interval.Cbrt(a[0])
	if a[0].Contains(0) {
		dst[1:].unknown()
		return
	}
	continueRoot(dst, a, over(one, 3), dst[0].Sqr())
}

// continueRoot completes dst = aᵖ from its constant term and cofactor = a[0]¹⁻ᵖ.
func continueRoot(dst, a Series, p, cofactor interval.Interval) {
	if len(dst) > 1 {
		dst[1] = a[1].Mul(p).Div(cofactor)
		continuePower(dst, a, p, 2)
	}
}

// continuePower sets the terms of dst = aᵖ from first on, for an a[0] without zero.
// It solves a·y′ = p·a′·y.
func continuePower(dst, a Series, p interval.Interval, first int) {
	a = a.trimmed()
	for k := first; k < len(dst); k++ {
		total := zero
		for j := 1; j <= min(k, len(a)-1); j++ {
			weight := p.Scale(float64(j)).Shift(float64(j - k))
			total = total.Add(weight.Mul(a[j]).Mul(dst[k-j]))
		}
		dst[k] = over(total, k).Div(a[0])
	}
}

// PowConst sets dst to aᵖ. If p is an integer, a[0] may have any sign.
func PowConst(dst, a Series, p float64) {
	x, exponent, whole := a[0], interval.Point(p), p == math.Trunc(p)
	switch {
	case !exponent.IsFinite():
		dst.unknown()
	case p == 0.5:
		Sqrt(dst, a)
	case whole && p >= 0:
		naturalPower(dst, a, p)
	case x.Lo < 0 && !whole, x.Contains(0) && p < 0:
		dst[0] = interval.Pow(x, exponent)
		dst[1:].unknown()
	case x.Contains(0): // the derivatives of order under p exist
		n := int(min(math.Ceil(p), float64(len(dst))))
		binomial(dst[:n], a[:n], p)
		dst[n:].unknown()
	default:
		// Dividing by x is tight only once the power of x is negative.
		n := 1
		if p > 0 && !x.IsPoint() && a.isLinear() {
			n = int(min(math.Ceil(p)+1, float64(len(dst))))
		}
		binomial(dst[:n], a[:n], p)
		continuePower(dst, a, exponent, n)
	}
}

// naturalPower sets dst to aᵖ for an integer p ≥ 0.
func naturalPower(dst, a Series, p float64) {
	if p == 0 || len(a.trimmed()) <= 2 {
		n := int(min(p+1, float64(len(dst))))
		binomial(dst[:n], a[:n], p)
		clear(dst[n:])
		return
	}
	square := new(buffer).series(len(dst))
	fraction, bits := math.Frexp(p)
	copy(dst, a)
	for fraction = 2*fraction - 1; bits > 1; bits-- { // p's bits after the leading one
		Sqr(square, dst)
		fraction *= 2
		if fraction >= 1 {
			fraction--
			Mul(dst, square, a)
		} else {
			copy(dst, square)
		}
	}
	dst[0] = interval.Pow(a[0], interval.Point(p))
}

// binomial sets dst to Σ C(p, k)·a[0]ᵖ⁻ᵏ·(a − a[0])ᵏ.
func binomial(dst, a Series, p float64) {
	exponent, choose := interval.Point(p), one
	clear(dst)
	dst[0] = interval.Pow(a[0], exponent)
	// power is ((a − a[0])/t)ᵏ, for the series' variable t.
	rest, power := a.trimmed()[1:], new(buffer).series(len(dst))
	power[0] = one
	for k, n := 1, 1; k < len(dst) && len(rest) > 0; k++ {
		choose = over(choose.Mul(exponent), k)
		exponent = exponent.Shift(-1)
		factor := Series{choose.Mul(signedPower(a[0], exponent))}
		n = min(n+len(rest)-1, len(dst)-k)
		for j := n - 1; j >= 0; j-- {
			power[j] = term(rest, power, j)
			dst[k+j] = dst[k+j].Add(term(factor, power, j))
		}
	}
}

// signedPower encloses xʸ. Past 2⁵³ an integer y has become a range, for which
// interval.Pow would leave out a negative x.
func signedPower(x, y interval.Interval) interval.Interval {
	if x.Lo >= 0 || y.IsPoint() {
		return interval.Pow(x, y)
	}
	return zero.Widen(interval.Pow(x.Abs(), y).Hi)
}
