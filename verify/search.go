package verify

import (
	"cmp"
	"context"
	"errors"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/norm"
	"approx/internal/quantity"
	"approx/internal/search"
	"approx/internal/show"
	"approx/internal/sizing"
)

const (
	// searchPoints is the grid that gives the prover its start at each size tried.
	searchPoints = 1 << 12
	// farAbove is how many standard errors above epsilon a drawn error rules a size out.
	farAbove = 8
	// adviceEffort is the share of the prover's budget for each size, where the search is only for advice.
	adviceEffort = 0.02
)

// A sizeSearch builds one case at one size after another, and judges only error <= epsilon of each.
// The size that it finds passes, and the one below does not. That is only a proposal: [Judge] treats it like any other.
type sizeSearch struct {
	sizing.Search
	settings quantity.Settings
}

func newSizeSearch(c *Case, r *construct.Request, forAdvice bool) *sizeSearch {
	s := &sizeSearch{sizing.Search{Kind: c.Construction, Request: r, Problem: c.problem, ForAdvice: forAdvice}, c.settings(r.Memory.Jobs())}
	if forAdvice || c.Check.Prove {
		s.settings.Grid = searchPoints
		if c.Dim() == 1 || c.Norm.Power == norm.Largest {
			s.settings.Samples = 0
		}
	}
	if forAdvice {
		s.settings.Effort = adviceEffort
		s.settings.Samples = min(s.settings.Samples, searchPoints)
	}
	return s
}

// smallest returns the approximant of the least size that passes. If none does, it is
// the closest, and gaveUpAt is the largest size that was tried.
func (s *sizeSearch) smallest(ctx context.Context) (c *candidate, gaveUpAt *int, err error) {
	c, err = s.find(ctx)
	if c != nil || err != nil {
		return c, nil, err
	}
	if s.PastLimit != nil {
		return nil, nil, s.PastLimit
	}
	c, err = buildSize(ctx, s.Kind, s.Request, s.Closest())
	return c, new(s.Last()), err
}

// larger returns a size that passes, above that of a candidate with too large an error.
func (s *sizeSearch) larger(ctx context.Context, failed *candidate, itsError float64) (size int, ok bool) {
	s.Tried = append(s.Tried, sizing.NewTrial(failed.Model, failed.Size, itsError, claim.Fails))
	found, err := s.find(ctx)
	if err != nil || found == nil {
		return 0, false
	}
	return found.Size, true
}

// find returns the candidate found, or nil if the search gave up.
func (s *sizeSearch) find(ctx context.Context) (*candidate, error) {
	for size, ok := s.Next(); ok; size, ok = s.Next() {
		c, t, err := s.try(ctx, size)
		if err != nil {
			if len(s.Tried) == 0 || endsSearch(ctx, err) {
				return nil, err
			}
			s.PastLimit = errors.Join(err, s.Request.Options.Errorf(s.Kind.Size, "no smaller size reaches epsilon: the least error found is %s, at %s: %d",
				show.Number(s.Best().Error), s.Kind.Size, s.Best().Size))
			break
		}
		if t.Truth == claim.Holds {
			return s.bisect(ctx, c)
		}
		s.Tried = append(s.Tried, t)
	}
	for size, end := s.AroundBest(); size < end; size++ {
		c, t, err := s.try(ctx, size)
		if err != nil || t.Truth == claim.Undecided {
			break
		}
		if t.Truth == claim.Holds {
			return c, nil
		}
	}
	return nil, ctx.Err()
}

// endsSearch reports whether no other size would fare better.
func endsSearch(ctx context.Context, err error) bool {
	return ctx.Err() != nil || errors.As(err, new(*eval.UndefinedError))
}

// bisect narrows the gap between the last size that failed and one that passed.
func (s *sizeSearch) bisect(ctx context.Context, passing *candidate) (*candidate, error) {
	for low := s.Last(); passing.Size-low > 1; {
		middle := low + (passing.Size-low)/2
		c, t, err := s.try(ctx, middle)
		switch {
		case endsSearch(ctx, err):
			return nil, cmp.Or(err, ctx.Err())
		case err == nil && t.Truth == claim.Holds:
			passing = c
		default:
			low = middle
		}
	}
	return passing, nil
}

// try builds one size and judges it.
func (s *sizeSearch) try(ctx context.Context, size int) (*candidate, sizing.Trial, error) {
	c, err := buildSize(ctx, s.Kind, s.Request, size)
	if err != nil {
		return nil, sizing.Trial{}, err
	}
	itsError, truth, err := s.judgeEpsilon(ctx, c)
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); ok && quantity.FlawAt(s.Request.Target, undefined.At) == "" {
		return c, sizing.NewTrial(c.Model, size, math.Inf(1), claim.Fails), nil
	}
	return c, sizing.NewTrial(c.Model, size, itsError, truth), err
}

// judgeEpsilon is the part of [Judge] that a search needs. It stops as soon as error <= epsilon is decided.
func (s *sizeSearch) judgeEpsilon(ctx context.Context, c *candidate) (float64, claim.Truth, error) {
	s.settings.Jobs = s.Request.Memory.Jobs()
	meter := quantity.NewMeter(s.Problem, quantity.Approximant{Model: c.Model, Program: c.Program}, s.settings)
	if err := meter.Sample(ctx); err != nil {
		return 0, claim.Undecided, err
	}
	reading, err := meter.Read(ctx, quantity.Error)
	if err != nil {
		return 0, claim.Undecided, err
	}
	epsilon, scale := *s.Request.Epsilon, scaleOf(ctx, s.Problem)
	// An integral in several variables is slow to refute. A size that the draws put well above epsilon is passed over.
	drawn, doubt := meter.DrawnIntegral()
	if s.Request.Dim() > 1 && doubt < drawn/farAbove && claim.AtMost(interval.Point(drawn-float64(farAbove*doubt)), epsilon, scale) == claim.Fails {
		return drawn, claim.Fails, nil
	}
	truth := func() claim.Truth { return claim.AtMost(reading.Interval(), epsilon, scale) }
	err = meter.Tighten(ctx, search.Goal{Polish: search.None, Enough: epsilon, Decided: func() bool { return truth() != claim.Undecided }})
	return reading.LargestSeen(), truth(), err
}
