// Package remez finds the polynomial of degree n that is nearest to a target in the sup norm.
//
// That polynomial's error reaches its full height at n + 2 points, with alternating signs. Remez's
// exchange keeps a guess at those points, called the reference. Each step finds the polynomial whose
// error alternates with equal height on the reference, and then moves the reference to that error's
// peaks. By de la Vallée Poussin's theorem the best error lies between the lowest of those peaks and
// the highest, which says when to stop. If the exchange stalls, a linear program takes over.
//
// All of this holds for an error that is multiplied by a weight, and on several intervals at once.
//
// The peaks are found from samples, so the result is a candidate. Its error is proved elsewhere.
//
// Reference: Pachón and Trefethen, BIT 49 (2009).
package remez

import (
	"context"
	"math"
	"slices"

	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/chebyshev"
)

// Target is a function to approximate.
type Target struct {
	Axis chebyshev.Axis
	// Stretches, unless nil, are the parts of the axis that count, in order. The function is evaluated only on them.
	Stretches []interval.Interval
	// Weights, unless nil, evaluates what the error is multiplied by, which is not negative.
	Weights func(x []float64) ([]float64, error)
	// Breaks holds the first float after each kink or jump.
	Breaks []float64
	// Values evaluates the function. Its error ends the search.
	Values func(x []float64) ([]float64, error)
}

const (
	tolerance = 1e-12   // the share of the error by which the exchange may miss the best
	rounding  = 0x1p-49 // errors that differ by this share of the target's size are level
	// slack multiplies both for a result that is not worth a linear program.
	slack = 500

	maxSteps   = 60
	maxStalled = 4 // steps in a row that may bring no progress
)

// Minimax returns the Chebyshev coefficients of the polynomial of at most this
// degree that is nearest to the target. Where rounding stops the search short,
// it returns the best one met. A spike that has no break and is under about 1e-5
// of the domain wide can go unseen.
func Minimax(ctx context.Context, target Target, degree int) ([]float64, error) {
	g, err := newGrid(target, degree)
	if err != nil {
		return nil, err
	}
	guess, err := g.firstGuess(ctx, degree)
	if err != nil {
		return nil, err
	}
	s := &search{grid: g, degree: degree, best: guess, upper: math.Inf(1)}
	_, err = s.exchange(ctx, s.best)
	if err != nil {
		return nil, err
	}
	err = s.solveByLinearProgram(ctx)
	if err != nil {
		return nil, err
	}
	return chebyshev.Chop(s.best, g.size/g.heaviest/4), nil
}

// search holds the best polynomial so far and what is known of the best error.
type search struct {
	*grid
	degree       int
	best         []float64
	lower, upper float64
}

func (s *search) settled(slack float64) bool {
	return s.upper-s.lower <= slack*(float64(tolerance*s.upper)+float64(rounding*s.size))
}

// exchange takes Remez steps from c until they settle or stall, and returns the
// peaks of c's own error.
func (s *search) exchange(ctx context.Context, c []float64) (first []Site, err error) {
	var reference []Site
	for step, stalled := 0, 0; step < maxSteps && simd.Reduce(c).SumAbs <= math.MaxFloat64; step++ {
		peaks, err := s.peaks(ctx, c, reference)
		if err != nil {
			return nil, err
		}
		if step == 0 {
			first = peaks
		}
		reference = KeepHighest(Alternating(peaks), s.degree+2)
		lowest, highest := heights(reference)
		stalled++
		if highest < s.upper {
			s.best = c
			s.upper = highest
			stalled = 0
		}
		if len(reference) < s.degree+2 || !(highest <= 0x1p30*s.upper) {
			break // only rounding is left, or it has taken over
		}
		if lowest > s.lower {
			s.lower, stalled = lowest, 0
		}
		if s.settled(1) || stalled == maxStalled {
			break
		}
		c, err = level(ctx, s.best, reference)
		if err != nil {
			return nil, err
		}
	}
	return first, nil
}

// solveByLinearProgram serves targets with more wiggles than the degree can follow. Their
// references have holes, in which the levelled polynomial outgrows its digits.
// A linear program on a pool of points needs no reference; each round adds the
// peaks of its error to the pool, and tries the exchange again from there.
func (s *search) solveByLinearProgram(ctx context.Context) error {
	if s.settled(slack) {
		return nil
	}
	pool, err := s.peaks(ctx, s.best, nil)
	if err != nil {
		return err
	}
	for i := 0; i < len(s.sites); i += max(1, len(s.sites)/(8*s.degree+64)) {
		pool = append(pool, s.sites[i])
	}
	for step, stalled := 0, 0; step < maxSteps && stalled < maxStalled && !s.settled(slack); step++ {
		c, lower, err := discreteMinimax(ctx, s.best, pool)
		if err != nil {
			return err
		}
		gap := s.upper - s.lower
		s.lower = max(s.lower, lower)
		peaks, err := s.exchange(ctx, c)
		if err != nil {
			return err
		}
		pool = append(pool, slices.DeleteFunc(peaks, func(p Site) bool { return p.Height() < s.lower })...)
		stalled++
		if s.upper-s.lower < 0.9*gap {
			stalled = 0
		}
	}
	return nil
}

func heights(sites []Site) (lowest, highest float64) {
	lowest = math.Inf(1)
	for _, s := range sites {
		lowest, highest = min(lowest, s.Height()), max(highest, s.Height())
	}
	return lowest, highest
}
