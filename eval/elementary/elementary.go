// Package elementary holds elementary functions that give the same bits on every
// processor, as those of package math do not.
//
// The error is under 0.51 ulp (0.6 for a Pow near overflow or underflow), and a
// result that is a float comes out exactly. A function returns NaN where it is
// undefined, and an infinity at a pole or on overflow.
package elementary

import (
	"math"

	"approx/eval/internal/precise"
)

// Exp returns eˣ.
func Exp(x float64) float64 { return precise.Exp(x).Near }

// Expm1 returns eˣ − 1.
func Expm1(x float64) float64 { return precise.Expm1(x).Near }

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return precise.Log(x).Near }

// Log1p returns log(1 + x).
func Log1p(x float64) float64 { return precise.Log1p(x).Near }

// Log2 returns the logarithm of x to base 2.
func Log2(x float64) float64 { return precise.Log2(x).Near }

// Log10 returns the logarithm of x to base 10.
func Log10(x float64) float64 { return precise.Log10(x).Near }

// Asin returns the arcsine of x.
func Asin(x float64) float64 { return precise.Asin(x).Near }

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return precise.Acos(x).Near }

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return precise.Atan(x).Near }

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 { return precise.Sinh(x).Near }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 { return precise.Cosh(x).Near }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 { return precise.Tanh(x).Near }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 { return precise.Asinh(x).Near }

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 { return precise.Acosh(x).Near }

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 { return precise.Atanh(x).Near }

// Atan2 returns the angle of the point (x, y). A zero has no sign, and the angle of the origin is 0.
func Atan2(y, x float64) float64 { return precise.Atan2(y, x) }

// Sech returns 1/cosh(x).
func Sech(x float64) float64 { return precise.Sech(x).Near }

// Erf returns the error function of x.
func Erf(x float64) float64 { return precise.Erf(x).Near }

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 { return precise.Cbrt(x).Near }

// Sigmoid returns 1/(1 + e⁻ˣ).
func Sigmoid(x float64) float64 { return precise.Sigmoid(x).Near }

// Softplus returns log(1 + eˣ).
func Softplus(x float64) float64 { return precise.Softplus(x).Near }

// Gelu returns x·Φ(x), where Φ is the normal distribution function.
func Gelu(x float64) float64 { return precise.Gelu(x).Near }

// Sin returns the sine of x.
func Sin(x float64) float64 { return new(precise.Angle).Set(x).Sin().Near }

// Cos returns the cosine of x.
func Cos(x float64) float64 { return new(precise.Angle).Set(x).Cos().Near }

// Tan returns the tangent of x.
func Tan(x float64) float64 { return new(precise.Angle).Set(x).Tan().Near }

// Pow returns xʸ, with 0⁰ = 1. A negative x needs an integer y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return float64(x * x)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	}
	return precise.Pow(x, y).Near
}

// Erfc returns 1 − erf(x).
func Erfc(x float64) float64 { return precise.Erfc(x).Near }

// LogCosh returns log(cosh(x)). It alone may be off by a few ulp.
func LogCosh(x float64) float64 {
	size := math.Abs(x)
	if size > 40 {
		return size - math.Ln2
	}
	half := Sinh(size / 2)
	return Log1p(2 * half * half)
}
