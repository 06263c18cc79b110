package simd

import (
	"math"
	"math/bits"

	"approx/internal/fused"
)

// scanLimit is the most pieces for which trying each on whole vectors beats searching.
const scanLimit = 16

// A run of fewer elements than shortestRun in one piece does not repay a loop of its own.
const shortestRun = 4

// Table is a piecewise linear function, which may jump. It is safe to share.
type Table struct {
	starts, values, slopes []float64
	index
}

// An index cuts the span of a table's breaks into equal buckets, which tell a search where to begin.
type index struct {
	buckets            []int32 // the last piece that starts in an earlier bucket
	origin, scale, top float64
	stride             int // the first step of a binary search that covers the fullest bucket
}

// NewTable returns the table whose piece k is values[k] + slopes[k]*(x-starts[k]),
// from starts[k] on. Piece 0 also serves to its left. There must be a piece,
// and starts must be finite and in order. The table keeps the slices.
func NewTable(starts, values, slopes []float64) *Table {
	if len(starts) == 0 {
		panic("simd: a table needs a piece")
	}
	t := &Table{starts: starts, values: values[:len(starts)], slopes: slopes[:len(starts)]}
	if len(starts) > scanLimit {
		t.index = newIndex(starts[1:])
	}
	return t
}

func newIndex(breaks []float64) index {
	// The spare buckets keep breaks that are evenly spaced, but for rounding, one to a bucket.
	count := len(breaks) + len(breaks)/2
	ix := index{buckets: make([]int32, count), origin: breaks[0], top: float64(count - 1)}
	ix.scale = ix.top / (breaks[len(breaks)-1] - ix.origin)
	for _, at := range breaks {
		ix.buckets[ix.bucket(at)]++
	}
	var before, fullest int32
	for b, inside := range ix.buckets {
		ix.buckets[b] = before
		before, fullest = before+inside, max(fullest, inside)
	}
	ix.stride = 1 << (bits.Len32(uint32(fullest)) - 1)
	return ix
}

// bucket never falls as x rises, however it rounds, and a search relies on nothing else.
func (ix *index) bucket(x float64) int {
	return int(lesser(greater((x-ix.origin)*ix.scale, 0), ix.top))
}

// piece returns the number of the piece that serves x.
func (ix *index) piece(starts []float64, x float64) int {
	k := int(ix.buckets[ix.bucket(x)])
	for stride := ix.stride; stride > 0; stride /= 2 {
		probe := min(k+stride, len(starts)-1)
		if starts[probe] <= x {
			k = probe
		}
	}
	return k
}

// Eval sets dst to the table's values at x. An element takes constant time if
// the breaks are about evenly spaced and logarithmic time at worst. It takes
// a few vector operations if its neighbours fall in the same few pieces.
func (t *Table) Eval(dst, x []float64) {
	x = x[:len(dst)]
	if t.buckets == nil {
		scanKernel(dst, x, t.starts, t.values, t.slopes)
		return
	}
	if active == portable {
		done := t.follow(dst, x)
		dst, x = dst[done:], x[done:]
	}
	t.narrow(dst, x, math.MaxInt)
}

// EvalWithin is [Table.Eval] for elements that lie from lo to hi. A short table then tries only the pieces there.
func (t *Table) EvalWithin(dst, x []float64, lo, hi float64) {
	if t.buckets != nil {
		t.Eval(dst, x)
		return
	}
	first, end := reached(t.starts, lo), reached(t.starts, hi)+1
	scanKernel(dst, x[:len(dst)], t.starts[first:end], t.values[first:end], t.slopes[first:end])
}

// Line returns the value and the slope at x, and where that piece ends.
func (t *Table) Line(x float64) (value, slope, end float64) {
	var k int
	if t.buckets == nil {
		k = reached(t.starts, x)
	} else {
		k = t.piece(t.starts, x)
	}
	end = math.Inf(1)
	if k+1 < len(t.starts) {
		end = t.starts[k+1]
	}
	return fused.MulAdd(t.slopes[k], x-t.starts[k], t.values[k]), t.slopes[k], end
}

// follow evaluates elements for as long as they come in runs that share a piece, and returns how many it has done.
// Without vectors that is quicker than to find their extent first.
func (t *Table) follow(dst, x []float64) (done int) {
	for run := shortestRun; run >= shortestRun && done < len(x); done += run {
		k := t.piece(t.starts, x[done])
		run = followLine(dst[done:], x[done:], t.starts, k, t.values[k], t.slopes[k])
	}
	return done
}

// narrow halves x for as long as that shrinks the run of pieces it reaches,
// which was outer before, and a run short enough to scan is in sight.
func (t *Table) narrow(dst, x []float64, outer int) {
	lo, hi := Extent(x)
	first := t.piece(t.starts, lo)
	end := max(first, t.piece(t.starts, hi)) + 1
	run := end - first
	switch {
	case run <= scanLimit:
		scanKernel(dst, x, t.starts[first:end], t.values[first:end], t.slopes[first:end])
	case run < outer-outer/4 && run < len(x)/4:
		middle := len(x) / 2 &^ (group - 1)
		t.narrow(dst[:middle], x[:middle], run)
		t.narrow(dst[middle:], x[middle:], run)
	default:
		t.search(dst, x)
	}
}

// searchLength is the most elements that the search kernel takes.
const searchLength = 128

func (t *Table) search(dst, x []float64) {
	for i := 0; i < len(x); i += searchLength {
		end := min(i+searchLength, len(x))
		searchKernel(dst[i:end], x[i:end], t.starts, t.values, t.slopes, t.buckets, t.origin, t.scale, t.top, t.stride)
	}
}

// scanPortable stays on one line while the elements do, as those of a grid will. Where they jump about, it counts
// the pieces before each, which needs no branch.
func scanPortable(dst, x, starts, values, slopes []float64) {
	const counted = 64
	for len(x) > 0 {
		k := reached(starts, x[0])
		done := followLine(dst, x, starts, k, values[k], slopes[k])
		if done < shortestRun {
			end := min(done+counted, len(x))
			countPieces(dst[done:end], x[done:end], starts, values, slopes)
			done = end
		}
		dst, x = dst[done:], x[done:]
	}
}

// reached returns the number of the piece that serves x.
func reached(starts []float64, x float64) (k int) {
	for _, start := range starts[1:] {
		k += count(start <= x)
	}
	return k
}

// count compiles to no branch.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// followLine evaluates elements for as long as they lie in piece k, and returns how many did.
func followLine(dst, x, starts []float64, k int, value, slope float64) int {
	start, end := starts[k], math.Inf(1)
	if k+1 < len(starts) {
		end = starts[k+1]
	}
	dst = dst[:len(x)]
	for i, v := range x {
		if !(start <= v && v < end) {
			return i
		}
		dst[i] = fused.MulAdd(slope, v-start, value)
	}
	return len(x)
}

func countPieces(dst, x, starts, values, slopes []float64) {
	if len(starts) <= 4 { // a loop over so few would cost more than they do
		at := [4]float64{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
		copy(at[:], starts)
		for i, v := range x {
			k := count(at[1] <= v) + count(at[2] <= v) + count(at[3] <= v)
			dst[i] = fused.MulAdd(slopes[k], v-at[k&3], values[k])
		}
		return
	}
	for i, v := range x {
		k := reached(starts, v)
		dst[i] = fused.MulAdd(slopes[k], v-starts[k], values[k])
	}
}

func searchPortable(dst, x, starts, values, slopes []float64, buckets []int32, origin, scale, top float64, stride int) {
	ix := index{buckets, origin, scale, top, stride}
	for i, v := range x {
		k := ix.piece(starts, v)
		dst[i] = fused.MulAdd(slopes[k], v-starts[k], values[k])
	}
}
