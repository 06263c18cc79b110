package construct

import (
	"math"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/floating"
)

// targetAt evaluates the target at points given as a column for each axis. Where it is not
// finite the error is an *eval.UndefinedError.
func (r *Request) targetAt(columns ...[]float64) ([]float64, error) {
	return valuesAt(r.Target, columns...)
}

// valuesAt is targetAt for any program.
func valuesAt(p *eval.Program, columns ...[]float64) ([]float64, error) {
	values := make([]float64, len(columns[0]))
	fast.Of(p).AccurateValues(values, columns...)
	return values, firstUndefined(values, columns...)
}

// firstUndefined returns an *eval.UndefinedError at the first point whose value is not finite.
func firstUndefined(values []float64, columns ...[]float64) error {
	i := floating.IndexNotFinite(values)
	if i >= 0 {
		return &eval.UndefinedError{At: pointOf(columns, i)}
	}
	return nil
}

func pointOf(columns [][]float64, i int) []float64 {
	x := make([]float64, len(columns))
	for axis, column := range columns {
		x[axis] = column[i]
	}
	return x
}

// targetOnGrid evaluates the target on a product of coordinates, in the order of gridPoints.
// A value that is only rounding, as sin(pi) is, becomes 0.
func (r *Request) targetOnGrid(coordinates [][]float64) ([]float64, error) {
	values, err := r.targetAt(gridColumns(coordinates)...)
	noise := roundingOf(values) / 2
	for i, v := range values {
		if math.Abs(v) <= noise {
			values[i] = 0
		}
	}
	return values, err
}

// roundingOf returns the size of a difference between such values that is only rounding.
// It is a quarter of what a claim allows.
func roundingOf(values []float64) float64 { return 0x1p-50 * floating.Largest(values) }
