package sample

import (
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/simd"
)

// A network of bumps is constant on boxes, its plateaus, between which lie thin seams. A leaf of many plateaus, a
// terrace, shares its draws out among them. Only the few that fall in a seam then need the network to be run.

// largestTerrace is the most points in a terrace.
const largestTerrace = 1 << 18

// takeAsTerrace makes a leaf of the region if that is cheaper than running its program at every point,
// and its seams have too few points to repay more cuts.
func (pl *planner) takeAsTerrace(r *region) bool {
	const perPlateau, payback = 20_000, 16
	work := specialiseWork(r.program)
	if r.count > pl.terraceSize || r.settled || r.smooth != nil || pl.saving(r) < 2*work {
		return false
	}
	stretches, ok := r.program.Stretches(r.box)
	if !ok {
		return false
	}
	plateaus, flatShare := 1.0, 1.0
	for axis, side := range r.box {
		var count, width float64
		for _, s := range stretches[axis] {
			if s.IsFlat {
				count, width = count+1, width+s.Width()
			}
		}
		plateaus *= count
		flatShare *= width / side.Width()
	}
	saved := float64(flatShare * pl.saving(r))
	if saved > work+float64(perPlateau*plateaus) && pl.saving(r)-saved < payback*work {
		r.stretches = stretches
	}
	return r.stretches != nil
}

// plot is a plateau or a part of a seam, and how many draws fall in it.
type plot struct {
	box   eval.Box
	count int
}

// terrace is a visit to one.
type terrace struct {
	*draws
	worker          *worker
	checker         *checker
	random          simd.Random
	plateaus, seams []plot
	total           tally
}

func (d *draws) visitPlateaus(w *worker, c *checker, r region) (tally, error) {
	t := terrace{draws: d, worker: w, checker: c, random: simd.NewRandom(d.seed, r.cutStream())}
	t.divide(r.box.Clone(), r.stretches, r.count)
	smooth, rough := r.program.Terms()
	levels := t.levels(rough)
	for i := range t.plateaus {
		err := t.visit(smooth, t.plateaus[i:i+1], levels[i])
		if err != nil {
			return tally{}, err
		}
	}
	err := t.visit(r.program, t.seams, 0)
	return t.total, err
}

// divide shares count draws out among the stretches, which are those of the last axes of box.
func (t *terrace) divide(box eval.Box, stretches [][]fast.Stretch, count int64) {
	if len(stretches) == 0 {
		t.plateaus = append(t.plateaus, plot{box.Clone(), int(count)})
		return
	}
	axis := len(box) - len(stretches)
	whole := box[axis]
	for k, s := range stretches[0] {
		own := count
		if k+1 < len(stretches[0]) {
			box[axis].Lo, box[axis].Hi = s.Lo, whole.Hi
			own = binomialFrom(&t.random, count, t.part.ShareBelow(box, axis, stretches[0][k+1].Lo))
		}
		count -= own
		box[axis] = s.Interval
		switch {
		case own == 0:
		case s.IsFlat:
			t.divide(box, stretches[1:], own)
		default:
			t.seams = append(t.seams, plot{box.Clone(), int(own)})
		}
	}
	box[axis] = whole
}

// levels returns the value of the rough terms on each plateau.
func (t *terrace) levels(rough fast.Program) (levels []float64) {
	for batch := range slices.Chunk(t.plateaus, fast.BatchSize) {
		for axis, column := range t.worker.inputs(rough, len(batch)) {
			for i, p := range batch {
				column[i] = p.box[axis].Mid()
			}
		}
		levels = append(levels, t.worker.evaluator.Run(len(batch))...)
	}
	return levels
}

// visit draws the plots' points, as many to a batch as it holds, and tallies p plus level there. It uses the plots up.
func (t *terrace) visit(p fast.Program, plots []plot, level float64) error {
	w := t.worker
	for len(plots) > 0 {
		filled := 0
		for len(plots) > 0 && filled < fast.BatchSize {
			n := min(plots[0].count, fast.BatchSize-filled)
			columns := w.inputs(p, filled+n)
			for axis := range columns {
				columns[axis] = columns[axis][filled:]
			}
			w.stream.Fill(columns, t.part, plots[0].box)
			filled += n
			plots[0].count -= n
			if plots[0].count == 0 {
				plots = plots[1:]
			}
		}
		columns := w.inputs(p, filled)
		values := w.evaluator.Run(filled)
		simd.AddPolynomial(values, values, []float64{level}, 0, 0)
		m, err := w.observe(t.checker, values, columns)
		if err != nil {
			return err
		}
		t.total = t.total.plus(tallyOf(values, m, w.scratch[:]))
	}
	return nil
}
