package construct

import (
	"context"

	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "threshold", Help: "a staircase of step units, in one variable", Options: []spec.Option{
			sizeOption("cells", "the number of stairs, and of nodes"),
			{Name: "values", Help: "where in each cell the target is read", Choices: []string{"left", "midpoint"}, Default: "left"},
		}},
		Theorem: `Cut the domain into n cells of width h, and put a step unit at the left end of each, weighted
by the rise from the cell before. For an L-Lipschitz target the sup error is at most L·h, or
L·h/2 if each stair takes the value at its midpoint. A straight line attains both.`,
		Example: `# A staircase follows any Lipschitz function. Leave out cells, and epsilon sets it.
target: sin(x)
domain: [0, 3]
epsilon: 0.05
architecture: {kind: threshold, values: left}
expect:
  - nodes == 60          # lipschitz * width / epsilon
  - error <= bound
`,
		Check:    needOneVariable("partition or relu-box"),
		Size:     "cells",
		Least:    1,
		SupBound: func(r *Request, cells int) float64 { return r.cellBound(grid{cells}, atMidpoints(r)) },
		Predict:  func(r *Request, cells int) (Cost, error) { return r.ridgeCost(float64(cells), 2*float64(cells)), nil },
		Build:    buildThreshold,
	})
}

func atMidpoints(r *Request) bool { return r.Options.Choice("values") == "midpoint" }

func buildThreshold(ctx context.Context, r *Request, cells int) (model.Model, error) {
	knots, values, err := r.cellValues(grid{cells}, atMidpoints(r))
	if err != nil {
		return nil, err
	}
	return r.compiled(ctx, ridgeNetwork(1, model.Step, alongX(), 0, knots[0], rises(0, values)))
}
