package onnx

import (
	"math/bits"
	"slices"

	"approx/internal/model"
)

// These models look their cell up in tables, which takes few nodes however many cells there are, but [ReadModel] cannot
// follow that. They have the input and output of [WriteFormula].

// WriteSpline returns the file of a spline along one of the variables.
func WriteSpline(s *model.Spline, axis int, variables []string) []byte {
	w := newWriter()
	return w.model(w.spline(s, w.column(inputName, axis)), 1, variables)
}

func (w *writer) spline(s *model.Spline, x string) string {
	cell := w.cellOf(x, s.Knots[1:s.Cells()])
	offset := w.apply("Sub", x, w.lookUp(s.Knots, cell))
	value := w.lookUp(s.Powers[3], cell)
	for _, coefficients := range slices.Backward(s.Powers[:3]) {
		value = w.apply("Add", w.apply("Mul", value, offset), w.lookUp(coefficients, cell))
	}
	return value
}

// WritePartition returns the file of a partition along some of the variables.
func WritePartition(p *model.Partition, axes []int, variables []string) []byte {
	w := newWriter()
	columns := make([]string, len(axes))
	for k, axis := range axes {
		columns[k] = w.column(inputName, axis)
	}
	return w.model(w.partition(p, columns), 1, variables)
}

func (w *writer) partition(p *model.Partition, columns []string) string {
	cell := w.integer(0)
	for k, borders := range p.Borders {
		cell = w.apply("Add", w.apply("Mul", cell, w.integer(len(borders)+1)), w.cellOf(columns[k], borders))
	}
	return w.lookUp(p.Values, cell)
}

// cellOf counts the borders at or before x, by halving.
func (w *writer) cellOf(x string, borders []float64) string {
	table := w.floats(w.fresh(), borders, len(borders))
	count, all, one := w.integer(0), w.integer(len(borders)), w.integer(1)
	for stride := 1 << bits.Len(uint(len(borders))) / 2; stride > 0; stride /= 2 {
		probe := w.apply("Min", w.apply("Add", count, w.integer(stride)), all)
		isBefore := w.apply("Less", x, w.apply("Gather", table, w.apply("Sub", probe, one)))
		count = w.apply("Where", isBefore, count, probe)
	}
	return count
}

func (w *writer) lookUp(values []float64, index string) string {
	return w.apply("Gather", w.floats(w.fresh(), values, len(values)), index)
}

func (w *writer) apply(operator string, inputs ...string) string { return w.node(operator, inputs) }
