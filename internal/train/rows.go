package train

import (
	"math/rand/v2"
	"slices"
)

// rows are the training data, with every column mapped onto [−1, 1].
type rows struct {
	x      []float64 // row by row
	y      []float64
	inputs []scaling
	output scaling
}

// scaling maps a value v to (v − centre)/radius.
type scaling struct{ centre, radius float64 }

func scalingOf(column []float64) scaling {
	lo, hi := slices.Min(column)/2, slices.Max(column)/2
	if lo == hi {
		return scaling{lo + hi, 1}
	}
	return scaling{lo + hi, hi - lo}
}

func (s scaling) apply(v float64) float64 { return (v - s.centre) / s.radius }

func standardise(inputs [][]float64, outputs []float64) *rows {
	r := &rows{output: scalingOf(outputs)}
	for _, column := range inputs {
		r.inputs = append(r.inputs, scalingOf(column))
	}
	for i, y := range outputs {
		for axis, column := range inputs {
			r.x = append(r.x, r.inputs[axis].apply(column[i]))
		}
		r.y = append(r.y, r.output.apply(y))
	}
	if slices.Min(outputs) == slices.Max(outputs) {
		r.output.radius = 0 // whatever is learnt, the network is then that constant
	}
	return r
}

func (r *rows) input(i int) []float64 { return r.x[i*len(r.inputs):][:len(r.inputs)] }

func (r *rows) shuffle(random *rand.Rand) {
	random.Shuffle(len(r.y), func(i, j int) {
		r.y[i], r.y[j] = r.y[j], r.y[i]
		a, b := r.input(i), r.input(j)
		for axis := range a {
			a[axis], b[axis] = b[axis], a[axis]
		}
	})
}
