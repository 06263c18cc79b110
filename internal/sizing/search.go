// Package sizing searches for the least size at which a kind's error is within epsilon.
//
// It builds and measures one size after another: it doubles the size until one passes, and
// then bisects. Where doubling would pass a limit, it takes smaller steps, up to the largest size that is allowed.
// The size that it returns passes, and the one below does not. Doubling stops
// early where the errors so far show that no size within the limits will pass.
//
// The search only proposes a size. The caller judges the approximant like any other.
package sizing

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/norm"
	"approx/internal/quantity"
	"approx/internal/search"
	"approx/internal/show"
)

const (
	// searchPoints is the grid that gives the prover its start at each size tried.
	searchPoints = 1 << 12
	// farAbove is how many standard errors above epsilon a drawn error rules a size out.
	farAbove = 8
	// scanWidth is the widest gap between sizes that is tried one by one.
	scanWidth = 32
	// adviceEffort is the share of the prover's budget for each size, where the search is only for advice.
	adviceEffort = 0.02
)

// A Task is a kind, what it is to build for, and how its errors are measured.
type Task struct {
	Kind     *construct.Kind
	Request  *construct.Request
	Problem  *quantity.Problem
	Settings quantity.Settings
}

// A Candidate is an approximant of one size.
type Candidate struct {
	construct.Built
	Program *eval.Program
	Size    int
}

// Build returns the approximant of one size.
func (t Task) Build(ctx context.Context, size int) (*Candidate, error) {
	built, err := t.Kind.Construct(ctx, t.Request, size)
	if err != nil {
		return nil, err
	}
	return &Candidate{built, built.Model.Lower().Fixed(t.Request.WholeDomain), size}, nil
}

// Smallest returns the approximant of the least size that passes. If none does, it is
// the closest, and gaveUpAt is the largest size that was tried.
func (t Task) Smallest(ctx context.Context) (c *Candidate, gaveUpAt *int, err error) {
	s := &searcher{Task: t}
	if t.Settings.Prove {
		s.sampleLess()
	}
	c, err = s.find(ctx)
	if c != nil || err != nil {
		return c, nil, err
	}
	if s.pastLimit != nil {
		return nil, nil, s.pastLimit
	}
	closest := s.best()
	if i := slices.IndexFunc(s.tried, trial.isUndecided); i >= 0 {
		closest = s.tried[i]
	}
	c, err = t.Build(ctx, closest.size)
	return c, &s.tried[len(s.tried)-1].size, err
}

// Larger returns a size that passes, above that of a candidate with too large an error, if one is cheap to find.
func (t Task) Larger(ctx context.Context, failed *Candidate, itsError float64) (size int, ok bool) {
	s := &searcher{Task: t, forAdvice: true, tried: []trial{newTrial(failed, itsError, claim.Fails)}}
	s.sampleLess()
	s.Settings.Effort = adviceEffort
	s.Settings.Samples = min(s.Settings.Samples, searchPoints)
	found, err := s.find(ctx)
	if err != nil || found == nil {
		return 0, false
	}
	return found.Size, true
}

type searcher struct {
	Task
	forAdvice bool    // it stops where sizes get costly
	tried     []trial // the sizes that did not pass while doubling, rising
	pastLimit error   // why doubling stopped, if a limit was the cause
}

// A trial is what one size showed.
type trial struct {
	size    int
	error   float64
	truth   claim.Truth // of error <= epsilon
	weights int         // or coefficients
	network bool        // its cost grows no faster than its weights
}

func newTrial(c *Candidate, itsError float64, truth claim.Truth) trial {
	t := trial{size: c.Size, error: itsError, truth: truth, weights: c.Size}
	if n := c.Model.Size().Parameters; n != nil {
		t.weights = max(*n, c.Size)
	}
	_, t.network = c.Model.(*model.Network)
	return t
}

func (t trial) isUndecided() bool { return t.truth == claim.Undecided }

func (s *searcher) sampleLess() {
	s.Settings.Grid = searchPoints
	if s.Request.Dim() == 1 || s.Problem.Norm.Power == norm.Largest {
		s.Settings.Samples = 0
	}
}

// find returns the candidate found, or nil if the search gave up.
func (s *searcher) find(ctx context.Context) (*Candidate, error) {
	for size, ok := s.next(); ok; size, ok = s.next() {
		c, t, err := s.try(ctx, size)
		if err != nil {
			if len(s.tried) == 0 || ctx.Err() != nil || errors.As(err, new(*eval.UndefinedError)) {
				return nil, err
			}
			s.pastLimit = errors.Join(err, s.Request.Options.Errorf(s.Kind.Size, "no smaller size reaches epsilon: the least error found is %s, at %s: %d",
				show.Number(s.best().error), s.Kind.Size, s.best().size))
			break
		}
		if t.truth == claim.Holds {
			return s.bisect(ctx, c)
		}
		s.tried = append(s.tried, t)
	}
	return s.scan(ctx)
}

// next returns the next size to try while doubling, unless that should stop.
func (s *searcher) next() (int, bool) {
	if len(s.tried) == 0 {
		return s.Kind.Least, true
	}
	last := s.tried[len(s.tried)-1].size
	size := min(max(2*last, 1), cmp.Or(s.Kind.Most, math.MaxInt))
	if size <= last || s.shouldStop() {
		return 0, false
	}
	return s.withinLimits(size), true
}

// bisect narrows the gap between the last size that failed and one that passed.
func (s *searcher) bisect(ctx context.Context, passing *Candidate) (*Candidate, error) {
	low := s.Kind.Least - 1
	if len(s.tried) > 0 {
		low = s.tried[len(s.tried)-1].size
	}
	for passing.Size-low > 1 {
		middle := low + (passing.Size-low)/2
		c, t, err := s.try(ctx, middle)
		switch {
		case ctx.Err() != nil || errors.As(err, new(*eval.UndefinedError)):
			return nil, cmp.Or(err, ctx.Err())
		case err == nil && t.truth == claim.Holds:
			passing = c
		default:
			low = middle
		}
	}
	return passing, nil
}

// scan tries the sizes around the best one. Where rounding takes over from the
// theory, the few sizes that pass can lie between two doublings.
func (s *searcher) scan(ctx context.Context) (*Candidate, error) {
	if len(s.tried) == 0 || s.forAdvice || s.undecided() > 0 {
		return nil, nil
	}
	best := s.best().size
	if best > scanWidth || s.best().exceeds(cheapWeights, cheapCoefficients) {
		return nil, nil
	}
	for size := max(best/2+1, s.Kind.Least); size < min(2*best, cmp.Or(s.Kind.Most, math.MaxInt)); size++ {
		c, t, err := s.try(ctx, size)
		if err != nil || t.isUndecided() {
			break
		}
		if t.truth == claim.Holds {
			return c, nil
		}
	}
	return nil, ctx.Err()
}

func (s *searcher) best() trial {
	return slices.MinFunc(s.tried, func(a, b trial) int { return cmp.Compare(a.error, b.error) })
}

// try builds one size and decides error <= epsilon for it.
func (s *searcher) try(ctx context.Context, size int) (*Candidate, trial, error) {
	c, err := s.Build(ctx, size)
	if err != nil {
		return nil, trial{}, err
	}
	itsError, truth, err := s.decide(ctx, c)
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); ok && quantity.FlawAt(s.Request.Target, undefined.At) == "" {
		return c, newTrial(c, math.Inf(1), claim.Fails), nil
	}
	return c, newTrial(c, itsError, truth), err
}

func (s *searcher) decide(ctx context.Context, c *Candidate) (float64, claim.Truth, error) {
	s.Settings.Jobs = s.Request.Memory.Jobs()
	meter := quantity.NewMeter(s.Problem, quantity.Approximant{Model: c.Model, Program: c.Program}, s.Settings)
	if err := meter.Sample(ctx); err != nil {
		return 0, claim.Undecided, err
	}
	reading, err := meter.Read(ctx, quantity.Error)
	if err != nil {
		return 0, claim.Undecided, err
	}
	scale := func(q *quantity.Quantity, care quantity.Care) interval.Interval { return s.Problem.Scale(ctx, q, care) }
	// An integral in several variables is slow to refute. A size that the draws put well above epsilon is passed over.
	drawn, doubt := meter.DrawnIntegral()
	if s.Request.Dim() > 1 && doubt < drawn/farAbove && claim.AtMost(interval.Point(drawn-float64(farAbove*doubt)), *s.Request.Epsilon, scale) == claim.Fails {
		return drawn, claim.Fails, nil
	}
	truth := func() claim.Truth { return claim.AtMost(reading.Interval(), *s.Request.Epsilon, scale) }
	err = meter.Tighten(ctx, search.Goal{Polish: search.None, Enough: *s.Request.Epsilon, Decided: func() bool { return truth() != claim.Undecided }})
	return reading.LargestSeen(), truth(), err
}
