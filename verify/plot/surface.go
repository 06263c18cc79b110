package plot

import (
	"context"

	"golang.org/x/sync/errgroup"

	"approx/eval"
	"approx/eval/interval"
	"approx/verify/internal/parallel"
)

// work is about how many vector operations one function may take in one plot.
// A costlier function is drawn from fewer points, down to a floor.
const work = 3e8

// surface is a function made ready to be evaluated all over a box.
type surface struct {
	original *eval.Program
	short    *eval.Program // specialised to the box
	cost     int           // of one point among its neighbours
}

func newSurface(p *eval.Program, box eval.Box) *surface {
	short := p.Specialise(box)
	patch := make(eval.Box, len(box))
	for axis, side := range box {
		patch[axis] = interval.Point(side.Mid()).Widen(side.Rad() / 32)
	}
	return &surface{p, short, short.Specialise(patch).Cost()}
}

// affordable returns at how many points the surfaces, which may be nil, can be evaluated.
func affordable(least, most int, surfaces ...*surface) int {
	for _, s := range surfaces {
		if s != nil {
			most = min(most, work/max(s.cost, 1))
		}
	}
	return max(least, most)
}

// values returns the function at the points, of which neighbours should lie
// close. A nil surface has none.
func (s *surface) values(ctx context.Context, columns ...[]float64) ([]float64, error) {
	if s == nil {
		return nil, nil
	}
	const shares = 2
	out := make([]float64, len(columns[0]))
	var group errgroup.Group
	for share := range shares {
		lo, hi := share*len(out)/shares, (share+1)*len(out)/shares
		part := make([][]float64, len(columns))
		for axis, column := range columns {
			part[axis] = column[lo:hi]
		}
		group.Go(func() error { return parallel.Protect(func() error { return s.fill(ctx, out[lo:hi], part) }) })
	}
	return out, group.Wait()
}

// fill works in batches that are short enough for ctx to be heard.
func (s *surface) fill(ctx context.Context, out []float64, columns [][]float64) error {
	batch := max(work/max(s.cost, 1), 64)
	for len(out) > 0 && ctx.Err() == nil {
		n := min(batch, len(out))
		s.short.Values(out[:n], columns...)
		out = out[n:]
		for axis := range columns {
			columns[axis] = columns[axis][n:]
		}
	}
	return ctx.Err()
}

// minus returns a − b.
func minus(a, b []float64) []float64 {
	difference := make([]float64, len(b))
	for i := range difference {
		difference[i] = a[i] - b[i]
	}
	return difference
}
