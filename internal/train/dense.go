package train

import "approx/eval/simd"

const (
	largestBatch = 128
	// mostValues limits the units' values in a batch, so that a wide network takes fewer rows at a time.
	mostValues = 1 << 21
)

// dense finds the gradient of any network by back-propagation. Its matrices have a row for each
// row of the batch.
type dense struct {
	layers     parameters
	rows       *rows
	activation string
	batch      int
	next       int         // the first row of the next batch
	values     [][]float64 // by layer: its inputs
	slopes     [][]float64 // by layer: its activation's derivative, then the error's by its arguments
	product    multiplier
}

func newDense(p parameters, r *rows, activation string) *dense {
	units := 0
	for _, l := range p {
		units += l.units
	}
	d := &dense{layers: p, rows: r, activation: activation, batch: min(r.len(), largestBatch, max(mostValues/units, 1))}
	for _, l := range p {
		d.values = append(d.values, make([]float64, d.batch*l.inputs))
		d.slopes = append(d.slopes, make([]float64, d.batch*l.units))
	}
	return d
}

func (d *dense) gradient() {
	for i := range d.batch {
		copy(d.values[0][i*d.layers[0].inputs:], d.rows.input((d.next+i)%d.rows.len()))
	}
	last := len(d.layers) - 1
	for k, l := range d.layers {
		d.forward(k, l)
		if k < last {
			activate(d.activation, d.values[k+1], d.slopes[k])
		}
	}
	for i := range d.batch {
		outputs := d.slopes[last][i*d.layers[last].units:]
		row := (d.next + i) % d.rows.len()
		for k, wanted := range d.rows.output(row) {
			outputs[k] = (outputs[k] - wanted) * d.rows.importanceOf(row)[k] / float64(d.batch)
		}
	}
	for k := last; k >= 0; k-- {
		d.backward(k, d.layers[k])
	}
	d.next = (d.next + d.batch) % d.rows.len()
}

func (d *dense) forward(k int, l layer) {
	d.product.multiply(d.slopes[k], matrix{d.values[k], d.batch, l.inputs, false}, matrix{l.values, l.inputs, l.units, false})
	for i := range d.batch {
		row := d.slopes[k][i*l.units:][:l.units]
		simd.Add(row, row, l.row(l.inputs))
	}
}

func (d *dense) backward(k int, l layer) {
	errors := matrix{d.slopes[k], d.batch, l.units, false}
	d.product.multiply(l.gradient, matrix{d.values[k], l.inputs, d.batch, true}, errors)
	biases := l.gradient[l.inputs*l.units:]
	clear(biases)
	for i := range d.batch {
		simd.Add(biases, biases, errors.values[i*l.units:][:l.units])
	}
	if k > 0 {
		// The layer's inputs are no longer needed, so they make room for the error's derivative by them.
		d.product.multiply(d.values[k], errors, matrix{l.values, l.units, l.inputs, true})
		simd.Mul(d.slopes[k-1], d.slopes[k-1], d.values[k])
	}
}
