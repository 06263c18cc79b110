package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/internal/floating"
	"approx/internal/model"
	"approx/internal/norm"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "relu-box", Help: "a ReLU bump on each cell of a grid, for the L1 and L2 norms", Options: []spec.Option{
			cellsOption("cells", "cells"), boxMarginOption(), cellValuesOption(),
		}},
		Theorem: `Four ReLUs make a trapezoid that is 1 across a cell's side and falls to 0 within a margin r.
In d variables, relu(sum of the trapezoids − (d − 1)) is a bump that is 1 on the cell. So each cell
takes 4d+1 nodes, and its bump is multiplied by the target's value there.

Half of epsilon goes to the cells: for an L-Lipschitz target and sides of at most h, their error is at
most L·h/2. The other half goes to the margins. Let G be the target's largest magnitude, and let the
density be at most D times the uniform one. Let P be the product over the axes of 1+2(n−1)·r/W, for an
axis of width W with n cells. The margins' L1 error is at most G·D·(P − 1)/2.

The bumps overlap, so the sup error stays near (2^d − 1)·G however thin the margin is. A point mass on a
border spoils L1 too. For the sup norm use relu-simplex.`,
		Example: `# Three layers approximate a continuous function of any number of variables, in L1.
target: sin(x + y)
domain: {x: [0, 1], y: [0, 1]}
norm: L1
epsilon: 0.25
architecture: relu-box
expect:
  - hidden_layers == 2
  - nodes == 9*size^2    # 4d + 1 for each cell
`,
		Check:     needTarget,
		Size:      "cells",
		Least:     1,
		Implied:   listedSize("cells"),
		NormBound: gridBound("cells", boxBound),
		SizeFor:   boxSize,
		Predict:   predictGrid("cells", boxCost),
		Build:     buildBox,
	})
}

func boxMarginOption() spec.Option {
	return spec.Option{Name: "margin", Type: spec.Number,
		Help: "the length over which a bump falls to 0; if left out, epsilon sets it, or else it is 1% of a cell"}
}

// boxSize spends half of epsilon on the cells. It does so in the sup norm too, where no size
// need pass and a search would not end.
func boxSize(r *Request, epsilon float64) (int, bool) {
	return leastSize(1, epsilon/2, func(cells int) float64 {
		return r.cellBound(slices.Repeat(grid{cells}, r.Dim()), atCentres(r)) * r.normOfOne()
	})
}

func boxBound(r *Request, g grid) float64 {
	margins, err := boxMargins(r, g)
	if err != nil || r.Norm == norm.Sup {
		return math.Inf(1)
	}
	spread, overlap := 1.0, 1.0
	for axis, cells := range g {
		share := margins[axis] / length(r.Domain[axis])
		spread *= math.FMA(2*float64(cells-1), share, 1)
		overlap *= 1 + math.Ceil(share*float64(cells)*(1-boundSlack))
	}
	// The bumps add up to between 1 and overlap; excess bounds the integral of their sum less 1.
	excess := 0.0
	if spread > 1 {
		excess = r.Measure.PeakDensity() * (spread - 1) / 2
	}
	if r.Norm == norm.L2 {
		excess = math.Sqrt(excess * (overlap - 1))
	}
	return math.FMA(r.Constants.Sup(), excess, r.cellBound(g, atCentres(r))*r.normOfOne())
}

// boxMargins returns the margin on each axis.
func boxMargins(r *Request, g grid) ([]float64, error) {
	if r.Options.Has("margin") {
		margin, err := r.Options.Positive("margin")
		return slices.Repeat([]float64{margin}, len(g)), err
	}
	share, derived := marginShare(r)
	margins := make([]float64, len(g))
	for axis, cells := range g {
		width := length(r.Domain[axis])
		margins[axis] = width / float64(cells)
		switch {
		case !derived:
			margins[axis] /= 100
		case cells > 1:
			margins[axis] = min(margins[axis], width*share/float64(2*(cells-1)))
		}
	}
	return margins, nil
}

// marginShare returns the share of each axis that the margins may cover for half of epsilon.
func marginShare(r *Request) (float64, bool) {
	if r.Epsilon == nil {
		return 0, false
	}
	dim := float64(r.Dim())
	excess := *r.Epsilon / 2 / r.Constants.Sup()
	if r.Norm == norm.L2 {
		excess *= excess / (math.Ldexp(1, r.Dim()) - 1)
	}
	density := r.Measure.PeakDensity()
	if floating.Finite(density) {
		excess /= density
	}
	share := elementary.Expm1(elementary.Log1p(2*excess) / dim)
	return share, share > 0
}

func boxCost(g grid) Cost {
	return plainNetwork(g.count(0)*float64(4*len(g)+1), g.count(0)*float64(8*len(g)+1))
}

func buildBox(_ context.Context, r *Request, size int) (model.Model, error) {
	dim := r.Dim()
	g, err := r.gridOf("cells", size)
	if err != nil {
		return nil, err
	}
	knots, values, err := r.cellValues(g, atCentres(r))
	if err != nil {
		return nil, err
	}
	sides, err := trapezoids(r, g, knots)
	if err != nil {
		return nil, err
	}

	n := model.NewNetwork(dim)
	n.Grow(len(values)*(4*dim+1)+1, len(values)*(8*dim+1))
	n.AddLayer(model.ReLU)
	for _, cell := range gridPoints(sides) {
		for axis, i := range cell {
			for _, kink := range sides[axis][i].kinks {
				n.AddUnit(-kink, model.Term{Unit: model.Unit(axis), Weight: 1})
			}
		}
	}
	n.AddLayer(model.ReLU)
	ramps := make([]model.Term, 0, 4*dim)
	output := make([]model.Term, len(values))
	next := n.First(1)
	for number, cell := range gridPoints(sides) {
		ramps = ramps[:0]
		for axis, i := range cell {
			for _, weight := range sides[axis][i].weights {
				ramps = append(ramps, model.Term{Unit: next, Weight: weight})
				next++
			}
		}
		output[number] = model.Term{Unit: n.AddUnit(float64(1-dim), ramps...), Weight: values[number]}
	}
	n.AddOutput(0, output...)
	return n, nil
}

// trapezoid is Σ weights[k]·relu(x − kinks[k]).
type trapezoid struct{ kinks, weights [4]float64 }

// trapezoids returns one for each cell of each axis. The slopes are rounded so that none rises
// above 1 or ends above 0, which makes a bump exactly 0 away from its cell.
func trapezoids(r *Request, g grid, knots [][]float64) ([][]trapezoid, error) {
	margins, err := boxMargins(r, g)
	if err != nil {
		return nil, err
	}
	sides := make([][]trapezoid, len(g))
	for axis, margin := range margins {
		for i := range g[axis] {
			p, q := knots[axis][i], knots[axis][i+1]
			kinks := [4]float64{p - margin, p, q, q + margin}
			if !rising(kinks[:]) {
				return nil, r.Options.Errorf("margin", "a margin of %g is lost in rounding beside %s = %g: give a wider margin",
					margin, r.Variables[axis], q)
			}
			up := interval.DivDown(1, interval.AddUp(p, -kinks[0]))
			down := interval.DivUp(1, interval.AddDown(kinks[3], -q))
			sides[axis] = append(sides[axis], trapezoid{kinks, [4]float64{up, -up, -down, down}})
		}
	}
	return sides, nil
}
