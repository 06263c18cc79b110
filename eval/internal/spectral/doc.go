// Package spectral turns a long sum of waves, or a long Chebyshev series, into a Chebyshev series for one stretch,
// with a bound on the difference. That takes about n·log(n) for n terms.
//
// Both are trigonometric sums, since T_k(cos θ) = cos kθ. There are three steps:
//
//  1. A Fourier transform gives the sum on an even grid, which has eight points or more to each period.
//  2. Lagrange's formula on the nearest points of that grid gives the sum at the Chebyshev points of the stretch.
//  3. Another transform turns those values into coefficients, and the last of them, which are tiny, are dropped.
//
// The rounding of each step is bounded beforehand. Below, u is 2⁻⁵³. Each margin is rounded up far enough to cover
// the terms in u², and the bounds hold whether or not a multiply-add is fused.
package spectral

const (
	ulp = 0x1p-53 // u, the most that a rounding changes a number, relatively
	// sumGrow covers the rounding of a sum of up to 2²² non-negative floats, and of a few products with it.
	sumGrow = 1 + 0x1p-30
	// underflow covers all the subnormal roundings of one transform, or of one step of a recurrence.
	underflow = 0x1p-1030
)
