package construct

import (
	"context"
	"math"
	"slices"

	"approx/internal/doubled"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "relu-hat", Help: "piecewise linear interpolation by one layer of ReLUs, in one variable", Options: []spec.Option{
			sizeOption("cells", "the number of linear pieces"), hatFormOption(), hatKnotsOption(),
		}},
		Theorem: `Cut the domain into cells, whose ends are the knots. The broken line through the target's
values at the knots is a ReLU network: a constant, and one unit for each knot but the last, weighted by
the change of slope there. Written as a sum of hats, it has three units for each knot. Let h be the
width of the widest cell. The sup error is at most L·h/2 for an L-Lipschitz target, and L2·h²/8 if its
derivative is L2-Lipschitz. Some targets attain those bounds.

Adaptive knots are placed so that each cell has the same error. With n cells the error then falls like
1/n², even at a point of infinite slope. They have no bound, so verify finds their number by search.
Steep slopes magnify rounding, so the error stops falling near 1e-8 for sqrt(x), and near 0.03 for
x^0.1.`,
		Example: `# Twice the cells, a quarter of the error.
target: exp(x)
domain: [0, 1]
sweep: {n: [8, 16, 32, 64]}
architecture: {kind: relu-hat, cells: n}
expect:
  - error <= bound       # lipschitz_derivative * h^2/8
  - near(rate, -2, 0.02)
`,
		Check:    needOneVariable("relu-simplex, relu-box or relu-ridge"),
		Size:     "cells",
		Least:    1,
		Implied:  listedCells,
		SupBound: hatBound,
		Predict:  predictHat,
		Build:    buildHat,
	})
}

func hatFormOption() spec.Option {
	return spec.Option{Name: "form", Help: "merged has one node for each cell, and hats three for each knot", Choices: []string{"merged", "hats"}, Default: "merged"}
}

func hatKnotsOption() spec.Option {
	return spec.Option{Name: "knots", Help: "how the knots are placed, or a rising list of them with both ends",
		Type: spec.List, Choices: []string{"uniform", "adaptive"}, Default: "uniform"}
}

func listedCells(r *Request) (int, bool) {
	if r.Options.Choice("knots") != "" {
		return 0, false
	}
	knots, _ := r.Options.Numbers("knots") // Build reports a mistake
	return max(len(knots)-1, 1), true
}

func hatBound(r *Request, cells int) float64 {
	h := r.widest(grid{cells})
	switch r.Options.Choice("knots") {
	case "adaptive":
		return math.Inf(1)
	case "":
		knots, err := listedKnots(r)
		if err != nil {
			return math.Inf(1)
		}
		for i := range len(knots) - 1 {
			h = max(h, knots[i+1]-knots[i])
		}
	}
	return min(r.Constants.Lipschitz()*h/2, r.Constants.LipschitzDerivative()*h*h/8)
}

func asHats(r *Request) bool { return r.Options.Choice("form") == "hats" }

func predictHat(r *Request, cells int) (Cost, error) {
	nodes := float64(cells)
	if asHats(r) {
		nodes = 3 * (nodes + 1)
	}
	return r.ridgeCost(nodes, 2*nodes), nil
}

func buildHat(ctx context.Context, r *Request, cells int) (model.Model, error) {
	knots, err := hatKnots(ctx, r, cells)
	if err != nil {
		return nil, err
	}
	values, err := r.targetOnGrid([][]float64{knots})
	if err != nil {
		return nil, err
	}
	if asHats(r) {
		return r.compiled(ctx, sumOfHats(knots, values))
	}
	return r.compiled(ctx, ridgeNetwork(1, model.ReLU, alongX(), values[0], knots, slopeChanges(knots, values)))
}

func hatKnots(ctx context.Context, r *Request, cells int) ([]float64, error) {
	placing := r.Options.Choice("knots")
	if placing == "" {
		return listedKnots(r)
	}
	even, err := r.knots(grid{cells})
	if err != nil {
		return nil, err
	}
	if placing == "adaptive" {
		return adaptKnots(ctx, r, even[0])
	}
	return even[0], nil
}

func listedKnots(r *Request) ([]float64, error) {
	knots, err := r.Options.Numbers("knots")
	if err != nil {
		return nil, err
	}
	side, last := r.Domain[0], len(knots)-1
	meets := func(knot, end float64) bool { return math.Abs(knot-end) <= 1e-12*length(side) }
	if last < 1 || !meets(knots[0], side.Lo) || !meets(knots[last], side.Hi) {
		return nil, r.Options.Errorf("knots", "a list of knots starts and ends with the domain's ends, %s and %s",
			show.Exact(side.Lo), show.Exact(side.Hi))
	}
	knots = slices.Clone(knots)
	knots[0], knots[last] = side.Lo, side.Hi
	for i := range last {
		if knots[i+1] <= knots[i] {
			return nil, r.Options.Errorf("knots", "each knot must be above the one before, but %s follows %s",
				show.Exact(knots[i+1]), show.Exact(knots[i]))
		}
	}
	if r.Options.Has("cells") {
		cells, err := r.Options.Count("cells", 1)
		if err != nil || cells != last {
			return nil, r.Options.Errorf("cells", "the knots make %s: leave out cells", spec.Plural(last, "cell"))
		}
	}
	return knots, nil
}

// sumOfHats gives each knot its own three units: at the knot before, at itself and at the knot
// after. The middle one's weight takes up the rounding of the others that share its kink.
func sumOfHats(knots, values []float64) *model.Network {
	last := len(knots) - 1
	t := slices.Concat([]float64{knots[0] - (knots[1] - knots[0])}, knots, []float64{knots[last] + (knots[last] - knots[last-1])})
	y := slices.Concat([]float64{0}, values, []float64{0})
	left := func(i int) float64 { return y[i] / (t[i] - t[i-1]) }
	right := func(i int) float64 { return y[i] / (t[i+1] - t[i]) }

	kinks := make([]float64, 0, 3*len(knots))
	weights := make([]float64, 0, 3*len(knots))
	line := polyline{knot: t[0], slope: doubled.Of(left(1))}
	rounding := roundingOf(values)
	for i := 1; i <= len(knots); i++ {
		line.moveTo(t[i])
		line.bend(right(i - 1))
		line.bend(left(i + 1))
		kinks = append(kinks, t[i-1], t[i], t[i+1])
		weights = append(weights, left(i), line.aim(doubled.Of(t[i+1]), y[i+1], rounding), right(i))
	}
	return ridgeNetwork(1, model.ReLU, alongX(), 0, kinks, weights)
}
