package construct

import (
	"context"
	"math"

	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "sigmoid", Help: "a smoothed staircase of sigmoid units, in one variable", Options: []spec.Option{
			sizeOption("cells", "the number of stairs; there is one node fewer"),
			{Name: "steepness", Help: "how far a sigmoid's argument moves across one cell", Type: spec.Number, Default: "2"},
		}},
		Theorem: `Take the staircase through the midpoints of n cells of width h, and replace the step at each
inner border t by sigmoid(s·(x − t)/h). For an L-Lipschitz target the sup error is at most
L·h·(1/2 + 2·ln(2)/s). At s = 2 this is a sum of bumps sigmoid(z + 1) − sigmoid(z − 1), in which
the two end bumps also stand for all those beyond the domain.`,
		Example: `# Sigmoids are soft steps, so they too follow any Lipschitz function.
target: abs(x - 1/3)
domain: [0, 1]
epsilon: 0.02
architecture: {kind: sigmoid, steepness: 2}
expect:
  - nodes == size - 1    # one for each inner border
  - error <= bound
`,
		Check:    needOneVariable("relu-box, relu-simplex or trained"),
		Size:     "cells",
		Least:    1,
		SupBound: sigmoidBound,
		Predict:  predictSigmoid,
		Build:    buildSigmoid,
	})
}

func sigmoidBound(r *Request, cells int) float64 {
	steepness, err := r.Options.Positive("steepness")
	if err != nil {
		return math.Inf(1)
	}
	return r.cellBound(grid{cells}, false) * (0.5 + 2*math.Ln2/steepness)
}

func predictSigmoid(r *Request, cells int) (Cost, error) {
	units := float64(cells)
	if r.wantsLookup(units) {
		return tabledNetwork(units, 2*units), nil
	}
	return smoothNetwork(units, 2*units), nil
}

func buildSigmoid(ctx context.Context, r *Request, cells int) (model.Model, error) {
	steepness, err := r.Options.Positive("steepness")
	if err != nil {
		return nil, err
	}
	knots, values, err := r.cellValues(grid{cells}, true)
	if err != nil {
		return nil, err
	}
	gain := steepness * float64(cells) / length(r.Domain[0])
	thresholds := knots[0][1:cells]
	for i := range thresholds {
		thresholds[i] *= gain
	}
	direction := []model.Term{{Unit: 0, Weight: gain}}
	return r.compiled(ctx, ridgeNetwork(1, model.Sigmoid, direction, values[0], thresholds, rises(values[0], values)[1:]))
}
