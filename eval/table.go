package eval

import (
	"math"
	"slices"
	"sort"
	"sync"

	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/simd"
)

// Table is a piecewise linear function: Line(k) where Breaks[k−1] ≤ x < Breaks[k].
type Table struct {
	Breaks []float64
	Lines  []Line    // nil in a staircase of floats
	levels []float64 // which has these instead
	Jumps  bool
	// A piece may start before its break, though after every smaller float: at 1/3, say, or just past 1/2.
	// Starts then has the reals from there on, beside each such break. It is nil if there is none.
	Starts []HalfLine
	ramps  int // see [Builder.Ramps]

	hullsOnce, kernelOnce sync.Once
	hulls                 []interval.Interval // a binary tree over the ranges of blocks of pieces
	kernel                *simd.Table
}

// TableWork is the work of looking an interval up in a table.
const TableWork = 150

type Line struct{ Slope, Intercept wide.Number }

func (l Line) At(x float64) wide.Number {
	if l.Slope.Is(0) {
		return l.Intercept
	}
	return l.Slope.Mul(wide.Of(x)).Add(l.Intercept)
}

func (l Line) Over(x interval.Interval) interval.Interval {
	return l.At(x.Lo).Interval().Hull(l.At(x.Hi).Interval())
}

// NewTable returns a table of one piece, with room for so many breaks.
func NewTable(first Line, breaks int) *Table {
	return &Table{Breaks: make([]float64, 0, breaks), Lines: append(make([]Line, 0, breaks+1), first)}
}

// Staircase returns the table of [Builder.Steps], for several nodes to share. It needs at least one break.
func Staircase(breaks, levels []float64) *Table {
	return &Table{Breaks: breaks, levels: levels, Jumps: true}
}

// PieceFrom returns the last piece, to be changed. Unless that starts at x, it first adds a copy that does.
func (t *Table) PieceFrom(x float64) *Line {
	if len(t.Breaks) == 0 || x != t.Breaks[len(t.Breaks)-1] {
		t.Lines = append(t.Lines, t.Lines[len(t.Breaks)])
		t.Breaks = append(t.Breaks, x)
	}
	return &t.Lines[len(t.Breaks)]
}

// Len counts the pieces.
func (t *Table) Len() int { return len(t.Breaks) + 1 }

// Line returns piece k.
func (t *Table) Line(k int) Line {
	if t.Lines == nil {
		return Line{Intercept: wide.Of(t.levels[k])}
	}
	return t.Lines[k]
}

func (t *Table) equal(other *Table) bool {
	return slices.Equal(t.Breaks, other.Breaks) && slices.Equal(t.Lines, other.Lines) && slices.Equal(t.levels, other.levels)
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
		return t.Line(first).Over(x.Interval)
	}
	hull := t.Line(first).Over(interval.Interval{Lo: x.Lo, Hi: t.Breaks[first]})
	hull = hull.Hull(t.Line(last).Over(interval.Interval{Lo: t.earliest(last - 1), Hi: x.Hi}))
	return t.withPieces(hull, first+1, last)
}

// withPieces returns hull with the ranges of the inner pieces from first up to end.
func (t *Table) withPieces(hull interval.Interval, first, end int) interval.Interval {
	block := t.block()
	for ; first < end && first%block != 0; first++ {
		hull = hull.Hull(t.rangeOf(first))
	}
	for ; first < end && end%block != 0; end-- {
		hull = hull.Hull(t.rangeOf(end - 1))
	}
	if first >= end {
		return hull
	}
	t.hullsOnce.Do(t.growHulls)
	leaves := len(t.hulls) / 2
	for lo, hi := leaves+first/block, leaves+end/block; lo < hi; lo, hi = (lo+1)/2, hi/2 {
		if lo%2 == 1 {
			hull = hull.Hull(t.hulls[lo])
		}
		if hi%2 == 1 {
			hull = hull.Hull(t.hulls[hi-1])
		}
	}
	return hull
}

// block is how many pieces share a leaf of the tree. More save memory, and cost each lookup a few pieces' ranges.
func (t *Table) block() int { return min(1+t.Len()>>12, 8) }

// rangeOf encloses an inner piece.
func (t *Table) rangeOf(k int) interval.Interval {
	return t.Line(k).Over(interval.Interval{Lo: t.earliest(k - 1), Hi: t.Breaks[k]})
}

func (t *Table) growHulls() {
	block := t.block()
	leaves := len(t.Breaks) / block
	t.hulls = make([]interval.Interval, 2*leaves)
	for leaf := 1; leaf < leaves; leaf++ { // the outer pieces are unbounded, so their blocks are never looked up
		hull := t.rangeOf(leaf * block)
		for k := 1; k < block; k++ {
			hull = hull.Hull(t.rangeOf(leaf*block + k))
		}
		t.hulls[leaves+leaf] = hull
	}
	for i := leaves - 1; i > 0; i-- {
		t.hulls[i] = t.hulls[2*i].Hull(t.hulls[2*i+1])
	}
}

// Vector returns the table in float64, for batches.
func (t *Table) Vector() *simd.Table {
	t.kernelOnce.Do(func() {
		n := t.Len()
		starts, values, slopes := make([]float64, n), t.levels, make([]float64, n)
		copy(starts[1:], t.Breaks)
		// The first piece has no start; one as wide as its neighbour keeps even tables even.
		starts[0] = math.Min(interval.Down(starts[1]), starts[1]-(starts[min(2, n-1)]-starts[1]))
		if values == nil {
			values = make([]float64, n)
		}
		for k, l := range t.Lines {
			values[k], slopes[k] = l.At(starts[k]).Hi, l.Slope.Hi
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
