package fast

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
)

const (
	// pointwiseWork is how many operations are spent on going point by point, which rounds best,
	// before the vector kernels take over.
	pointwiseWork = 1 << 18
	// spotChecks is how many of the kernels' values are checked for cancellation.
	spotChecks = 32
	// mostThorough is how many points may take a thorough effort. Any more get NaN.
	mostThorough = 1 << 12
)

// AccurateValues is Values for what a construction is built from. Where overflow, underflow or cancellation
// leaves a value off by more than about 1e-13 of the largest, it is worked out again with more digits. If that
// fails the value is NaN, as it is where p is undefined.
func (p Program) AccurateValues(out []float64, columns ...[]float64) {
	if len(out)*p.Cost() > pointwiseWork {
		p.CheckedValues(out, columns...)
	} else {
		p.valuesByPoint(out, columns)
	}
}

// CheckedValues is AccurateValues, but tries the vector kernels first however few the points are.
func (p Program) CheckedValues(out []float64, columns ...[]float64) {
	if len(out) > spotChecks && p.staysClearOfPoles(columns) {
		p.Values(out, columns...)
		if p.passesSpotChecks(out, columns) {
			return
		}
	}
	p.valuesByPoint(out, columns)
}

func (p Program) valuesByPoint(out []float64, columns [][]float64) {
	e := p.newEstimator()
	x := make([]float64, len(columns))
	doubts := make([]float64, len(out))
	scale := 0.0
	for i := range out {
		out[i], doubts[i] = e.at(row(x, columns, i))
		scale = sureSize(scale, out[i], doubts[i])
	}
	thorough := 0
	for i := range out {
		if doubts[i] <= lostShare*scale && out[i]-out[i] == 0 {
			continue
		}
		tolerance := max(0x1p-50*scale, 0x1p-1000)
		value, ok := p.source.Resolve(row(x, columns, i), tolerance, bound.Brief)
		if !ok && thorough < mostThorough {
			thorough++
			value, ok = p.source.Resolve(x, tolerance, bound.Thorough)
			if !ok {
				thorough = mostThorough
			}
		}
		out[i] = value
		scale = sureSize(scale, value, 0)
	}
}

// sureSize returns the larger of size and the least magnitude that a finite value may have.
func sureSize(size, value, doubt float64) float64 {
	if least := math.Abs(value) - doubt; least > size && least <= math.MaxFloat64 {
		return least
	}
	return size
}

// staysClearOfPoles reports whether intervals show p to be finite all around the points. Then no small
// divisor magnifies rounding at a few of them, where spot checks would miss it.
func (p Program) staysClearOfPoles(columns [][]float64) bool {
	if !slices.ContainsFunc(p.source.Nodes, func(n eval.Node) bool { return n.HasPole() }) {
		return true
	}
	box := make(eval.Box, len(columns))
	for axis, column := range columns {
		box[axis] = interval.Interval{Lo: slices.Min(column), Hi: slices.Max(column)}
	}
	facts := p.source.Facts(box)
	for i := range facts {
		n := &p.source.Nodes[i]
		if n.Form == eval.FormDiv && !(facts[p.source.Arg(n, 1)].Mig() > 0x1p-12*facts[p.source.Arg(n, 1)].Mag()) {
			return false
		}
	}
	return facts[p.source.Result()].Sure()
}

// passesSpotChecks estimates the error of the first, last, least and greatest values, and of some between.
func (p Program) passesSpotChecks(values []float64, columns [][]float64) bool {
	rows := []int{len(values) - 1, max(0, slices.Index(values, slices.Min(values))), max(0, slices.Index(values, slices.Max(values)))}
	for k := range spotChecks {
		_, fraction := math.Modf(float64(k) * math.Phi)
		rows = append(rows, int(fraction*float64(len(values))))
	}
	e := p.newEstimator()
	x := make([]float64, len(columns))
	var scale, worst float64
	for _, i := range rows {
		value, doubt := e.at(row(x, columns, i))
		scale = sureSize(scale, value, doubt)
		worst = max(worst, doubt)
	}
	// Going point by point is slow, so it takes more than the rounding of an argument such as 1000*x.
	return worst <= 16*lostShare*scale
}

// row sets x to point i of columns, and returns it.
func row(x []float64, columns [][]float64, i int) []float64 {
	for axis, column := range columns {
		x[axis] = column[i]
	}
	return x
}
