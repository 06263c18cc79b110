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
	written, bytes := make([]layer, n.Depth()), 0
	for k := range written {
		layout := n.Layout(k + 1)
		if bytes+(layout.Numbers()-layout.Units)*shortestNumber > mostBytes { // biases of 0 are left out
			return nil, errTooLarge
		}
		written[k] = layerOf(layout)
		bytes += written[k].bytes()
	}
	if bytes > mostBytes {
		return nil, errTooLarge
	}
	all := make([]*spec.Value, len(written))
	for k, l := range written {
		all[k] = l.value(k+1, n.Activation(k+1))
	}
	return spec.NewList(all...), nil
}

// layer holds the numbers that are written for one. As YAML values they would take many times the memory.
type layer struct {
	model.Layout
	inputs, weights, bias []float64
}

func layerOf(layout model.Layout) layer {
	weights, picks, bias := layout.Tables()
	if !slices.ContainsFunc(bias, func(b float64) bool { return b != 0 }) {
		bias = nil
	}
	return layer{layout, floats(picks, 1), weights, bias}
}

func (l layer) bytes() int {
	return spec.EncodedBytes(l.inputs) + spec.EncodedBytes(l.weights) + spec.EncodedBytes(l.bias)
}

func (l layer) value(number int, a model.Activation) *spec.Value {
	var fields []spec.Field
	add := func(key string, v *spec.Value) { fields = append(fields, spec.NewField(key, v)) }
	if !a.IsIdentity() {
		add("activation", spec.NewScalar(a.Name))
	}
	if !slices.Equal(l.From, []int{number - 1}) {
		add("from", spec.NewNumbers(floats(l.From, 0)))
	}
	if l.Sparse {
		add("inputs", table(l.inputs, l.Columns))
	}
	if l.Units == 1 && !l.Sparse {
		add("weights", spec.NewNumbers(l.weights))
	} else {
		add("weights", table(l.weights, l.Columns))
	}
	if l.bias != nil {
		add("bias", spec.NewNumbers(l.bias))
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
