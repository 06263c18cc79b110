package simd

// Add sets dst to a + b.
func Add(dst, a, b []float64) { addKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Sub sets dst to a - b.
func Sub(dst, a, b []float64) { subKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Mul sets dst to a * b.
func Mul(dst, a, b []float64) { mulKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Div sets dst to a / b.
func Div(dst, a, b []float64) { divKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Max sets dst to the larger of a and b, or NaN if either is.
func Max(dst, a, b []float64) { maxKernel(dst, a[:len(dst)], b[:len(dst)]) }

// Abs sets dst to |a|.
func Abs(dst, a []float64) { absKernel(dst, a[:len(dst)]) }

// Relu sets dst to max(a, 0).
func Relu(dst, a []float64) { reluKernel(dst, a[:len(dst)]) }

// Step sets dst to 1 where a >= 0 and to 0 where a < 0.
func Step(dst, a []float64) { stepKernel(dst, a[:len(dst)]) }

// Floor sets dst to a rounded down.
func Floor(dst, a []float64) { floorKernel(dst, a[:len(dst)]) }

// Sqrt sets dst to the square root of a.
func Sqrt(dst, a []float64) { sqrtKernel(dst, a[:len(dst)]) }

// Select sets dst to a where cond is not zero, to b where it is, and to NaN
// where it is NaN. A NaN in the branch not taken has no effect.
func Select(dst, cond, a, b []float64) {
	selectKernel(dst, cond[:len(dst)], a[:len(dst)], b[:len(dst)])
}
