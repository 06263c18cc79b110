package simd

import (
	"math"

	"approx/eval/elementary"
	"approx/internal/fused"
)

// Pow sets dst to a^b. A negative a needs an integer b, and 0^0 is 1.
func Pow(dst, a, b []float64) { powKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Cbrt sets dst to the real cube root of a.
func Cbrt(dst, a []float64) { cbrtKernel(dst, a[:len(dst)]) }

// Exp sets dst to e^a.
func Exp(dst, a []float64) { expKernel(dst, a[:len(dst)]) }

// Expm1 sets dst to e^a - 1.
func Expm1(dst, a []float64) { expm1Kernel(dst, a[:len(dst)]) }

// Log sets dst to the natural logarithm of a.
func Log(dst, a []float64) { logKernel(dst, a[:len(dst)]) }

// Log1p sets dst to log(1 + a).
func Log1p(dst, a []float64) { log1pKernel(dst, a[:len(dst)]) }

// Log2 sets dst to the binary logarithm of a.
func Log2(dst, a []float64) { log2Kernel(dst, a[:len(dst)]) }

// Log10 sets dst to the decimal logarithm of a.
func Log10(dst, a []float64) { log10Kernel(dst, a[:len(dst)]) }

// Asin sets dst to the arcsine of a.
func Asin(dst, a []float64) { asinKernel(dst, a[:len(dst)]) }

// Acos sets dst to the arccosine of a.
func Acos(dst, a []float64) { acosKernel(dst, a[:len(dst)]) }

// Atan sets dst to the arctangent of a.
func Atan(dst, a []float64) { atanKernel(dst, a[:len(dst)]) }

// Sinh sets dst to the hyperbolic sine of a.
func Sinh(dst, a []float64) { sinhKernel(dst, a[:len(dst)]) }

// Cosh sets dst to the hyperbolic cosine of a.
func Cosh(dst, a []float64) { coshKernel(dst, a[:len(dst)]) }

// Tanh sets dst to the hyperbolic tangent of a.
func Tanh(dst, a []float64) { tanhKernel(dst, a[:len(dst)]) }

// Sech sets dst to 1/cosh a.
func Sech(dst, a []float64) { sechKernel(dst, a[:len(dst)]) }

// Erf sets dst to the error function of a.
func Erf(dst, a []float64) { erfKernel(dst, a[:len(dst)]) }

// Sigmoid sets dst to 1/(1 + e^-a).
func Sigmoid(dst, a []float64) { sigmoidKernel(dst, a[:len(dst)]) }

// Softplus sets dst to log(1 + e^a).
func Softplus(dst, a []float64) { softplusKernel(dst, a[:len(dst)]) }

// Gelu sets dst to a Φ(a), where Φ is the standard normal distribution function.
func Gelu(dst, a []float64) { geluKernel(dst, a[:len(dst)]) }

// Sin sets dst to the sine of a.
func Sin(dst, a []float64) { periodic(dst, a, sinKernel, elementary.Sin) }

// Cos sets dst to the cosine of a.
func Cos(dst, a []float64) { periodic(dst, a, cosKernel, elementary.Cos) }

// Tan sets dst to the tangent of a.
func Tan(dst, a []float64) { periodic(dst, a, tanKernel, elementary.Tan) }

// reducible is the largest angle that the trigonometric kernels take: 2^42, or 2^26 where
// lessMultiple has no fused multiply-add.
const reducible = float64(1 << 42 >> (16 * (fused.Roundings - 1)))

// periodic runs a kernel that stops short of huge angles, and gives those to scalar.
func periodic(dst, a []float64, kernel func(dst, a []float64) int, scalar func(float64) float64) {
	a = a[:len(dst)]
	for i := kernel(dst, a); i < len(a); {
		end := i
		for end < len(a) && !(math.Abs(a[end]) > reducible) {
			end++
		}
		kernel(dst[i:end], a[i:end])
		for i = end; i < len(a) && math.Abs(a[i]) > reducible; i++ {
			dst[i] = scalar(a[i])
		}
	}
}
