package chebyshev

import (
	"math"
	"math/bits"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"

	"approx/eval/elementary"
)

// newDFT returns an in-place discrete Fourier transform of length n that takes
// O(n log n) for every n. gonum's own is quadratic in a large prime factor.
func newDFT(n int) func([]complex128) {
	if !hasOnlySmallFactors(n) {
		return newChirpDFT(n)
	}
	fft := fourier.NewCmplxFFT(n)
	return func(x []complex128) { fft.Coefficients(x, x) }
}

func hasOnlySmallFactors(n int) bool {
	for _, prime := range [...]int{2, 3, 5, 7, 11, 13} {
		for n%prime == 0 {
			n /= prime
		}
	}
	return n == 1
}

// newChirpDFT is Bluestein's method: as 2jk = j² + k² - (k-j)², the transform is
// a convolution, which can be padded to a power of two.
func newChirpDFT(n int) func([]complex128) {
	size := 1 << bits.Len(uint(2*n-2))
	fft := fourier.NewCmplxFFT(size)
	chirp := make([]complex128, n)
	filter := make([]complex128, size)
	for k := range chirp {
		chirp[k] = turn(int(int64(k)*int64(k)%int64(2*n)), n)
		filter[k] = cmplx.Conj(chirp[k]) * complex(1/float64(size), 0)
		filter[(size-k)%size] = filter[k]
	}
	fft.Coefficients(filter, filter)
	padded := make([]complex128, size)
	return func(x []complex128) {
		clear(padded[n:])
		for k, c := range chirp {
			padded[k] = x[k] * c
		}
		fft.Coefficients(padded, padded)
		for k, f := range filter {
			padded[k] *= f
		}
		fft.Sequence(padded, padded)
		for k, c := range chirp {
			x[k] = padded[k] * c
		}
	}
}

// turn returns exp(-iπk/n) for k >= 0. Whole quarter turns are taken off in
// integers, so the angle's rounding does not grow with k.
func turn(k, n int) complex128 {
	quarters := (4*k + n) / (2 * n)
	angle := math.Pi * float64(2*k-quarters*n) / float64(2*n)
	rest := complex(elementary.Cos(angle), -elementary.Sin(angle))
	return rest * [...]complex128{1, -1i, -1, 1i}[quarters%4]
}
