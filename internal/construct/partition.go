package construct

import (
	"context"

	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "partition", Help: "a constant on each cell of a grid", Options: []spec.Option{
			cellsOption("cells", "cells"), cellValuesOption(),
		}},
		Theorem: `Cut the box into cells whose sides are at most h, and take on each the target's value at its
centre. For a target that is L-Lipschitz in the max norm the sup error is at most L·h/2, or L·h
with the value at the lower corner. The cells number (L·width/2ε)^d: the curse of dimension.`,
		Example: `# A fine enough grid of constants follows any continuous function.
target: sin(x + y)
domain: {x: [0, 1], y: [0, 1]}
epsilon: 0.1
architecture: {kind: partition, values: center}
expect:
  - size == 10           # cells per axis: lipschitz * width / (2*epsilon)
  - error <= bound
`,
		Check:    needTarget,
		Size:     "cells",
		Least:    1,
		Implied:  listedSize("cells"),
		SupBound: gridBound("cells", func(r *Request, g grid) float64 { return r.cellBound(g, atCentres(r)) }),
		Predict:  predictGrid("cells", func(g grid) Cost { return tablesOf(g.count(0)) }),
		Build:    buildPartition,
	})
}

func cellValuesOption() spec.Option {
	return spec.Option{Name: "values", Help: "where in each cell the target is read", Choices: []string{"center", "corner"}, Default: "center"}
}

func atCentres(r *Request) bool { return r.Options.Choice("values") == "center" }

func buildPartition(_ context.Context, r *Request, size int) (model.Model, error) {
	g, err := r.gridOf("cells", size)
	if err != nil {
		return nil, err
	}
	borders, values, err := r.cellValues(g, atCentres(r))
	if err != nil {
		return nil, err
	}
	for axis, cells := range g {
		borders[axis] = borders[axis][1:cells]
	}
	return &model.Partition{Borders: borders, Values: values}, nil
}
