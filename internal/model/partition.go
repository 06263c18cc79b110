package model

import "approx/eval"

// Partition is constant on each cell of a grid. A border belongs to the cell above it.
type Partition struct {
	Borders [][]float64 // for each axis, the inner borders, rising
	Values  []float64   // by cell; the last axis varies fastest
}

// Size counts the values that are not zero.
func (p *Partition) Size() Size { return Size{Parameters: new(nonZero(p.Values))} }

// Lower looks up the cell on each axis, and then the value of that cell.
func (p *Partition) Lower() *eval.Program {
	b := eval.NewBuilder(len(p.Borders))
	if len(p.Borders) == 1 {
		return b.Program(b.Steps(b.Var(0), p.Borders[0], p.Values))
	}
	indices := make([]eval.Ref, len(p.Borders))
	strides := make([]float64, len(p.Borders))
	stride := len(p.Values)
	for axis, borders := range p.Borders {
		stride /= len(borders) + 1
		indices[axis] = b.Steps(b.Var(axis), borders, countFrom(0, len(borders)+1))
		strides[axis] = float64(stride)
	}
	return b.Program(b.Steps(b.Affine(0, strides, indices), countFrom(0.5, len(p.Values)-1), p.Values))
}

func countFrom(first float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = first + float64(i)
	}
	return values
}

// Network returns a step unit for each border and, above those, a unit for each cell.
func (p *Partition) Network() *Network {
	dim := len(p.Borders)
	c := NewCircuit(dim)
	slabs := make([][]Sum, dim) // 1 between two neighbouring borders, and 0 elsewhere
	for axis, borders := range p.Borders {
		below := Combine(1)
		for _, border := range borders {
			above := c.Apply(Step, c.Input(axis).Shift(-border))
			slabs[axis] = append(slabs[axis], below.Minus(above))
			below = above
		}
		slabs[axis] = append(slabs[axis], below)
	}
	return c.Network(overGrid(slabs, p.Values, func(inside Sum) Sum {
		if dim == 1 { // already 0 or 1, and a sum of steps is quicker to evaluate than steps of steps
			return c.Apply(Identity, inside)
		}
		return c.Apply(Step, inside.Shift(0.5-float64(dim)))
	}))
}

// overGrid returns Σ values[cell]·unit(Σ_axis factors[axis][cell's index on that axis]).
func overGrid(factors [][]Sum, values []float64, unit func(Sum) Sum) Sum {
	cells, parts := make([]Part, len(values)), make([]Part, len(factors))
	for cell, value := range values {
		rest := cell
		for axis := len(factors) - 1; axis >= 0; axis-- {
			parts[axis] = factors[axis][rest%len(factors[axis])].Times(1)
			rest /= len(factors[axis])
		}
		cells[cell] = unit(Combine(0, parts...)).Times(value)
	}
	return Combine(0, cells...)
}
