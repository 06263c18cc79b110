package search

import (
	"context"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/proof"
)

// Rows encloses the norms of f's residuals on data, each times its weight unless those are nil. inputs has a column for each axis.
func Rows(ctx context.Context, f *eval.Program, inputs [][]float64, outputs []float64, weights []interval.Interval) (sup, l1, l2 Bounds, err error) {
	point := pointsOf(inputs)
	residuals, err := proof.Rows(ctx, f, point, outputs, weights)
	if err != nil {
		return sup, l1, l2, err
	}
	sup = boundsOf(residuals.Sup.Interval())
	sup.At = slices.Clone(point(residuals.Worst))
	return sup, boundsOf(residuals.L1.Interval()), boundsOf(residuals.L2.Interval()), nil
}

func boundsOf(x interval.Interval) Bounds {
	if !x.IsFinite() {
		return Bounds{Lower: x.Lo, Upper: x.Hi, Value: min(max(0, x.Lo), x.Hi)}
	}
	return Bounds{Lower: x.Lo, Upper: x.Hi, Value: x.Mid()}
}

// pointsOf returns the function that gives a row of the columns.
func pointsOf(columns [][]float64) func(i int) []float64 {
	dim, rows := len(columns), columns[0]
	if dim > 1 {
		rows = make([]float64, dim*len(rows))
		for axis, column := range columns {
			for i, v := range column {
				rows[i*dim+axis] = v
			}
		}
	}
	return func(i int) []float64 { return rows[i*dim:][:dim:dim] }
}
