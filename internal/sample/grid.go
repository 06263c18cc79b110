package sample

import (
	"context"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/measure"
)

// Grid evaluates p on a tensor grid. Each axis gets the d-th root of points,
// rounded down, ends included. Where that root is 1, as many axes as the points
// allow get their two ends, and the others their middle.
//
// In the norms each point has the mass under m of what is nearest to it, which
// for a uniform measure is the trapezoid rule. Atoms are summed exactly.
func Grid(ctx context.Context, p *eval.Program, m *measure.Measure, points int64, jobs int) (Stats, error) {
	if points <= 0 {
		return Stats{}, nil
	}
	if m.Where != nil {
		return restricted(p, m, func(p *eval.Program, m *measure.Measure) (Stats, error) { return Grid(ctx, p, m, points, jobs) })
	}
	g := &grid{axes: newAxes(m.Domain, points)}
	offGrid, err := g.weighParts(&checker{ctx: ctx, program: p, domain: m.Domain}, m, jobs)
	if err != nil {
		return Stats{}, err
	}
	stats, total, err := run(ctx, p, m.Domain, []job{g.job(p)}, jobs)
	if err != nil {
		return Stats{}, err
	}
	stats.PerAxis = g.axes[len(g.axes)-1].n
	stats.setNorms(total.plus(offGrid), m.Mass())
	return stats, nil
}

// grid is the points of a tensor grid, numbered with the last axis fastest.
type grid struct {
	axes  []axis
	parts []gridPart
}

func (g *grid) job(p *eval.Program) job {
	root := region{program: fast.Of(p), count: 1}
	for _, a := range g.axes {
		root.box = append(root.box, a.side)
		root.spans = append(root.spans, span{0, a.n})
		root.count *= a.n
	}
	return job{source: g, root: root, leafSize: leafSize(root.count, streamedLeaf), uniform: g.isUniform(), sweepable: g.isEvenLine()}
}

func (g *grid) cut(r region, axis int, at float64) (lower, upper region) {
	a, whole := &g.axes[axis], r.spans[axis]
	size := whole.hi - whole.lo
	border := a.firstFrom(at, whole)
	side := func(s span) region {
		child := r.child()
		child.spans, child.count = slices.Clone(r.spans), r.count/size*(s.hi-s.lo)
		child.spans[axis] = s
		if child.count > 0 {
			child.box[axis] = interval.Interval{Lo: a.at(s.lo), Hi: a.at(s.hi - 1)}
		}
		return child
	}
	lower, upper = side(span{whole.lo, border}), side(span{border, whole.hi})
	upper.first += lower.count
	return lower, upper
}

func (g *grid) visit(w *worker, c *checker, r region) (tally, error) {
	if !c.wary {
		if total, ok := g.sweep(w, &r); ok {
			return total, nil
		}
	}
	return g.visitBatches(w, c, r)
}

func (g *grid) visitBatches(w *worker, c *checker, r region) (total tally, err error) {
	for offset, end := r.offset, r.offset+r.count; offset < end; offset += fast.BatchSize {
		n := int(min(end-offset, fast.BatchSize))
		columns := w.inputs(r.program, n)
		g.place(columns, r.spans, offset)
		values := w.evaluate(&r)
		m, err := w.observe(c, values, columns)
		if err != nil {
			return tally{}, err
		}
		if weight, ok := g.evenWeight(r.spans[0].lo+offset, n); ok {
			total = total.plus(tallyOf(values, m, w.scratch[:]).times(weight))
		} else {
			total = total.plus(weightedTally(values, g.weigh(w, columns, r.spans, offset), w.scratch[:]))
		}
	}
	return total, nil
}

// place fills columns with consecutive points of a box of the grid.
func (g *grid) place(columns [][]float64, spans []span, offset int64) {
	stride := int64(1)
	for k, s := range slices.Backward(spans) {
		a := &g.axes[k]
		if a.table == nil {
			a.fill(columns[k], s.lo+offset)
		} else {
			expand(columns[k], a.table[s.lo:s.hi], stride, offset)
		}
		stride *= s.hi - s.lo
	}
}
