package verify

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"approx/eval"
	"approx/internal/claim"
	"approx/internal/prove"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/verify/result"
)

const (
	// searchPoints is the grid that gives the prover its start at each size tried.
	searchPoints = 1 << 12
	// searchDoubts is how many sizes may stay undecided before a search ends.
	searchDoubts = 2
	// scanWidth is the widest gap between sizes that is tried one by one.
	scanWidth = 32
)

// search looks for a size at which the error is within epsilon and at the size
// below is not: it doubles, then bisects.
type search struct {
	*job
	check  resolve.Check
	casual bool    // it is only for advice, and stops where sizes get costly
	tried  []probe // the sizes that did not pass while doubling, rising
	ending error   // why doubling stopped, if a limit was the cause
}

// probe is what one size showed.
type probe struct {
	size    int
	error   float64
	status  result.Status
	weights int  // or coefficients
	network bool // its cost grows no faster than its weights
}

func (j *job) newSearch(casual bool) *search {
	check := j.source.Check
	if check.Prove || casual {
		check.Grid = searchPoints
		if j.source.Dim() == 1 || normName(j.source.Norm) == supName {
			check.Samples = 0
		}
	}
	if casual {
		check.Effort, check.Samples = sideEffort, min(check.Samples, searchPoints)
	}
	return &search{job: j, check: check, casual: casual}
}

// smallest builds the approximant whose size a search finds. If none passes,
// it is the best one tried, and a finding says so.
func (j *job) smallest(ctx context.Context) (*candidate, error) {
	if err := j.sharpenScale(); err != nil {
		return nil, err
	}
	s := j.newSearch(false)
	found, err := s.find(ctx)
	if found != nil || err != nil {
		return found, err
	}
	if s.ending != nil {
		return nil, s.ending
	}
	best, last := s.best(), s.tried[len(s.tried)-1]
	if i := slices.IndexFunc(s.tried, func(p probe) bool { return p.status == result.Undecided }); i >= 0 {
		best = s.tried[i]
	}
	j.say(result.Pass, j.source.Spec.Epsilon, "the search found no size that reaches epsilon, up to %s: %d; this is %s: %d, the closest\n"+
		"raise epsilon, try another kind, or state a size to go further", j.kind.Size, last.size, j.kind.Size, best.size)
	return j.build(ctx, best.size)
}

// find returns the candidate found, or nil if the search gave up.
func (s *search) find(ctx context.Context) (*candidate, error) {
	for size, ok := s.next(); ok; size, ok = s.next() {
		c, p, err := s.try(ctx, size)
		if err != nil {
			if len(s.tried) == 0 || ctx.Err() != nil || errors.As(err, new(*eval.UndefinedError)) {
				return nil, err
			}
			s.ending = errors.Join(err, s.request.Options.Errorf(s.kind.Size, "no smaller size reaches epsilon: the least error found is %s, at %s: %d",
				show.Number(s.best().error), s.kind.Size, s.best().size))
			break
		}
		if p.status == result.Pass {
			return s.bisect(ctx, c)
		}
		s.tried = append(s.tried, p)
	}
	return s.scan(ctx)
}

// next returns the next size to try while doubling, unless that is hopeless.
func (s *search) next() (int, bool) {
	if len(s.tried) == 0 {
		return s.kind.Least, true
	}
	last := s.tried[len(s.tried)-1].size
	size := min(max(2*last, 1), cmp.Or(s.kind.Most, math.MaxInt))
	return size, size > last && !s.hopeless()
}

// bisect narrows the gap between the last size that failed and one that passed.
func (s *search) bisect(ctx context.Context, passing *candidate) (*candidate, error) {
	low := s.kind.Least - 1
	if len(s.tried) > 0 {
		low = s.tried[len(s.tried)-1].size
	}
	for passing.size-low > 1 {
		middle := low + (passing.size-low)/2
		c, p, err := s.try(ctx, middle)
		switch {
		case ctx.Err() != nil || errors.As(err, new(*eval.UndefinedError)):
			return nil, cmp.Or(err, ctx.Err())
		case err == nil && p.status == result.Pass:
			passing = c
		default:
			low = middle
		}
	}
	return passing, nil
}

// scan tries the sizes around the best one. Where rounding takes over from the
// theory, the few sizes that pass can lie between two doublings.
func (s *search) scan(ctx context.Context) (*candidate, error) {
	if len(s.tried) == 0 || s.casual || s.doubts() > 0 {
		return nil, nil
	}
	best := s.best().size
	if best > scanWidth || s.best().exceeds(casualWeights, casualCoefficients) {
		return nil, nil
	}
	for size := max(best/2+1, s.kind.Least); size < min(2*best, cmp.Or(s.kind.Most, math.MaxInt)); size++ {
		c, p, err := s.try(ctx, size)
		if err != nil || p.status == result.Undecided {
			break
		} else if p.status == result.Pass {
			return c, nil
		}
	}
	return nil, ctx.Err()
}

func (s *search) best() probe {
	return slices.MinFunc(s.tried, func(a, b probe) int { return cmp.Compare(a.error, b.error) })
}

func (s *search) doubts() (n int) {
	for _, p := range s.tried {
		if p.status == result.Undecided {
			n++
		}
	}
	return n
}

// try builds one size and decides error <= epsilon for it.
func (s *search) try(ctx context.Context, size int) (*candidate, probe, error) {
	c, err := s.build(ctx, size)
	if err != nil {
		return nil, probe{}, err
	}
	value, truth, err := s.decideSize(ctx, c)
	if undefined, ok := errors.AsType[*eval.UndefinedError](err); ok && flawAt(s.source.Target, undefined.At) == "" {
		value, truth, err = math.Inf(1), claim.Fails, nil
	}
	return c, s.describe(c, value, statusOf(truth)), err
}

func (s *search) decideSize(ctx context.Context, c *candidate) (value float64, truth claim.Truth, err error) {
	g, err := s.newGauge(ctx, c.program, s.check)
	if err != nil {
		return 0, truth, err
	}
	r, err := g.read(ctx, "error")
	if err != nil {
		return 0, truth, err
	}
	decide := func() claim.Truth { return claim.AtMost(r.interval(), *s.source.Epsilon, s.facts.Scale) }
	err = g.tighten(ctx, prove.Goal{Polish: prove.None, Decided: func() bool { return decide() != claim.Undecided }})
	if err == nil && r.proof != nil {
		r.Value = max(r.Value, r.proof.Bounds().Value)
	}
	return r.Value, decide(), err
}
