// Package sample measures a program, usually approximant minus target, by
// evaluating it: on a grid, at random points, around its peaks and by quadrature.
// The results are estimates, and a sampled maximum is only a lower bound.
//
// No result depends on the number of jobs. Every function stops with the
// context's error once it is cancelled, and with an *eval.UndefinedError at the
// first point, in a fixed order, where the program is NaN or infinite, but see [IgnoringMassless].
package sample

import (
	"context"
	"sync"
	"sync/atomic"
)

// Stats is what one pass over the domain saw of |p|.
type Stats struct {
	// Points is how many points were evaluated.
	Points int64
	// PerAxis is the fewest points that a grid has on any axis. It is 0 for Monte Carlo.
	PerAxis int64

	// Sup is the largest value, found at At. A point where rounding leaves the
	// side of a jump open never counts.
	Sup float64
	At  []float64
	// Peaks holds the best points of a few separate blocks, starting with At.
	Peaks [][]float64

	// L1 is ∫|p| dμ, MeanSquare is ∫p² dμ and L2 is its root. L2 is right even
	// where MeanSquare overflows or underflows.
	L1, L2, MeanSquare float64
	// The standard errors are those of Monte Carlo, and 0 for a grid.
	L1StdErr, L2StdErr, MeanSquareStdErr float64
}

type progressKey struct{}

// WithProgress returns a context under which Grid and MonteCarlo report the
// fraction of their points that is done. Calls never overlap, and come about once
// for each percent.
func WithProgress(ctx context.Context, report func(fraction float64)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// meter counts finished points for WithProgress.
type meter struct {
	report func(fraction float64)
	total  int64
	done   atomic.Int64
	mutex  sync.Mutex
}

func newMeter(ctx context.Context, total int64) *meter {
	report, _ := ctx.Value(progressKey{}).(func(float64))
	return &meter{report: report, total: total}
}

func (m *meter) add(points int64) {
	if m.report == nil {
		return
	}
	done := m.done.Add(points)
	if 100*done/m.total == 100*(done-points)/m.total {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.report(float64(m.done.Load()) / float64(m.total))
}
