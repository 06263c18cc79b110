package eval

import (
	"math"
	"sort"
	"sync"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
)

// Table is a piecewise linear function: lines[k] where breaks[k−1] ≤ x < breaks[k].
type Table struct {
	Breaks []float64
	Lines  []Line
	Jumps  bool
	// A piece may start before its break, though after every smaller float: at 1/3, say, or just past 1/2.
	// Starts then has the reals from there on, beside each such break. It is nil if there is none.
	Starts []HalfLine

	hullsOnce, kernelOnce sync.Once
	hulls                 []interval.Interval // a binary tree over the pieces' ranges
	kernel                *simd.Table
}

// TableWork is the work of looking an interval up in a table.
const TableWork = 150

type Line struct{ Slope, Intercept wide.Number }

func (l *Line) At(x float64) wide.Number {
	if l.Slope.Is(0) {
		return l.Intercept
	}
	return l.Slope.Mul(wide.Of(x)).Add(l.Intercept)
}

func (l *Line) Over(x interval.Interval) interval.Interval {
	return l.At(x.Lo).Interval().Hull(l.At(x.Hi).Interval())
}

func (t *Table) Piece(x float64) int {
	return sort.Search(len(t.Breaks), func(k int) bool { return t.Breaks[k] > x })
}

// Pieces returns the first and last piece that x meets.
func (t *Table) Pieces(x *Fact) (first, last int) {
	first, last = t.Piece(x.Lo), t.Piece(x.Hi)
	if x.BelowHi && last > first && t.Breaks[last-1] == x.Hi && !t.StartsEarly(last-1) {
		last--
	}
	return first, last
}

// StartsEarly reports whether the piece after break k starts before that break.
func (t *Table) StartsEarly(k int) bool { return t.Starts != nil && t.Starts[k].Slope.Hi != 0 }

// earliest returns a float at or before the start of the piece after break k.
func (t *Table) earliest(k int) float64 {
	if t.StartsEarly(k) {
		return interval.Down(t.Breaks[k])
	}
	return t.Breaks[k]
}

// Reach is Stretch, but holds what the piece has before its break.
func (t *Table) Reach(x interval.Interval, k, first, last int) interval.Interval {
	x = t.Stretch(x, k, first, last)
	if k > first {
		x.Lo = t.earliest(k - 1)
	}
	return x
}

// Stretch returns the part of x on piece k, one of those from first to last that x meets.
func (t *Table) Stretch(x interval.Interval, k, first, last int) interval.Interval {
	if k > first {
		x.Lo = t.Breaks[k-1]
	}
	if k < last {
		x.Hi = t.Breaks[k]
	}
	return x
}

func (t *Table) enclose(x *Fact) interval.Interval {
	first, last := t.Pieces(x)
	if first == last {
		return t.Lines[first].Over(x.Interval)
	}
	hull := t.Lines[first].Over(interval.Interval{Lo: x.Lo, Hi: t.Breaks[first]})
	hull = hull.Hull(t.Lines[last].Over(interval.Interval{Lo: t.earliest(last - 1), Hi: x.Hi}))
	if first+1 == last {
		return hull
	}
	t.hullsOnce.Do(t.growHulls)
	for lo, hi := first+1+len(t.Lines), last+len(t.Lines); lo < hi; lo, hi = (lo+1)/2, hi/2 {
		if lo%2 == 1 {
			hull = hull.Hull(t.hulls[lo])
		}
		if hi%2 == 1 {
			hull = hull.Hull(t.hulls[hi-1])
		}
	}
	return hull
}

func (t *Table) growHulls() {
	n := len(t.Lines)
	t.hulls = make([]interval.Interval, 2*n)
	for k := 1; k < n-1; k++ { // the outer pieces are unbounded and never looked up here
		t.hulls[n+k] = t.Lines[k].Over(interval.Interval{Lo: t.earliest(k - 1), Hi: t.Breaks[k]})
	}
	for i := n - 1; i > 0; i-- {
		t.hulls[i] = t.hulls[2*i].Hull(t.hulls[2*i+1])
	}
}

// Vector returns the table in float64, for batches.
func (t *Table) Vector() *simd.Table {
	t.kernelOnce.Do(func() {
		n := len(t.Lines)
		starts, values, slopes := make([]float64, n), make([]float64, n), make([]float64, n)
		copy(starts[1:], t.Breaks)
		// The first piece has no start; one as wide as its neighbour keeps even tables even.
		starts[0] = math.Min(interval.Down(starts[1]), starts[1]-(starts[min(2, n-1)]-starts[1]))
		for k := range t.Lines {
			values[k], slopes[k] = t.Lines[k].At(starts[k]).Hi, t.Lines[k].Slope.Hi
		}
		t.kernel = simd.NewTable(starts, values, slopes)
	})
	return t.kernel
}

func (l *Line) Add(other Line, sign float64) {
	if sign < 0 {
		other = Line{other.Slope.Neg(), other.Intercept.Neg()}
	}
	l.Slope, l.Intercept = l.Slope.Add(other.Slope), l.Intercept.Add(other.Intercept)
}

// RoundedTable returns a table that serves batches alone. Piece k is values[k] + slopes[k]·(x − starts[k]).
func RoundedTable(starts, values, slopes []float64) *Table {
	t := &Table{}
	t.kernelOnce.Do(func() { t.kernel = simd.NewTable(starts, values, slopes) })
	return t
}
