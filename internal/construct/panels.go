package construct

import (
	"cmp"
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/measure"
)

const (
	panelNodes  = 16   // of the Gauss rule on each panel
	leastPanels = 128  // to start from, so that narrow features are met
	mostBreaks  = 4096 // kinks and jumps to look for in one function
	mostSplits  = 4096 // panels added for one function
)

// panelRule returns a quadrature rule for a measure in one variable. It starts
// from these panel edges, and adds more until each function is as good as a
// polynomial on every panel: at its kinks and jumps, and graded towards its cusps.
func panelRule(ctx context.Context, m *measure.Measure, edges []float64, functions []*eval.Program) ([][]float64, []float64, error) {
	side := m.Domain[0]
	for _, f := range functions {
		breaks, _ := fast.Of(f).Breaks(side.Lo, side.Hi, mostBreaks)
		edges = slices.Compact(slices.Sorted(slices.Values(append(edges, breaks...))))
		var err error
		edges, err = refinePanels(ctx, f, edges)
		if err != nil {
			return nil, nil, err
		}
	}
	columns, weights := m.Quadrature(panelNodes, math.MaxInt32, [][]float64{edges[1 : len(edges)-1]})
	return columns, weights, nil
}

// panel is an interval with the area between a function and its interpolant there.
type panel struct{ lo, hi, misfit float64 }

// refinePanels halves panels, worst first, until their misfit is near rounding.
func refinePanels(ctx context.Context, f *eval.Program, edges []float64) ([]float64, error) {
	open := make([]panel, len(edges)-1)
	for i := range open {
		open[i] = panel{lo: edges[i], hi: edges[i+1]}
	}
	width, allowed := edges[len(open)]-edges[0], 0.0
	for spare := mostSplits; len(open) > 0; {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		size := measureMisfits(f, open)
		allowed = max(allowed, 1e-14*size*width)
		open = slices.DeleteFunc(open, func(p panel) bool { return !(p.misfit > allowed) })
		slices.SortStableFunc(open, func(a, b panel) int { return cmp.Compare(b.misfit, a.misfit) })
		var halves []panel
		for _, p := range open[:min(len(open), spare)] {
			middle := p.lo/2 + p.hi/2
			if p.lo < middle && middle < p.hi {
				edges = append(edges, middle)
				halves = append(halves, panel{lo: p.lo, hi: middle}, panel{lo: middle, hi: p.hi})
				spare--
			}
		}
		open = halves
	}
	slices.Sort(edges)
	return edges, nil
}

// measureMisfits sets each panel's misfit from the last two Chebyshev coefficients
// of f there, and returns the largest finite |f| met. Where f is undefined the
// misfit is NaN; whoever evaluates the finished rule reports that.
func measureMisfits(f *eval.Program, panels []panel) (size float64) {
	nodes := chebyshev.Roots.Points(panelNodes - 1)
	var basis [panelNodes][panelNodes]float64
	for j, t := range nodes {
		chebyshev.Basis(basis[j][:], t)
	}
	x := make([]float64, 0, panelNodes*len(panels))
	for _, p := range panels {
		for _, t := range nodes {
			x = append(x, math.FMA((1+t)/2, p.hi-p.lo, p.lo))
		}
	}
	values := make([]float64, len(x))
	fast.Of(f).Values(values, x)
	for i, p := range panels {
		var even, odd float64
		for j, v := range values[i*panelNodes:][:panelNodes] {
			even = math.FMA(v, basis[j][panelNodes-2], even)
			odd = math.FMA(v, basis[j][panelNodes-1], odd)
		}
		panels[i].misfit = (math.Abs(even) + math.Abs(odd)) * (p.hi - p.lo) / panelNodes
	}
	return floating.LargestFinite(values)
}
