package precise

import (
	"math"

	"approx/internal/doubled"
)

const (
	// Under small, x² is less than half a step of 1, so that a series
	// x + c·x³ + … or 1 + c·x² + … with |c| ≤ 1/2 rounds to its first term.
	small = 0x1p-27
	// Past oneSided, e⁻ˣ is under 2⁻¹¹⁵ of eˣ.
	oneSided = 40
)

// Sinh locates the hyperbolic sine. No step cancels, so the error is that of expm1.
func Sinh(x float64) Result {
	size := math.Abs(x)
	switch {
	case size < small:
		return beside(x, x)
	case size <= oneSided:
		e := expm1(size)
		return round(e.Add(e.Div(e.Plus(1))).Scale(0.5)).signed(x)
	}
	return Cosh(x).signed(x)
}

// scaledCosh returns cosh(x) as m·2ᵏ.
func scaledCosh(x float64) (m pair, k int) {
	m, k = scaledExp(doubled.Of(math.Abs(x)))
	if math.Abs(x) <= oneSided {
		m = m.Add(doubled.Of(twoTo(-2 * k)).Div(m))
	}
	return m, k - 1
}

// Cosh locates the hyperbolic cosine.
func Cosh(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < small:
		return beside(1, math.Abs(x))
	}
	m, k := scaledCosh(x)
	return roundScaled(m, k, tolerance)
}

// Sech locates 1/cosh(x).
func Sech(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < small:
		return beside(1, -math.Abs(x))
	}
	m, k := scaledCosh(x)
	return roundScaled(doubled.Of(1).Div(m), -k, tolerance)
}

// Tanh locates the hyperbolic tangent.
func Tanh(x float64) Result {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return undefined()
	case size < small:
		return beside(x, -x)
	case size > 20:
		return beside(1, -1).signed(x)
	}
	e := expm1(2 * size)
	return round(e.Div(e.Plus(2))).signed(x)
}

// Past farOut, the inverses of sinh and cosh are log(2x) to within 2⁻⁸¹.
const farOut = 0x1p40

// Asinh locates log1p(x + x²/(1 + √(1 + x²))), for x ≥ 0. No step cancels, so the error is that of log1p.
func Asinh(x float64) Result {
	size := math.Abs(x)
	switch {
	case x*0 != 0:
		return exact(x)
	case size < small:
		return beside(x, -x)
	case size > farOut:
		return round(log(doubled.Of(size)).Add(ln2)).signed(x)
	}
	square := doubled.Of(size).Times(size)
	return round(log1p(square.Div(square.Plus(1).Sqrt().Plus(1)).Plus(size))).signed(x)
}

// Acosh locates log1p(x − 1 + √((x − 1)·(x + 1))).
func Acosh(x float64) Result {
	switch {
	case !(x >= 1):
		return undefined()
	case x == 1:
		return exact(0)
	case x > farOut:
		return Asinh(x)
	}
	excess := doubled.Sum(x, -1)
	return round(log1p(excess.Add(excess.Mul(doubled.Sum(x, 1)).Sqrt())))
}

// Atanh locates log1p(2x/(1 − x))/2, for x ≥ 0.
func Atanh(x float64) Result {
	size := math.Abs(x)
	switch {
	case size < small:
		return beside(x, x)
	case size < 1:
		return round(log1p(doubled.Of(size + size).Div(doubled.Sum(1, -size))).Scale(0.5)).signed(x)
	case size == 1:
		return exact(math.Inf(1)).signed(x)
	}
	return undefined()
}
