package model

import "approx/eval"

// Simplices is the function of a network that has a hat for each vertex of a grid.
type Simplices struct {
	Axes   []GridAxis
	Values []float64 // by vertex; the last axis varies fastest
}

// GridAxis has a vertex wherever x·Scale + Offset is a whole number from 0 to Cells.
type GridAxis struct {
	Scale, Offset float64
	Cells         int
}

// Lower looks up the cell and takes the hats of its corners, which add up to 1: all the others are 0 there.
// It serves inside the grid, and for values alone, since its parts jump from cell to cell.
func (s *Simplices) Lower() *eval.Program {
	b := eval.NewBuilder(len(s.Axes))
	cell := make([]eval.Ref, len(s.Axes))
	within := make([]eval.Ref, len(s.Axes)) // the cell, from 0 to 1
	strides := make([]float64, len(s.Axes))
	stride := len(s.Values)
	for k, axis := range s.Axes {
		stride /= axis.Cells + 1
		strides[k] = float64(stride)
		z := b.Affine(axis.Offset, []float64{axis.Scale}, []eval.Ref{b.Var(k)})
		cell[k] = b.Steps(z, countFrom(1, axis.Cells-1), countFrom(0, axis.Cells))
		within[k] = b.Affine(0, []float64{1, -1}, []eval.Ref{z, cell[k]})
	}
	byVertex := eval.Staircase(countFrom(0.5, len(s.Values)-1), s.Values)
	valueAt := func(shift float64) eval.Ref { return b.AddTable(byVertex, b.Affine(shift, strides, cell)) }
	base := valueAt(0)
	sum := base
	for corner := 1; corner < 1<<len(s.Axes); corner++ {
		// A corner's hat is relu(least − most), over the axes along which it is high and low.
		least, most, shift := b.Const(1), b.Const(0), 0.0
		for k := range s.Axes {
			if corner>>k&1 == 1 {
				least = b.Apply(eval.Min, least, within[k])
				shift += strides[k]
			} else {
				most = b.Apply(eval.Max, most, within[k])
			}
		}
		hat := b.Apply(eval.Relu, b.Apply(eval.Sub, least, most))
		rise := b.Apply(eval.Sub, valueAt(shift), base)
		sum = b.Apply(eval.Add, sum, b.Product(rise, hat))
	}
	return b.Program(sum)
}
