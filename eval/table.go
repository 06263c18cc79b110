package eval

import (
	"math"
	"sort"
	"sync"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
)

// table is a piecewise linear function: lines[k] where breaks[k−1] ≤ x < breaks[k].
type table struct {
	breaks []float64
	lines  []line
	jumps  bool

	hullsOnce, kernelOnce sync.Once
	hulls                 []interval.Interval // a binary tree over the pieces' ranges
	kernel                *simd.Table
}

// tableWork is the work of looking an interval up in a table.
const tableWork = 150

type line struct{ slope, intercept wide.Number }

func (l *line) at(x float64) wide.Number {
	if l.slope.Is(0) {
		return l.intercept
	}
	return l.slope.Mul(wide.Of(x)).Add(l.intercept)
}

func (l *line) over(x interval.Interval) interval.Interval {
	return l.at(x.Lo).Interval().Hull(l.at(x.Hi).Interval())
}

func (t *table) piece(x float64) int {
	return sort.Search(len(t.breaks), func(k int) bool { return t.breaks[k] > x })
}

// pieces returns the first and last piece that x meets.
func (t *table) pieces(x *fact) (first, last int) {
	first, last = t.piece(x.Lo), t.piece(x.Hi)
	if x.belowHi && last > first && t.breaks[last-1] == x.Hi {
		last--
	}
	return first, last
}

// stretch returns the part of x on piece k, one of those from first to last that x meets.
func (t *table) stretch(x interval.Interval, k, first, last int) interval.Interval {
	if k > first {
		x.Lo = t.breaks[k-1]
	}
	if k < last {
		x.Hi = t.breaks[k]
	}
	return x
}

func (t *table) enclose(x *fact) interval.Interval {
	first, last := t.pieces(x)
	if first == last {
		return t.lines[first].over(x.Interval)
	}
	hull := t.lines[first].over(interval.Interval{Lo: x.Lo, Hi: t.breaks[first]})
	hull = hull.Hull(t.lines[last].over(interval.Interval{Lo: t.breaks[last-1], Hi: x.Hi}))
	if first+1 == last {
		return hull
	}
	t.hullsOnce.Do(t.growHulls)
	for lo, hi := first+1+len(t.lines), last+len(t.lines); lo < hi; lo, hi = (lo+1)/2, hi/2 {
		if lo%2 == 1 {
			hull = hull.Hull(t.hulls[lo])
		}
		if hi%2 == 1 {
			hull = hull.Hull(t.hulls[hi-1])
		}
	}
	return hull
}

func (t *table) growHulls() {
	n := len(t.lines)
	t.hulls = make([]interval.Interval, 2*n)
	for k := 1; k < n-1; k++ { // the outer pieces are unbounded and never looked up here
		t.hulls[n+k] = t.lines[k].over(interval.Interval{Lo: t.breaks[k-1], Hi: t.breaks[k]})
	}
	for i := n - 1; i > 0; i-- {
		t.hulls[i] = t.hulls[2*i].Hull(t.hulls[2*i+1])
	}
}

// vector returns the table in float64, for batches.
func (t *table) vector() *simd.Table {
	t.kernelOnce.Do(func() {
		n := len(t.lines)
		starts, values, slopes := make([]float64, n), make([]float64, n), make([]float64, n)
		copy(starts[1:], t.breaks)
		// The first piece has no start; one as wide as its neighbour keeps even tables even.
		starts[0] = math.Min(interval.Down(starts[1]), starts[1]-(starts[min(2, n-1)]-starts[1]))
		for k := range t.lines {
			values[k], slopes[k] = t.lines[k].at(starts[k]).Hi, t.lines[k].slope.Hi
		}
		t.kernel = simd.NewTable(starts, values, slopes)
	})
	return t.kernel
}
