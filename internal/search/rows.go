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
	points := transpose(inputs)
	residuals, err := proof.Rows(ctx, f, points, outputs, weights)
	if err != nil {
		return sup, l1, l2, err
	}
	sup = boundsOf(residuals.Sup.Interval())
	sup.At = points[residuals.Worst]
	return sup, boundsOf(residuals.L1.Interval()), boundsOf(residuals.L2.Interval()), nil
}

func boundsOf(x interval.Interval) Bounds {
	if !x.IsFinite() {
		return Bounds{Lower: x.Lo, Upper: x.Hi, Value: min(max(0, x.Lo), x.Hi)}
	}
	return Bounds{Lower: x.Lo, Upper: x.Hi, Value: x.Mid()}
}

func transpose(columns [][]float64) [][]float64 {
	points := slices.Collect(slices.Chunk(make([]float64, len(columns)*len(columns[0])), len(columns)))
	for axis, column := range columns {
		for i, v := range column {
			points[i][axis] = v
		}
	}
	return points
}
