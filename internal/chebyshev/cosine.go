package chebyshev

import (
	"math/bits"
	"slices"
)

// CosineSums returns Σ_i weights[i]·cos(kπ·u[i]) for k < count, with u in [0, 1],
// in O(len(u) + count·log(count)).
//
// On a fine even grid a short Lagrange stencil reproduces each cosine to
// rounding, so the weights are spread over their stencils and transformed once.
func CosineSums(u, weights []float64, count int) []float64 {
	const stencil, oversampling = 20, 8
	cells := 1 << bits.Len(uint(oversampling*count+stencil))
	grid := make([]float64, cells+1)
	offsets := make([]float64, stencil)
	denominators := make([]float64, stencil)
	for j := range offsets {
		offsets[j] = float64(j + 1 - stencil/2)
	}
	shares := make([]float64, stencil)
	for j, offset := range offsets {
		productsOfOtherGaps(shares, offset, offsets)
		denominators[j] = shares[j]
	}
	for i, weight := range weights {
		position := float64(u[i] * float64(cells))
		cell := int(position)
		productsOfOtherGaps(shares, position-float64(cell), offsets)
		for j, share := range shares {
			node := cell + int(offsets[j])
			node = min(max(node, -node), 2*cells-node) // a cosine is even about both ends
			grid[node] += float64(weight * (share / denominators[j]))
		}
	}
	// Transform is a trapezoid rule in θ = πu, which runs against t.
	grid[0] *= 2
	grid[cells] *= 2
	slices.Reverse(grid)
	Extrema.Transform(grid)
	grid[0] *= 2
	sums := make([]float64, count)
	for k := range sums {
		sums[k] = grid[k] * float64(cells/2)
	}
	return sums
}

// productsOfOtherGaps sets dst[j] to Π(x - points[i]) over i != j.
func productsOfOtherGaps(dst []float64, x float64, points []float64) {
	before, after := 1.0, 1.0
	for j, p := range points {
		dst[j] = before
		before *= x - p
	}
	for j, p := range slices.Backward(points) {
		dst[j] *= after
		after *= x - p
	}
}
