package chebyshev

import (
	"math"
	"math/bits"
	"slices"
)

// CosineSums returns Σ_i weights[i]·cos(kπ·u[i]) for k < count, with u in [0, 1],
// in O(len(u) + count·log(count)).
//
// On a fine even grid a short Lagrange stencil reproduces each cosine to
// rounding, so the weights are spread over their stencils and transformed once.
func CosineSums(u, weights []float64, count int) []float64 {
	cells := cellsFor(count)
	grid := make([]float64, cells+1)
	spread(u, weights, cells, func(node int, share float64) {
		grid[min(max(node, -node), 2*cells-node)] += share // a cosine is even about both ends
	})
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

// FourierSums returns Σ_i weights[i]·exp(−2πik·u[i]) for k < count, as [CosineSums] does.
func FourierSums(u, weights []float64, count int) []complex128 {
	cells := 2 * cellsFor(count)
	grid := make([]complex128, cells)
	spread(u, weights, cells, func(node int, share float64) {
		grid[node&(cells-1)] += complex(share, 0) // the mask wraps a node around the period
	})
	newDFT(cells)(grid)
	return grid[:count]
}

const stencil = 20

// cellsFor returns a power of 2 that is fine enough for that many half periods.
func cellsFor(count int) int {
	const oversampling = 8
	return 1 << bits.Len(uint(oversampling*count+stencil))
}

// spread shares each weight out among the nodes around its u, of which there are cells to a unit of u.
func spread(u, weights []float64, cells int, add func(node int, share float64)) {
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
		cell := math.Floor(position)
		productsOfOtherGaps(shares, position-cell, offsets)
		for j, share := range shares {
			add(int(cell+offsets[j]), float64(weight*(share/denominators[j])))
		}
	}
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
