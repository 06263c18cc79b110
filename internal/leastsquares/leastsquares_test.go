package leastsquares

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// fromRows makes a problem of rows that end in their right-hand side.
func fromRows(rows [][]float64) Problem {
	return Problem{Rows: len(rows), Unknowns: len(rows[0]) - 1, Fill: func(first int, columns [][]float64) error {
		for j, column := range columns {
			for i := range column {
				column[i] = rows[first+i][j]
			}
		}
		return nil
	}}
}

func TestSmallProblems(t *testing.T) {
	for _, test := range []struct {
		name    string
		rows    [][]float64
		rescale bool
		want    []float64
	}{
		{"line through squares", [][]float64{{1, 0, 0}, {1, 1, 1}, {1, 2, 4}, {1, 3, 9}}, false, []float64{-1, 3}},
		{"one row more than unknowns", [][]float64{{1, 0, 0}, {1, 1, 1}, {1, 2, 4}}, false, []float64{-1.0 / 3, 2}},
		{"square", [][]float64{{2, 1, 4}, {1, 3, 7}}, false, []float64{1, 2}},
		{"wide: the shortest", [][]float64{{1, 2, 2, 9}}, false, []float64{1, 2, 2}},
		{"repeated column", [][]float64{{1, 1, 2}, {3, 3, 6}, {0.1, 0.1, 0.2}}, false, []float64{1, 1}},
		{"zero column", [][]float64{{0, 1, 1}, {0, 1, 3}}, true, []float64{0, 2}},
		{"all zero", [][]float64{{0, 1}, {0, 3}}, true, []float64{0}},
		{"unrelated units", [][]float64{{1e30, 0, 1e30}, {0, 1e-30, 2e-30}}, true, []float64{1, 2}},
		{"too close for normal equations", [][]float64{{1, 1, 3}, {1e-9, 0, 1e-9}, {0, 1e-9, 2e-9}}, false, []float64{1, 2}},
	} {
		p := fromRows(test.rows)
		p.Rescale = test.rescale
		if got, err := p.Solve(t.Context()); err != nil || !floats.EqualApprox(got.X, test.want, 1e-12) {
			t.Errorf("%s: got %v, %v; want %v", test.name, got, err, test.want)
		}
	}
}

func randomRows(rows, unknowns int) [][]float64 {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][]float64, rows)
	for i := range all {
		for range unknowns + 1 {
			all[i] = append(all[i], random.NormFloat64())
		}
	}
	return all
}

func TestTheResidualOverManyBlocksIsOrthogonalToEveryColumn(t *testing.T) {
	const unknowns = 12
	rows := randomRows(20011, unknowns)
	solution, err := fromRows(rows).Solve(t.Context())
	x := solution.X
	if err != nil {
		t.Fatal(err)
	}
	gradient := make([]float64, unknowns)
	for _, r := range rows {
		floats.AddScaled(gradient, floats.Dot(r[:unknowns], x)-r[unknowns], r[:unknowns])
	}
	if size := floats.Norm(gradient, 2); !(size < 1e-10) {
		t.Errorf("the gradient has length %g", size)
	}
}

func TestSymmetricSystems(t *testing.T) {
	for _, test := range []struct {
		name    string
		gram    []float64
		ridge   float64
		b, want []float64
	}{
		{"definite", []float64{2, 1, 1, 3}, 0, []float64{4, 7}, []float64{1, 2}},
		{"singular", []float64{1, 1, 1, 1}, 0, []float64{1, 3}, []float64{1, 1}},
		{"singular but for its ridge", []float64{1, 1, 1, 1}, 1, []float64{4, 5}, []float64{1, 2}},
		{"singular but for rounding", []float64{1, 1, 1, 1 + 0x1p-52}, 0, []float64{1, 3}, []float64{1, 1}},
	} {
		if got, err := SolveSymmetric(t.Context(), test.gram, test.ridge, test.b); err != nil || !floats.EqualApprox(got.X, test.want, 1e-12) {
			t.Errorf("%s: got %v, %v; want %v", test.name, got, err, test.want)
		}
	}
}

func TestAPenaltyOfLowRank(t *testing.T) {
	// |x - (3, 9)|² + (x1 + 2·x2)² is least at (3, 9) - 3.5·(1, 2).
	p := fromRows([][]float64{{1, 0, 3}, {0, 1, 9}})
	var err error
	if p.Penalty, err = Root(t.Context(), []float64{1, 2, 2, 4}); err != nil {
		t.Fatal(err)
	}
	if got, err := p.Solve(t.Context()); err != nil || !floats.EqualApprox(got.X, []float64{-0.5, 2}, 1e-12) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrors(t *testing.T) {
	for _, rows := range [][][]float64{{{math.Inf(1), 1}}, {{1e-300, 1e300}}} {
		if _, err := fromRows(rows).Solve(t.Context()); !errors.Is(err, ErrRange) {
			t.Errorf("%v: got %v", rows, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fromRows(randomRows(3, 2)).Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestConditionIsTheRatioOfTheScalesKept(t *testing.T) {
	s, err := fromRows([][]float64{{4, 0, 0, 1}, {0, 0.5, 0, 1}, {0, 0, 1e-20, 1}}).Solve(t.Context())
	if err != nil || s.Condition != 8 {
		t.Errorf("got %v and %v, want 8", s.Condition, err)
	}
	if s, err = SolveSymmetric(t.Context(), []float64{16, 0, 0, 1}, 0, []float64{1, 1}); err != nil || s.Condition != 16 {
		t.Errorf("symmetric: got %v and %v, want 16", s.Condition, err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, size := range [][2]int{{1000, 10}, {100000, 10}, {4000, 500}} {
		p := fromRows(randomRows(size[0], size[1]))
		b.Run(fmt.Sprint(size[0], "x", size[1]), func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Solve(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
