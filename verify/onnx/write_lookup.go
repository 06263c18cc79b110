package onnx

import (
	"math/bits"
	"slices"

	"approx/internal/model"
)

// WriteSpline returns the file of a spline along one of the variables, with the input and output of [WriteFormula].
// It looks the cell up in tables, which takes few nodes however many cells there are, but [ReadModel] cannot follow that.
func WriteSpline(s *model.Spline, axis int, variables []string) []byte {
	w := newWriter()
	return w.model(w.spline(s, w.column(inputName, axis)), 1, variables)
}

// spline finds the last cell that starts at or before x, by halving, and applies Horner's rule.
func (w *writer) spline(s *model.Spline, x string) string {
	integer := func(k int) string { return w.integers(w.fresh(), []int{k}, 1) }
	apply := func(operator string, inputs ...string) string { return w.node(operator, inputs) }
	knots := w.floats("knots", s.Knots, len(s.Knots))
	cell, last := integer(0), integer(s.Cells()-1)
	for stride := 1 << (bits.Len(uint(s.Cells())) - 1); stride > 0; stride /= 2 {
		probe := apply("Min", apply("Add", cell, integer(stride)), last)
		isBefore := apply("Less", x, apply("Gather", knots, probe))
		cell = apply("Where", isBefore, cell, probe)
	}
	ofCell := func(values []float64) string { return apply("Gather", w.floats(w.fresh(), values, len(values)), cell) }
	offset := apply("Sub", x, apply("Gather", knots, cell))
	value := ofCell(s.Powers[3])
	for _, coefficients := range slices.Backward(s.Powers[:3]) {
		value = apply("Add", apply("Mul", value, offset), ofCell(coefficients))
	}
	return value
}
