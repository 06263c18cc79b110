package sample

import (
	"context"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/simd"
	"approx/internal/floating"
)

// checker holds the vector kernels' values to the original program.
type checker struct {
	ctx     context.Context
	program *eval.Program
	domain  eval.Box
	// wary is set once a point that Program.Open rules out has come first. Asking
	// is slow and such points are rare, so work starts unwary and is redone if need be.
	wary bool
}

// check mends values, taken at columns, and returns their moments. When wary it
// also moves off open points whose values exceed trusted.
func (c *checker) check(values []float64, columns [][]float64, trusted float64) (simd.Moments, error) {
	if err := c.ctx.Err(); err != nil {
		return simd.Moments{}, err
	}
	m := simd.Reduce(values)
	if !floating.Finite(m.MaxAbs) {
		if err := c.recheck(values, columns); err != nil {
			return m, err
		}
		m = simd.Reduce(values)
	}
	for ; c.wary && m.MaxAbs > trusted; m = simd.Reduce(values) {
		i := indexOfAbs(values, m.MaxAbs)
		open := row(nil, columns, i)
		if !bound.Of(c.program).Open(open...) {
			break
		}
		if err := c.ctx.Err(); err != nil {
			return m, err
		}
		value, x := c.beside(open)
		if x == nil {
			break
		}
		values[i] = value
		for axis, column := range columns {
			column[i] = x[axis]
		}
	}
	return m, nil
}

// recheck replaces each NaN or infinity by the accurate value, which must be finite if it matters.
func (c *checker) recheck(values []float64, columns [][]float64) error {
	// A thorough effort may take milliseconds, so it serves odd points but not a whole stretch.
	const mostThorough = 8
	thorough := 0
	var x []float64
	for i, v := range values {
		if floating.Finite(v) {
			continue
		}
		if err := c.ctx.Err(); err != nil {
			return err
		}
		x = row(x, columns, i)
		values[i] = fast.Of(c.program).At(x...)
		if math.IsNaN(values[i]) && thorough < mostThorough {
			thorough++
			values[i] = fast.Of(c.program).Accurate(x...)
		}
		if floating.Finite(values[i]) {
			continue
		}
		if !c.mayIgnore(x) {
			return &eval.UndefinedError{At: x}
		}
		values[i] = 0
	}
	return nil
}

// beside returns the larger of the values just to either side of an open point,
// and where it is. If all around is open too, that is nil: the point is then no
// borderline case, and its own value stands.
func (c *checker) beside(x []float64) (value float64, at []float64) {
	for _, distance := range []float64{0x1p-50, 0x1p-44, 0x1p-36, 0x1p-26} {
		for _, step := range []float64{distance, -distance} {
			y := slices.Clone(x)
			for axis, side := range c.domain {
				// Steps that differ by axis also leave a diagonal jump.
				y[axis] = floating.Clamp(math.FMA(step*side.Mag(), 1+scatter(axis), x[axis]), side.Lo, side.Hi)
			}
			v := fast.Of(c.program).At(y...)
			if floating.Finite(v) && math.Abs(v) >= math.Abs(value) && !bound.Of(c.program).Open(y...) {
				value, at = v, y
			}
		}
		if at != nil {
			return value, at
		}
	}
	return 0, nil
}

// tallyAt sums the program over weighted points.
func (c *checker) tallyAt(columns [][]float64, weights []float64) (tally, error) {
	values := make([]float64, len(weights))
	fast.Of(c.program).Values(values, columns...)
	if err := c.recheck(values, columns); err != nil {
		return tally{}, err
	}
	return weightedTally(values, weights, make([]float64, len(values))), nil
}

// scatter returns well-spread fractions in (0, 1) that align with no grid.
func scatter(k int) float64 {
	_, fraction := math.Modf(float64(k+1) * math.Phi)
	return fraction
}

func indexOfAbs(values []float64, magnitude float64) int {
	return slices.IndexFunc(values, func(v float64) bool { return math.Abs(v) == magnitude })
}

// row returns point i of columns, reusing dst.
func row(dst []float64, columns [][]float64, i int) []float64 {
	dst = dst[:0]
	for _, column := range columns {
		dst = append(dst, column[i])
	}
	return dst
}
