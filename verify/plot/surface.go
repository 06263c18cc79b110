package plot

import (
	"context"
	"math"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/parallel"
)

// work is about how many vector operations one function may take in one plot.
// A costlier function is drawn from fewer points, down to a floor.
const work = 3e8

// surface is a function made ready to be evaluated all over a box.
type surface struct {
	original *eval.Program
	short    fast.Program // specialised to the box
	box      eval.Box
	cost     int // of one point among its neighbours
}

func newSurface(p *eval.Program, box eval.Box) *surface {
	short := fast.Of(p).Specialise(box)
	patch := make(eval.Box, len(box))
	for axis, side := range box {
		patch[axis] = interval.Point(side.Mid()).Widen(side.Rad() / 32)
	}
	return &surface{p, short, box, short.Specialise(patch).Cost()}
}

// values returns the function at the points, of which neighbours should lie
// close. It is NaN outside the box.
func (s *surface) values(ctx context.Context, columns ...[]float64) ([]float64, error) {
	const shares = 2
	out := make([]float64, len(columns[0]))
	var group errgroup.Group
	for share := range shares {
		lo, hi := share*len(out)/shares, (share+1)*len(out)/shares
		group.Go(func() error {
			return parallel.Protect(func() error { return s.fill(ctx, out[lo:hi], cut(columns, lo, hi)) })
		})
	}
	return out, group.Wait()
}

// fill works in batches that are short enough for ctx to be heard.
func (s *surface) fill(ctx context.Context, out []float64, columns [][]float64) error {
	batch := max(work/max(s.cost, 1), 64)
	for start := 0; start < len(out) && ctx.Err() == nil; start += batch {
		end := min(start+batch, len(out))
		s.short.Values(out[start:end], cut(columns, start, end)...)
	}
	// Folding weights can overflow where the program as written does not.
	const pointCost = 10
	point, checks := make([]float64, len(columns)), work/pointCost/max(s.original.Len(), 1)
	thoroughChecks := 1 << 12 // which may take a millisecond each
	for i, value := range out {
		for axis, column := range columns {
			point[axis] = column[i]
		}
		if !s.box.Contains(point) {
			out[i] = math.NaN()
		} else if isUndefined(value) && checks > 0 {
			checks--
			out[i] = fast.Of(s.original).At(point...)
			if isUndefined(out[i]) && thoroughChecks > 0 {
				thoroughChecks--
				out[i] = fast.Of(s.original).Accurate(point...)
			}
		}
	}
	return ctx.Err()
}

// pair is a target, which data alone leave nil, and its approximant.
type pair struct {
	target, approximant *surface
	region, weight      *surface // each is nil if the spec has none
}

// sample is a pair at some places. Without a target it has only got.
type sample struct {
	places              [][]float64 // a column for each axis
	wanted, got, errors []float64
	excluded            []bool    // by `where`; nil without one
	weightedWanted      []float64 // nil without a weight
}

func (s sample) place(i int) (at []float64) {
	for _, column := range s.places {
		at = append(at, column[i])
	}
	return at
}

func (p pair) sample(ctx context.Context, places ...[]float64) (s sample, err error) {
	s.places = places
	s.got, err = p.approximant.values(ctx, places...)
	if err != nil {
		return s, err
	}
	if p.target != nil {
		s.wanted, err = p.target.values(ctx, places...)
		s.errors = floats.SubTo(make([]float64, len(s.got)), s.got, s.wanted)
	}
	if err == nil {
		err = p.restrict(ctx, &s)
	}
	return s, err
}

func cut(columns [][]float64, start, end int) (part [][]float64) {
	for _, column := range columns {
		part = append(part, column[start:end])
	}
	return part
}
