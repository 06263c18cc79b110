package train

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// rows are the training data, with every column mapped onto [−1, 1].
type rows struct {
	x, y            []float64 // row by row
	importance      []float64 // beside y, with a mean of 1
	inputs, outputs []scaling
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

func standardise(inputs, outputs [][]float64) *rows {
	r := new(rows)
	r.x, r.inputs = scaled(inputs)
	r.y, r.outputs = scaled(outputs)
	r.importance = slices.Repeat([]float64{1}, len(r.y))
	for k, column := range outputs {
		if slices.Min(column) == slices.Max(column) {
			r.outputs[k].radius = 0 // whatever is learnt, the output is then that constant
		}
	}
	return r
}

// weigh sets how much each output of each row counts.
func (r *rows) weigh(columns [][]float64) {
	for k, column := range columns {
		total := 0.0
		for _, v := range column {
			total += v
		}
		for i, v := range column {
			r.importanceOf(i)[k] = v / cmp.Or(total, 1) * float64(len(column))
		}
	}
}

// scaled returns the columns mapped onto [−1, 1], row by row, and the map of each.
func scaled(columns [][]float64) (values []float64, scalings []scaling) {
	for _, column := range columns {
		scalings = append(scalings, scalingOf(column))
	}
	for i := range columns[0] {
		for k, column := range columns {
			values = append(values, scalings[k].apply(column[i]))
		}
	}
	return values, scalings
}

func (r *rows) len() int { return len(r.x) / len(r.inputs) }

func (r *rows) input(i int) []float64 { return r.x[i*len(r.inputs):][:len(r.inputs)] }

func (r *rows) output(i int) []float64 { return r.y[i*len(r.outputs):][:len(r.outputs)] }

func (r *rows) importanceOf(i int) []float64 { return r.importance[i*len(r.outputs):][:len(r.outputs)] }

func (r *rows) shuffle(random *rand.Rand) {
	random.Shuffle(r.len(), func(i, j int) {
		exchange(r.input(i), r.input(j))
		exchange(r.output(i), r.output(j))
		exchange(r.importanceOf(i), r.importanceOf(j))
	})
}

func exchange(a, b []float64) {
	for k := range a {
		a[k], b[k] = b[k], a[k]
	}
}
