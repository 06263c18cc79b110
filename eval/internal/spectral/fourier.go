package spectral

import (
	"math"
	"math/bits"
	"sync"

	"approx/eval/elementary"
)

// rootError bounds the distance of a computed root of unity from the true one. The angle, of at most π/2, has the
// 0.36u of π and one rounding, which make 2.2u. Its sine and cosine are each within 0.51u, which make 0.8u.
const rootError = 3 * ulp

var rootTables [bits.UintSize]struct {
	once  sync.Once
	roots []complex128
}

// rootsOfUnity returns exp(2πik/n) for k from 0 to n/2. n is a power of two.
func rootsOfUnity(n int) []complex128 {
	table := &rootTables[bits.Len(uint(n))]
	table.once.Do(func() {
		table.roots = make([]complex128, n/2+1)
		for k := range n/4 + 1 {
			angle := math.Pi * (float64(2*k) / float64(n))
			cos, sin := elementary.Cos(angle), elementary.Sin(angle)
			table.roots[n/2-k], table.roots[k] = complex(-cos, sin), complex(cos, sin)
		}
	})
	return table.roots
}

// transform returns Σ x[k]·exp(2πijk/n) for each j < n. n is a power of two, and at least len(x), which is not 0.
func transform(x []complex128, n int) []complex128 {
	sums := make([]complex128, n)
	transformStrided(sums, x, 1)
	return sums
}

// transformStrided is Cooley and Tukey's method on x[0], x[stride] and so on, followed by zeros.
func transformStrided(sums, x []complex128, stride int) {
	if len(x) <= stride {
		for j := range sums {
			sums[j] = x[0]
		}
		return
	}
	half := len(sums) / 2
	even, odd := sums[:half], sums[half:][:half]
	transformStrided(even, x, 2*stride)
	transformStrided(odd, x[stride:], 2*stride)
	for j, root := range rootsOfUnity(len(sums))[:half] {
		turned := times(root, odd[j])
		even[j], odd[j] = even[j]+turned, even[j]-turned
	}
}

// times is a·b with no fused operation. It is within 2√2·u of that product, relatively.
func times(a, b complex128) complex128 {
	return complex(float64(real(a)*real(b))-float64(imag(a)*imag(b)), float64(real(a)*imag(b))+float64(imag(a)*real(b)))
}

// transformError is the relative error of a transform of length n, in two senses: each sum is within it of Σ|x[k]|,
// and the vector of sums is within it of its own length. See Higham, "Accuracy and stability of numerical algorithms", §24.1.
//
// Each of the log₂(n) stages forms a ± root·b. The root, the product and the sum lose 3u, 2.83u and u. That is a share of
// |a| + |b| for each result, and of the length of the pair of results for that pair.
func transformError(n int) float64 {
	return float64(float64(bits.Len(uint(n-1))) * (rootError + 4*ulp))
}

// powerOfTwo returns the least that is at least n.
func powerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }
