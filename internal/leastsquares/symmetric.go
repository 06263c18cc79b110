package leastsquares

import (
	"context"
	"math"
	"slices"

	"approx/internal/floating"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// symmetric returns a copy of a square matrix, stored row by row.
func symmetric(data []float64) blas64.Symmetric {
	n := int(math.Sqrt(float64(len(data))))
	return blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: slices.Clone(data)}
}

// SolveSymmetric solves (gram + ridge·I)x = b for a positive semi-definite matrix,
// by Cholesky's method. Where the system is singular to rounding it returns the
// shortest least-squares solution.
func SolveSymmetric(ctx context.Context, gram []float64, ridge float64, b []float64) (Solution, error) {
	shifted := func() blas64.Symmetric {
		a := symmetric(gram)
		for i := range a.N {
			a.Data[i*a.Stride+i] += ridge
		}
		return a
	}
	var s Solution
	err := interruptibly(ctx, func() {
		s = cholesky(shifted(), b)
		if s.X == nil {
			s = shortestSolution(blas64.General{Rows: len(b), Cols: len(b), Stride: len(b), Data: shifted().Data}, b, dependent)
		}
	})
	if err != nil {
		return Solution{}, err
	}
	if !floating.AllFinite(s.X) {
		return Solution{}, ErrRange
	}
	return s, nil
}

// cholesky returns no X if a is too near singular. It overwrites a.
func cholesky(a blas64.Symmetric, b []float64) Solution {
	work := make([]float64, 3*a.N)
	norm := lapack64.Lansy(lapack.MaxColumnSum, a, work)
	factor, ok := lapack64.Potrf(a)
	if !ok {
		return Solution{}
	}
	condition := 1 / lapack64.Pocon(a, norm, work, make([]int, a.N))
	if condition > 0x1p53 {
		return Solution{}
	}
	x := slices.Clone(b)
	lapack64.Potrs(factor, blas64.General{Rows: a.N, Cols: 1, Stride: 1, Data: x})
	return Solution{X: x, Condition: condition}
}

// Root returns the columns of a matrix R with RᵀR = gram, which is positive
// semi-definite and stored row by row. R has as many rows as gram's rank.
func Root(ctx context.Context, gram []float64) ([][]float64, error) {
	a := symmetric(gram)
	order, rank := make([]int, a.N), 0
	err := interruptibly(ctx, func() { _, rank, _ = lapack64.Pstrf(a, order, -1, make([]float64, 2*a.N)) })
	if err != nil {
		return nil, err
	}
	columns := make([][]float64, a.N)
	for j, original := range order {
		columns[original] = make([]float64, rank)
		for i := range min(rank, j+1) {
			columns[original][i] = a.Data[i*a.Stride+j]
		}
	}
	return columns, nil
}
