package export

import (
	"slices"

	"approx/internal/model"
	"approx/spec"
)

// shortestNumber is the bytes that a number takes in a list, at the least.
const shortestNumber = len("0, ")

// layers returns the layers of a network as the kind network reads them.
func layers(n *model.Network) (*spec.Value, error) {
	all, numbers := make([]*spec.Value, n.Depth()), 0
	for k := range all {
		layout := n.Layout(k + 1)
		numbers += layout.Numbers()
		if numbers*shortestNumber > mostBytes {
			return nil, errTooLarge
		}
		all[k] = layer(layout, k+1, n.Activation(k+1))
	}
	return spec.NewList(all...), nil
}

func layer(layout model.Layout, number int, a model.Activation) *spec.Value {
	var fields []spec.Field
	add := func(key string, v *spec.Value) { fields = append(fields, spec.NewField(key, v)) }
	if !a.IsIdentity() {
		add("activation", spec.NewScalar(a.Name))
	}
	if !slices.Equal(layout.From, []int{number - 1}) {
		add("from", spec.NewNumbers(floats(layout.From, 0)))
	}
	weights, picks, bias := layout.Tables()
	if layout.Sparse {
		add("inputs", table(floats(picks, 1), layout.Columns))
	}
	if layout.Units == 1 && !layout.Sparse {
		add("weights", spec.NewNumbers(weights))
	} else {
		add("weights", table(weights, layout.Columns))
	}
	if slices.ContainsFunc(bias, func(b float64) bool { return b != 0 }) {
		add("bias", spec.NewNumbers(bias))
	}
	return spec.NewMap(fields...)
}

func floats(counts []int, shift int) []float64 {
	values := make([]float64, len(counts))
	for k, count := range counts {
		values[k] = float64(count + shift)
	}
	return values
}

// table returns a list of rows, or a flat list if each has one number.
func table(values []float64, columns int) *spec.Value {
	if columns == 1 {
		return spec.NewNumbers(values)
	}
	var rows []*spec.Value
	for row := range slices.Chunk(values, columns) {
		rows = append(rows, spec.NewNumbers(row))
	}
	return spec.NewList(rows...)
}
