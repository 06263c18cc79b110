// Package leastsquares finds the x that makes |Ax − b| least, for a dense matrix A of any shape and rank.
//
// A rotation or reflection of the rows changes no length, so it leaves the problem as it is.
// [Problem.Solve] uses them to turn the rows, a block at a time, into one small triangle. It then picks
// out the columns that differ by more than rounding, and returns the shortest x that is best for those.
// It never forms AᵀA, which would lose twice as many digits. Where the points form a [Grid], products of
// functions of one variable are fitted far more quickly, an axis at a time.
//
// The factorisations are gonum's, whose last digits depend on the processor.
package leastsquares

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"approx/internal/floating"
	"approx/internal/parallel"
)

// ErrRange reports a problem or a solution that does not fit in float64.
var ErrRange = errors.New("the fit needs numbers beyond the range of float64")

// Problem asks for the x that minimises |Ax - b|.
type Problem struct {
	Rows, Unknowns int
	// Fill writes some rows of the problem, from first on: a column for each
	// unknown, then b. The columns have one length, and start as zeros.
	Fill func(first int, columns [][]float64) error
	// Penalty is nil, or a column for each unknown of a matrix P with no more rows
	// than that: |Px|² is added to the square that is minimised.
	Penalty [][]float64
	// Rescale judges each column against its own length, for columns in unrelated
	// units. Otherwise a column far shorter than the rest counts as zero.
	Rescale bool
	// Cutoff is the share of the longest column below which what is new in another is dropped.
	// 0 drops only rounding.
	Cutoff float64
}

// Solution is a minimiser, and how firmly the problem determines it.
type Solution struct {
	X []float64
	// Condition estimates by what factor rounding is magnified, in the directions that were kept.
	Condition float64
	// Dropped counts the directions that were not.
	Dropped int
}

// Solve returns the shortest minimiser, taking directions that only rounding
// tells apart as dependent. It reads the rows in blocks and keeps only their
// triangular factor, so memory does not grow with Rows.
func (p Problem) Solve(ctx context.Context) (Solution, error) {
	// Stored transposed, since gonum's matrices are contiguous along rows.
	columns, kept := p.Unknowns+1, 0
	m := newMatrix(columns, min(len(p.Penalty)+p.Rows, max(4*columns, 1<<16/columns)))
	for j, column := range p.Penalty {
		kept = copy(row(m, j), column)
	}
	block := make([][]float64, columns)
	for first := 0; first < p.Rows; first += len(block[0]) {
		m.Cols = min(m.Stride, kept+p.Rows-first)
		for j := range block {
			block[j] = row(m, j)[kept:]
		}
		err := p.Fill(first, block)
		if err != nil {
			return Solution{}, err
		}
		err = interruptibly(ctx, func() { triangularise(m) })
		if err != nil {
			return Solution{}, err
		}
		kept = min(columns, m.Cols)
	}
	if !floating.AllFinite(m.Data) {
		return Solution{}, ErrRange
	}
	m.Cols = min(kept, p.Unknowns)
	var s Solution
	err := interruptibly(ctx, func() { s = p.solveReduced(m) })
	if err != nil {
		return Solution{}, err
	}
	if !floating.AllFinite(s.X) {
		return Solution{}, ErrRange
	}
	return s, nil
}

// solveReduced solves the problem whose transpose, b included, is m.
func (p Problem) solveReduced(m blas64.General) Solution {
	a := newMatrix(m.Cols, p.Unknowns)
	lengths := slices.Repeat([]float64{1}, p.Unknowns)
	for j := range lengths {
		column := row(m, j)
		length := blas64.Nrm2(blas64.Vector{N: len(column), Data: column, Inc: 1})
		if p.Rescale && length > 0 {
			lengths[j] = length
		}
		for i, v := range column {
			row(a, i)[j] = v / lengths[j]
		}
	}
	s := shortestSolution(a, row(m, p.Unknowns), max(p.Cutoff, dependent))
	for j, length := range lengths {
		s.X[j] /= length
	}
	return s
}

// dependent is the share of the longest column below which what is new in
// another is taken for rounding.
const dependent = 0x1p-46

// shortestSolution uses a complete orthogonal decomposition: QR with pivoting
// reveals the rank, and the independent rows of R are solved for least length.
// That is the truncated SVD's answer at a tenth of its cost. It overwrites a.
func shortestSolution(a blas64.General, b []float64, cutoff float64) Solution {
	order := slices.Repeat([]int{-1}, a.Cols)
	tau := make([]float64, min(a.Rows, a.Cols))
	withWork(func(work []float64, size int) { lapack64.Geqp3(a, order, tau, work, size) })
	y := newMatrix(max(a.Rows, a.Cols), 1)
	copy(y.Data, b)
	y.Rows = a.Rows
	withWork(func(work []float64, size int) { lapack64.Ormqr(blas.Left, blas.Trans, a, tau, y, work, size) })

	rank := 0
	for rank < len(tau) && math.Abs(row(a, rank)[rank]) > cutoff*math.Abs(a.Data[0]) {
		clear(row(a, rank)[:rank])
		rank++
	}
	s := Solution{X: make([]float64, a.Cols), Condition: 1, Dropped: a.Cols - rank}
	if rank == 0 {
		return s
	}
	s.Condition = math.Abs(a.Data[0] / row(a, rank-1)[rank-1])
	a.Rows, y.Rows = rank, a.Cols
	if rank == a.Cols {
		lapack64.Trtrs(blas.NoTrans, blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: rank, Data: a.Data, Stride: a.Stride}, y)
	} else {
		withWork(func(work []float64, size int) { lapack64.Gels(blas.NoTrans, a, y, work, size) })
	}
	for j, unknown := range order {
		s.X[unknown] = y.Data[j]
	}
	return s
}

func newMatrix(rows, cols int) blas64.General {
	return blas64.General{Rows: rows, Cols: cols, Stride: cols, Data: make([]float64, rows*cols)}
}

func row(m blas64.General, i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// withWork calls a LAPACK routine twice: to learn the workspace it wants, then with it.
func withWork(routine func(work []float64, size int)) {
	wanted := []float64{0}
	routine(wanted, -1)
	routine(make([]float64, int(wanted[0])), int(wanted[0]))
}

// interruptibly runs work, which cannot be stopped, and leaves it to finish
// unwatched if ctx ends first.
func interruptibly(ctx context.Context, work func()) error {
	err := ctx.Err()
	if err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- parallel.Protect(func() error { work(); return nil }) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
