package fast

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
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
	if len(out) <= spotChecks {
		p.valuesByPoint(out, columns)
		return
	}
	p.Values(out, columns...)
	if !p.passesSpotChecks(out, columns, p.rowsOfSmallDivisors(columns)) {
		p.valuesByPoint(out, columns)
	}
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
		if doubts[i] <= lostShare*scale && out[i]*0 == 0 {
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
	least := math.Abs(value) - doubt
	if least > size && least <= math.MaxFloat64 {
		return least
	}
	return size
}

// rowsOfSmallDivisors returns, for each divisor, the row where it is nearest to 0 without being 0. Rounding is
// magnified most there, and perhaps nowhere that a spread of points would find.
func (p Program) rowsOfSmallDivisors(columns [][]float64) (rows []int) {
	g := p.source.Program
	var b *eval.Builder
	var copies []eval.Ref
	for i := range g.Nodes {
		n := &g.Nodes[i]
		if n.Form != eval.FormDiv || g.Nodes[g.Arg(n, 1)].IsConstant() || len(rows) == spotChecks {
			continue
		}
		if b == nil {
			b = eval.NewBuilder(g.Dim())
			copies = b.InlineAll(g, b.Vars())
		}
		divisors := make([]float64, len(columns[0]))
		Of(b.Program(copies[g.Arg(n, 1)])).Values(divisors, columns...)
		nearest, least := 0, math.Inf(1)
		for k, divisor := range divisors {
			if divisor != 0 && math.Abs(divisor) < least {
				nearest, least = k, math.Abs(divisor)
			}
		}
		rows = append(rows, nearest)
	}
	return rows
}

// passesSpotChecks estimates the error at the given rows, at the first, last, least and greatest values, and at some between.
func (p Program) passesSpotChecks(values []float64, columns [][]float64, rows []int) bool {
	least, greatest := slices.Min(values), slices.Max(values)
	if math.IsNaN(least) {
		return false
	}
	rows = append(rows, len(values)-1, slices.Index(values, least), slices.Index(values, greatest))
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
