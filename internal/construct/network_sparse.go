package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/formula"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/spec"
)

// A sparse layer lists, in inputs, the few inputs that each unit reads.

// sparseShape returns the number of units, and of weights that each has.
func sparseShape(o resolve.Options, weights *formula.Array) (units, columns int, err error) {
	picks, err := o.Array("inputs")
	switch {
	case err != nil:
		return 0, 0, err
	case len(picks.Values) == 0 || picks.Rank == 0:
		return 0, 0, o.Errorf("inputs", "inputs has a row for each unit, which lists the inputs that it reads, as in [[1, 2], [3, 4]]")
	case weights != nil && (weights.Rows != picks.Rows || weights.Columns != picks.Columns):
		return 0, 0, o.Errorf("weights", "inputs has %s of %d, but weights has %d of %d: give one weight for each input listed",
			spec.Plural(picks.Rows, "row"), picks.Columns, weights.Rows, weights.Columns)
	}
	return picks.Rows, picks.Columns, nil
}

// addSparseUnits adds the units of a layer that reads the layers in from.
func (s layerSource) addSparseUnits(ctx context.Context, n *model.Network, run layerRun, from []int) error {
	starts := make([]int, len(from)) // the first input that each layer gives
	for k, layer := range from[:len(from)-1] {
		starts[k+1] = starts[k] + n.Width(layer)
	}
	terms := make([]model.Term, run.columns)
	for i := 0; i < run.units && ctx.Err() == nil; i++ {
		for place, pick := range s.picks.Row(i) {
			pick = formula.Snap(pick)
			if pick != math.Round(pick) || pick < 1 || pick > float64(run.inputs) {
				return run.options.Errorf("inputs", "row %d lists input %v, but the layer's inputs (%s) are numbered 1 to %d",
					i+1, pick, describeInputs(run), run.inputs)
			}
			j := int(pick) - 1
			k, isFirst := slices.BinarySearch(starts, j)
			if !isFirst {
				k--
			}
			terms[place].Unit = n.First(from[k]) + model.Unit(j-starts[k])
			var err error
			terms[place].Weight, err = s.weights(i, j, place)
			if err != nil {
				return err
			}
		}
		bias, err := s.bias(i, 0, 0)
		if err != nil {
			return err
		}
		n.AddUnit(bias, model.MergeTerms(terms)...)
	}
	return ctx.Err()
}
