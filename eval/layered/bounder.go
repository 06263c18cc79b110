package layered

import (
	"math"

	"approx/eval"
)

// Bounder encloses one plan's outputs on boxes. It serves one goroutine.
type Bounder struct {
	plan   *Plan
	states []state
	shares []float64 // each unit's a
	fitter fitter
	failed *layer // at which the last forward pass gave up
	// firstFlat is the argument of the first curve that the last forward pass took as a constant, if it took any.
	firstFlat *state

	// memory starts with the plan's matrices and ends with linear, since the vector kernels take one block.
	memory   []float64
	linearAt int
	// linear has a row for each axis, with that coefficient of each slot's L. Rows after those are scratch.
	linear []float64

	// Scratch for one layer.
	columns, rows, results      []int32
	operands, deviations, zeros []float64
	vectors                     [3][]float64
	left, right, corner, peak   []float64
	quadratic                   quadratic
}

// NewBounder returns a Bounder for p.
func NewBounder(p *Plan) *Bounder {
	widest := 0
	for _, l := range p.layers {
		widest = max(widest, padded(len(l.units)), padded(len(l.inputs)))
	}
	// The dense kernel is quickest on four rows at a time.
	rows := p.dim + 1
	if rows%4 > 1 {
		rows += 4 - rows%4
	}
	floats := func(n int) []float64 { return make([]float64, n) }
	b := &Bounder{
		plan: p, states: make([]state, p.slots), shares: floats(p.slots), fitter: fitter{curves: p.curves},
		memory:  p.block(rows * p.slots),
		columns: make([]int32, widest), rows: make([]int32, widest), results: make([]int32, rows),
		operands: floats(rows * widest), deviations: floats(widest), zeros: floats(rows),
		left: floats(p.dim), right: floats(p.dim), corner: floats(p.dim), peak: floats(p.dim),
	}
	b.linearAt = len(b.memory) - rows*p.slots
	b.linear = b.memory[b.linearAt:]
	for i := range b.vectors {
		b.vectors[i] = floats(widest)
	}
	return b
}

// Peak bounds the largest magnitude of a program's outputs on a box.
type Peak struct {
	// Upper is +Inf if the program may be undefined somewhere, and else it is defined throughout.
	Upper float64

	// The rest only guides a search.

	// Likely is a cautious guess at the magnitude at the point that [Bounder.Witness] gives.
	Likely float64
	// Axis is the one to halve.
	Axis int
	// Work is about the nanoseconds taken.
	Work int64
}

// Peak bounds the outputs on box. It takes no trouble over an output that it finds to be at most enough.
func (b *Bounder) Peak(box eval.Box, enough float64) Peak {
	peak := Peak{Work: int64(b.plan.work)}
	if !b.forward(box) {
		peak.Upper, peak.Axis = math.Inf(1), b.axisOfFailure()
		return peak
	}
	q := &b.quadratic
	for _, output := range b.plan.outputs {
		rough := b.states[output].size() * grow
		if rough <= max(enough, peak.Upper) {
			peak.Upper = max(peak.Upper, rough)
			continue
		}
		b.backward(output, q)
		for _, sign := range [...]float64{1, -1} {
			height := q.highest(sign, b.corner)
			if !(height <= rough) {
				height = rough
			}
			if height > peak.Upper {
				peak.Upper, peak.Likely, peak.Axis = height, sign*q.at(b.corner)-q.rest/4, -1
				copy(b.peak, b.corner)
			}
		}
		if peak.Axis < 0 {
			peak.Axis = q.loosestAxis()
		}
	}
	return peak
}

// Witness follows Peak. It returns the point of box at which the magnitude is likely to be greatest.
func (b *Bounder) Witness(box eval.Box) []float64 {
	at := make([]float64, len(box))
	for axis, side := range box {
		at[axis] = min(max(side.Mid()+float64(side.Rad()*b.peak[axis]), side.Lo), side.Hi)
	}
	return at
}

// axisOfFailure returns the axis that most moves the argument of a function that has no bound, or −1.
func (b *Bounder) axisOfFailure() int {
	l := b.failed
	for k := range l.units {
		if l.kind == curveUnit && !(b.states[l.first+k].size() <= largest) {
			b.linearOf(&b.states[l.units[k].args[0]], b.left)
			for axis, slope := range b.left {
				b.left[axis] = math.Abs(slope)
			}
			return indexOfLargest(b.left)
		}
	}
	return -1
}
