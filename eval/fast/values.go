package fast

import (
	"slices"
	"sync"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

// specialiseCost is about how many points a batch evaluates in the time that specialising takes.
const specialiseCost = 400

var evaluators = sync.Pool{New: func() any { return new(Evaluator) }}

// Values sets out[i] to p at the point whose coordinates are columns[axis][i].
func (p Program) Values(out []float64, columns ...[]float64) {
	e := evaluators.Get().(*Evaluator)
	defer evaluators.Put(e)
	v := scatter{original: p, evaluator: e, out: out, columns: columns}
	rows := make([]int, len(out))
	for i := range rows {
		rows[i] = i
	}
	v.descend(p, rows)
}

// scatter evaluates points in any order, grouping neighbours so that they share a short program.
type scatter struct {
	original  Program
	evaluator *Evaluator
	out       []float64
	columns   [][]float64
}

func (v *scatter) descend(p Program, rows []int) {
	if p.Cost() <= bound.ShortProgram || len(rows) < specialiseCost {
		v.evaluate(p, rows)
		return
	}
	box, widest := make(eval.Box, p.Dim()), 0
	for axis := range box {
		box[axis] = interval.Point(v.columns[axis][rows[0]])
		for _, row := range rows {
			box[axis] = box[axis].Hull(interval.Point(v.columns[axis][row]))
		}
		if box[axis].Width() > box[widest].Width() {
			widest = axis
		}
	}
	if slices.ContainsFunc(box, func(side interval.Interval) bool { return !side.IsFinite() }) {
		v.evaluate(p, rows)
		return
	}
	p = p.Specialise(box)
	axis, at, ok := p.Cut()
	if !ok {
		axis, at = widest, box[widest].Mid()
	}
	below := 0
	for i, row := range rows {
		if v.columns[axis][row] < at {
			rows[i], rows[below] = rows[below], row
			below++
		}
	}
	if below == 0 || below == len(rows) || (!ok && len(rows) < 8*specialiseCost) {
		v.evaluate(p, rows)
		return
	}
	v.descend(p, rows[:below])
	v.descend(p, rows[below:])
}

func (v *scatter) evaluate(p Program, rows []int) {
	e := v.evaluator
	e.Load(p)
	for batch := range slices.Chunk(rows, BatchSize) {
		for axis := range p.Dim() {
			input := e.Input(axis)
			for i, row := range batch {
				input[i] = v.columns[axis][row]
			}
		}
		for i, value := range e.Run(len(batch)) {
			if value*0 != 0 {
				value = v.original.At(row(make([]float64, p.Dim()), v.columns, batch[i])...)
			}
			v.out[batch[i]] = value
		}
	}
}
