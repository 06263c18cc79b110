package sample

import (
	"math"
	"slices"
	"sort"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
	"approx/internal/fused"
	"approx/internal/measure"
)

// axis is n equally spaced points on a side, ends included, or its middle if n is 1.
type axis struct {
	side interval.Interval
	n    int64
	step float64
	// table holds the points, unless the grid is one long line.
	table []float64
}

// newAxes lays out a grid of at most the given number of points.
func newAxes(domain eval.Box, points int64) []axis {
	const longestTable = 1 << 15
	axes := make([]axis, len(domain))
	for k, n := range axisCounts(len(domain), points) {
		a := axis{side: domain[k], n: n, step: (domain[k].Hi - domain[k].Lo) / float64(max(n-1, 1))}
		if len(domain) > 1 || n <= longestTable {
			a.table = a.tabulate()
		}
		axes[k] = a
	}
	return axes
}

// axisCounts gives each axis the dim-th root of points, rounded down. If that is
// 1, as many axes as the points allow get both their ends.
func axisCounts(dim int, points int64) []int64 {
	root := int64(math.Pow(float64(points), 1/float64(dim))) + 1
	for !powerFits(root, dim, points) {
		root--
	}
	counts := slices.Repeat([]int64{root}, dim)
	for k := 0; root == 1 && points > 1; k, points = k+1, points/2 {
		counts[k] = 2
	}
	return counts
}

// powerFits reports whether base^exponent <= limit.
func powerFits(base int64, exponent int, limit int64) bool {
	for range exponent {
		limit /= base
	}
	return limit >= 1
}

// tabulate divides for each point, so that a short grid has the very numbers that
// its user would write: 0.3 among 11 points, and 0 in the middle of [−1, 1].
func (a *axis) tabulate() []float64 {
	if a.n == 1 {
		return []float64{a.side.Mid()}
	}
	table := make([]float64, a.n)
	for i := range table {
		table[i] = min(math.FMA(float64(i)/float64(a.n-1), a.side.Hi-a.side.Lo, a.side.Lo), a.side.Hi)
	}
	table[a.n-1] = a.side.Hi
	return table
}

func (a *axis) at(i int64) float64 {
	switch {
	case a.table != nil:
		return a.table[i]
	case i == a.n-1:
		return a.side.Hi
	}
	return fused.MulAdd(float64(i), a.step, a.side.Lo) // as simd.Ramp does
}

// firstFrom returns the index of the first point of s that is at least x, or s.hi if there is none.
func (a *axis) firstFrom(x float64, s span) int64 {
	isPast := func(i int64) bool { return i >= s.hi || i >= s.lo && a.at(i) >= x }
	guess := int64(floating.Clamp(math.Ceil((x-a.side.Lo)/a.step), float64(s.lo), float64(s.hi)))
	if isPast(guess) && !isPast(guess-1) {
		return guess
	}
	return s.lo + int64(sort.Search(int(s.hi-s.lo), func(i int) bool { return isPast(s.lo + int64(i)) }))
}

// fill sets dst to the points of a long line, from the given index on.
func (a *axis) fill(dst []float64, first int64) {
	simd.Ramp(dst, first, a.step, a.side.Lo)
	if first+int64(len(dst)) == a.n {
		dst[len(dst)-1] = a.side.Hi
	}
}

// masses sets dst to the probability of being nearest to each point from the given
// index on, under factor, or uniformly if that is nil. Using masses, not densities,
// copes with a law that is singular or narrower than the grid. Both dst and scratch
// must have room for one more number than dst holds.
func (a *axis) masses(dst []float64, first int64, factor *measure.Factor, scratch []float64) {
	n := len(dst)
	switch {
	case a.n == 1:
		dst[0] = 1
	case factor == nil:
		simd.Fill(dst, 1/float64(a.n-1))
		if first == 0 {
			dst[0] /= 2
		}
		if first+int64(n) == a.n {
			dst[n-1] /= 2
		}
	default:
		borders, below := dst[:n+1], scratch[:n+1]
		simd.Ramp(borders, first, a.step, a.side.Lo-a.step/2)
		factor.CDF(below, borders)
		simd.Sub(dst, below[1:], below[:n])
		simd.Relu(dst, dst)
	}
}

// span is the indices lo to hi−1 of an axis.
type span struct{ lo, hi int64 }

// expand fills dst with one axis's entry of table for consecutive points of a
// box of the grid, from the given offset on. The entry changes every stride points.
func expand(dst, table []float64, stride, offset int64) {
	k := int(offset / stride % int64(len(table)))
	if stride == 1 {
		for ; len(dst) > 0; k = 0 {
			dst = dst[copy(dst, table[k:]):]
		}
		return
	}
	period := int(min(stride*int64(len(table)), int64(len(dst))))
	for rest, run := dst[:period], stride-offset%stride; len(rest) > 0; run = stride {
		n := min(run, int64(len(rest)))
		simd.Fill(rest[:n], table[k])
		rest, k = rest[n:], k+1
		if k == len(table) {
			k = 0
		}
	}
	for filled := period; filled < len(dst); {
		filled += copy(dst[filled:], dst[:filled])
	}
}
