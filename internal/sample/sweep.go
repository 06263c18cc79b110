package sample

import (
	"slices"

	"approx/eval/simd"
)

// On a line, the error is often a patch plus a table. Between two breaks of the table that is one polynomial, whose
// values at a run of grid points a kernel can add up without storing them. Only the runs with the highest peaks are
// then gone over again, to find where those lie.

// sweptRun is a run of points whose largest value is known, but not its place.
type sweptRun struct {
	grid   *grid
	leaf   region
	points span
}

// sweep tallies a leaf a run at a time. It reports false, having changed nothing, where batches must do that.
func (g *grid) sweep(w *worker, r *region) (total tally, ok bool) {
	// Shorter runs are quicker in batches.
	const shortestRun = 48
	first := r.spans[0].lo + r.offset
	weight, isEven := g.evenWeight(first, int(r.count))
	if r.smooth == nil || !isEven {
		return tally{}, false
	}
	line, ok := r.program.BrokenLine()
	a, rest := &g.axes[0], span{first, first + r.count}
	var highest span
	var all simd.Moments
	for runs := int64(0); ok && rest.lo < rest.hi; runs++ {
		piece := line.From(a.at(rest.lo))
		run := span{rest.lo, a.firstFrom(piece.End, span{rest.lo + 1, min(rest.hi, rest.lo+simd.LongestSweep)})}
		m, isGentle := w.patch.Sweep(piece, a.step, int(run.hi-run.lo))
		if m.MaxAbs > all.MaxAbs {
			all.MaxAbs, highest = m.MaxAbs, run
		}
		all.SumAbs += m.SumAbs
		all.SumSquare += m.SumSquare
		rest.lo = run.hi
		ok = isGentle && (runs-8)*shortestRun < rest.lo-first
	}
	if !ok || !isModerate(all.MaxAbs) || !(all.SumAbs > 0) {
		return tally{}, false
	}
	if w.peaks.admits(all.MaxAbs, r.first) {
		w.peaks.enter(peak{value: all.MaxAbs, position: r.first, run: &sweptRun{g, *r, highest}})
	}
	return tallyOf(nil, all, nil).times(weight), true
}

// locate finds the places of the peaks that sweeps have left, and gives them the values that batches have there.
func (ps *pass) locate(peaks podium) (podium, error) {
	w := workers.Get().(*worker)
	defer w.release()
	for i, k := range peaks {
		if k.run == nil {
			continue
		}
		r := k.run.leaf
		r.offset, r.count = k.run.points.lo-r.spans[0].lo, k.run.points.hi-k.run.points.lo
		w.beginLeaf(&r)
		_, err := k.run.grid.visitBatches(w, &ps.checker, r)
		if err != nil {
			return nil, err
		}
		peaks[i] = peak{value: w.highest.value, position: k.position, at: w.highest.point(1)}
	}
	slices.SortFunc(peaks, comparePeaks)
	return peaks, nil
}
