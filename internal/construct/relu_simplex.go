package construct

import (
	"context"
	"math"

	"approx/eval/interval"
	"approx/internal/doubled"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "relu-simplex", Help: "piecewise linear interpolation on a grid, as a ReLU network", Options: []spec.Option{
			cellsOption("cells", "cells"),
		}},
		Theorem: `In two variables, cut each cell of a grid into two triangles, and take on each the plane
through the target's values at its corners. In d variables a cell has d! such simplices. The result is a
sum of hats, one for each corner. With z the offset from that corner, measured in cells, its hat is
relu(1 − max(0, z_1, …, z_d) − max(0, −z_1, …, −z_d)). Each max is a chain of ReLUs, which makes d+1
hidden layers. Let h be the longest side of a cell. The sup error is at most L·h for an L-Lipschitz
target, and L2·(h·d/(d+1))²/2 if its gradient is L2-Lipschitz.`,
		Example: `# ReLU networks approximate uniformly, in any number of variables.
target: sin(x)*cos(y)
domain: {x: [0, 2], y: [0, 2]}
epsilon: 0.03
architecture: relu-simplex
expect:
  - hidden_layers == 3
  - error <= bound
`,
		Check:    needTarget,
		Size:     "cells",
		Least:    1,
		Implied:  listedSize("cells"),
		SupBound: gridBound("cells", simplexBound),
		Predict:  predictSimplex,
		Build:    buildSimplex,
	})
}

// simplexBound's second part: a point of barycentric weights λ is within (1 − λ_i)·h of vertex i,
// and Σ λ_i·(1 − λ_i)² is largest at the centroid.
func simplexBound(r *Request, g grid) float64 {
	h := r.widest(g)
	reach := h * float64(len(g)) / float64(len(g)+1)
	return min(r.Constants.Lipschitz()*h, r.Constants.LipschitzDerivative()*reach*reach/2)
}

func buildSimplex(ctx context.Context, r *Request, size int) (model.Model, error) {
	g, err := r.gridOf("cells", size)
	if err != nil {
		return nil, err
	}
	knots, err := r.knots(g)
	if err != nil {
		return nil, err
	}
	values, err := r.targetOnGrid(knots)
	if err != nil {
		return nil, err
	}

	// Layer k+1 holds link k of both chains. Vertices that agree on the first k+1 axes share it.
	n := model.NewNetwork(len(g))
	cost := simplexCost(g)
	n.Grow(int(cost.PlainUnits)+1, int(cost.Weights))
	lookup := model.Simplices{Values: values}
	prefixes := []chains{{}}
	for axis, cells := range g {
		n.AddLayer(model.ReLU)
		scale, offset := cellCoordinate(r.Domain[axis], cells)
		lookup.Axes = append(lookup.Axes, model.GridAxis{Scale: scale, Offset: offset, Cells: cells})
		longer := make([]chains, 0, len(prefixes)*(cells+1))
		for p := range prefixes {
			for i := range cells + 1 {
				longer = append(longer, prefixes[p].extend(n, model.Term{Unit: model.Unit(axis), Weight: scale}, offset-float64(i)))
			}
		}
		prefixes = longer
	}
	n.AddLayer(model.ReLU)
	output := make([]model.Term, len(values))
	var terms []model.Term
	for vertex := range prefixes {
		terms = prefixes[vertex].subtract(prefixes[vertex].subtract(terms[:0], above), below)
		output[vertex] = model.Term{Unit: n.AddUnit(1, terms...), Weight: values[vertex]}
	}
	n.AddOutput(0, output...)
	if r.looksUpSimplices(g) {
		n.CompileAs(lookup.Lower())
		return n, nil
	}
	return r.compiled(ctx, n)
}

// looksUpSimplices reports whether a program that finds the cell first is wanted, and is far shorter than the network.
func (r *Request) looksUpSimplices(g grid) bool {
	const leastSaving = 64
	corners := math.Ldexp(1, len(g))
	return r.wantsLookup(simplexCost(g).PlainUnits) && g.count(1) >= leastSaving*corners
}

func predictSimplex(r *Request, size int) (Cost, error) {
	g, err := r.gridOf("cells", size)
	if err != nil {
		return Cost{}, err
	}
	cost := simplexCost(g)
	if r.looksUpSimplices(g) {
		cost.TabledUnits, cost.PlainUnits = cost.PlainUnits, 0
	}
	return cost, nil
}

func simplexCost(g grid) Cost {
	weights := g.count(1) * float64(2*len(g)+1)
	for k := 1; k <= len(g); k++ {
		weights += g[:k].count(1) * float64(2*k)
	}
	return plainNetwork(weights/2, weights)
}

// chains holds max(0, z_1, …, z_k) and max(0, −z_1, …, −z_k), each as a sum of k units, by
// max(m, z) = m + relu(z − m). The zero value is k = 0.
type chains struct {
	shorter *chains
	links   [2]model.Unit
}

const above, below = 0, 1

// subtract appends the terms of minus one of the two maxima.
func (c *chains) subtract(terms []model.Term, which int) []model.Term {
	for ; c.shorter != nil; c = c.shorter {
		terms = append(terms, model.Term{Unit: c.links[which], Weight: -1})
	}
	return terms
}

// extend takes in one more offset, z = slope + bias.
func (c *chains) extend(n *model.Network, slope model.Term, bias float64) chains {
	var buffer [8]model.Term
	up := n.AddUnit(bias, c.subtract(append(buffer[:0], slope), above)...)
	slope.Weight = -slope.Weight
	down := n.AddUnit(-bias, c.subtract(append(buffer[:0], slope), below)...)
	return chains{c, [2]model.Unit{up, down}}
}

// cellCoordinate returns the map x·scale + offset that counts cells along side. It is rounded so
// that side lands inside [0, cells], and so that offset − i is exact for every vertex i: the hats
// then meet exactly, and add up to exactly 1.
func cellCoordinate(side interval.Interval, cells int) (scale, offset float64) {
	n := float64(cells)
	scale = n / length(side)
	for shrink := 0x1p-53; ; shrink *= 2 {
		offset = interval.MulUp(-side.Lo, scale)
		_, exponent := math.Frexp(math.Abs(offset) + n)
		offset = math.Ldexp(math.Ceil(math.Ldexp(offset, 53-exponent)), exponent-53)
		end := doubled.Of(side.Hi).Times(scale).Plus(offset)
		if !(end.Ceiling() > n) {
			return scale, offset
		}
		scale = math.FMA(-scale, shrink, scale)
	}
}
