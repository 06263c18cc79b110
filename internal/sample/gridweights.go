package sample

import (
	"slices"

	"approx/eval"
	"approx/eval/simd"
	"approx/internal/measure"
)

// gridPart weights a grid by one part of a measure. The weights of all parts sum
// to 1, less the share of those that are summed off the grid.
type gridPart struct {
	*measure.Part
	scale float64
	// tables holds the masses along each axis that has a table of points.
	tables [][]float64
}

// weighParts sets g.parts, and returns the tally of the parts that a grid cannot
// weigh: atoms, and a density whose mass falls between its points.
func (g *grid) weighParts(c *checker, m *measure.Measure, jobs int) (offGrid tally, err error) {
	const standInDraws = 1 << 12
	for k := range m.Parts {
		part := &m.Parts[k]
		share := part.Mass(m.Domain) / m.Mass()
		mean := 1.0
		if part.Density != nil {
			if mean, err = g.meanDensity(c, part, jobs); err != nil {
				return tally{}, err
			}
		}
		var t tally
		switch {
		case part.Atoms != nil:
			t, err = c.tallyAt(part.AtomColumns(), part.AtomWeights)
		case mean < 1e-9:
			alone := measure.Measure{Domain: m.Domain, Parts: m.Parts[k : k+1]}
			t, err = c.tallyAt(alone.Draw(standInDraws, 1), slices.Repeat([]float64{1.0 / standInDraws}, standInDraws))
		default:
			g.parts = append(g.parts, g.newPart(part, share/mean))
		}
		if err != nil {
			return tally{}, err
		}
		offGrid = offGrid.plus(t.times(share))
	}
	return offGrid, nil
}

// meanDensity returns the total weight that the part's density gives the grid.
func (g *grid) meanDensity(c *checker, part *measure.Part, jobs int) (float64, error) {
	b := eval.NewBuilder(len(g.axes))
	one := b.Program(b.Const(1))
	alone := grid{axes: g.axes, parts: []gridPart{g.newPart(part, 1)}}
	_, total, err := run(WithProgress(c.ctx, nil), one, c.domain, []job{alone.job(one)}, jobs)
	return total.abs.float(), err
}

func (g *grid) newPart(part *measure.Part, scale float64) gridPart {
	p := gridPart{Part: part, scale: scale, tables: make([][]float64, len(g.axes))}
	for k := range g.axes {
		a := &g.axes[k]
		if a.table != nil {
			p.tables[k] = make([]float64, a.n, a.n+1)
			a.masses(p.tables[k], 0, p.factor(k), make([]float64, a.n+1))
		}
	}
	return p
}

func (p *gridPart) factor(axis int) *measure.Factor {
	if p.Factors == nil {
		return nil
	}
	return &p.Factors[axis]
}

func (g *grid) isUniform() bool {
	return !slices.ContainsFunc(g.parts, func(p gridPart) bool { return !p.IsUniform() })
}

// isEvenLine reports whether the grid is a line whose points weigh the same, but for its ends.
func (g *grid) isEvenLine() bool {
	return len(g.axes) == 1 && len(g.parts) == 1 && g.parts[0].IsUniform()
}

// evenWeight returns the one weight that n points of a line share, if they do.
func (g *grid) evenWeight(first int64, n int) (float64, bool) {
	if !g.isEvenLine() || first == 0 || first+int64(n) == g.axes[0].n {
		return 0, false
	}
	return g.parts[0].scale / float64(g.axes[0].n-1), true
}

// weigh returns the weights of the batch that place put in columns.
func (g *grid) weigh(w *worker, columns [][]float64, spans []span, offset int64) []float64 {
	n := len(columns[0])
	weights, term, factor := w.weights[:n], w.term[:n], w.factor[:n]
	clear(weights)
	for i := range g.parts {
		p := &g.parts[i]
		simd.Fill(term, p.scale)
		stride := int64(1)
		for k, s := range slices.Backward(spans) {
			if p.tables[k] == nil {
				g.axes[k].masses(factor, s.lo+offset, p.factor(k), w.scratch[:])
			} else {
				expand(factor, p.tables[k][s.lo:s.hi], stride, offset)
			}
			simd.Mul(term, term, factor)
			stride *= s.hi - s.lo
		}
		if p.Density != nil {
			p.Weigh(factor, columns)
			simd.Mul(term, term, factor)
		}
		simd.Add(weights, weights, term)
	}
	return weights
}
