// Package rational finds the rational function p/q of type (m, n) that is nearest to a target in the sup norm.
//
// The type limits the degrees of p and q. The best function is the one whose error reaches its full
// height at m + n + 2 − d points, with alternating signs, where d is how many degrees both p and q
// have to spare. Remez's exchange guesses those points, levels the error on them, and moves them to
// the error's peaks. Unlike that for polynomials, it works only from a good guess. So [Minimax]
// climbs through the types (m − k, n − k), and stretches each one's points to make the next one's
// guess. Where that fails, differential correction, which is slow but works from any start, leads back.
// For a target that swings to and fro, the climb starts at a type that can follow the swings.
//
// Near a kink the points crowd together, and q can vary by a factor of 1e100. So p and q are held as
// their values at some of the points, and only at the end turned into products over their roots. In that
// form it is plain whether q has a zero on the domain.
//
// The peaks are found from samples, so the result is a candidate. Its error is proved elsewhere.
//
// Reference: Filip, Nakatsukasa, Trefethen and Beckermann, SIAM J. Sci. Comput. 40 (2018).
package rational

import (
	"context"
	"math"
	"slices"

	"approx/internal/remez"
)

// Type limits the degrees of a rational function.
type Type struct{ Numerator, Denominator int }

// points is the number on which the error of this type is levelled.
func (t Type) points() int { return t.Numerator + t.Denominator + 2 }

func (t Type) less(k int) Type { return Type{t.Numerator - k, t.Denominator - k} }

// Result is the nearest function that was found. It has no pole on the target's axis.
type Result struct {
	Factored
	Type    Type // which may be lower than the one asked for
	Outcome Outcome
}

// Outcome says how a search ended.
type Outcome int

// The outcomes, as far as samples can tell.
const (
	Best         Outcome = iota // no function of the type asked for is nearer
	OnlyRounding                // what is left of the error is rounding
	Unsettled                   // a nearer one may exist
)

const (
	tolerance = 1e-10   // the share of the error by which the exchange tries to level it
	nearly    = 1e-6    // and the share by which it may miss
	rounding  = 0x1p-50 // the share of the target's size that one step's rounding comes to
	// Below this share of the target's size, rounding is the likely cause of a failure.
	nearRounding = 0x1p-40

	maxSteps    = 40
	maxStalled  = 4 // steps in a row that may bring no progress
	maxFailures = 6 // types in a row that may bring none
)

// A candidate is a function without a pole at any sample.
type candidate struct {
	fraction
	peaks []site // of its error, alternating
	error float64
}

type search struct {
	*grid
	found []candidate // each better than the one before; the first is 0
	work  float64     // left for differential correction
}

// Minimax returns the function of this type that is nearest to the target, or else the best that it met.
func Minimax(ctx context.Context, target remez.Target, goal Type) (Result, error) {
	g, err := newGrid(target)
	if err != nil {
		return Result{}, err
	}
	s := &search{grid: g, work: correctionWork}
	zero, _ := s.measure(ctx, zeroFraction(target.Axis.Centre), nil)
	s.found = []candidate{zero}
	failures := 0
	for k := s.leap(ctx, goal); k >= 0 && failures < maxFailures && s.err == nil && !s.isRounding(s.best().error); k-- {
		before := s.best().error
		if k == 0 {
			s.work = correctionWork
		}
		s.solve(ctx, goal.less(k))
		if k == goal.Numerator {
			s.climbDenominator(ctx, goal.less(k))
		}
		failures++
		if s.best().error < 0.99*before || s.isBestOf(goal.less(k), s.best()) {
			failures = 0
		}
	}
	if s.best().error <= nearRounding*s.size {
		s.lowerType(ctx)
	}
	result := s.factorBest(ctx, goal)
	return result, s.err
}

// leap returns the k of the type from which to climb. A type with fewer degrees than the target has turns cannot follow it.
// Its best function is slow to find and a poor guess for the next, so the climb starts past such types if one there settles at once.
func (s *search) leap(ctx context.Context, goal Type) int {
	const fewTurns = 4
	bottom, turns := min(goal.Numerator, goal.Denominator), s.turns()
	first := min(bottom, (goal.Numerator+goal.Denominator)/2-turns)
	for k := first; turns >= fewTurns && k >= max(first-maxFailures, 0); k-- {
		direct := &search{grid: s.grid, found: []candidate{s.found[0]}}
		direct.solve(ctx, goal.less(k))
		if direct.best().degrees() == goal.less(k) && direct.isBestOf(goal.less(k), direct.best()) {
			s.found = direct.found
			return k
		}
	}
	return bottom
}

func (s *search) best() candidate { return s.found[len(s.found)-1] }

func (s *search) offer(c candidate) {
	if c.error < s.best().error {
		s.found = append(s.found, c)
	}
}

func (s *search) isRounding(itsError float64) bool { return itsError <= 2*rounding*s.size }

// noise is how far rounding moves the error of a function of this type.
func (s *search) noise(t Type) float64 { return rounding * s.size * float64(t.points()) }

// isBestOf applies the theorem of alternation. No continuous function is within half a jump, either.
func (s *search) isBestOf(t Type, c candidate) bool {
	own := c.degrees()
	needed := t.points() - min(t.Numerator-own.Numerator, t.Denominator-own.Denominator)
	if c.isZero() {
		needed = t.Numerator + 2
	}
	level := c.error - float64(nearly*c.error) - min(s.noise(own), c.error/4)
	high := slices.DeleteFunc(slices.Clone(c.peaks), func(p site) bool { return p.Height() < level })
	return len(remez.Alternating(high)) >= needed || level <= s.halfJump
}

// solve looks for the best function of a type.
func (s *search) solve(ctx context.Context, t Type) {
	for _, guess := range s.guesses(t) {
		if s.isBestOf(t, s.best()) || s.isRounding(s.best().error) {
			return
		}
		s.exchange(ctx, t, s.sample(guess))
	}
	if s.best().error > nearRounding*s.size {
		s.correct(ctx, t)
	}
}

// climbDenominator goes through the types (0, 1), (0, 2) and so on up to t, if t is unsettled. No lower
// type has led up to t, and evenly spread points are a poor guess for it, as for exp(−x) on a long interval.
func (s *search) climbDenominator(ctx context.Context, t Type) {
	if t.Denominator < 2 || s.isBestOf(t, s.best()) || s.best().error <= nearRounding*s.size {
		return
	}
	ladder := &search{grid: s.grid, found: []candidate{s.found[0]}, work: correctionWork}
	for degree := 0; degree <= t.Denominator && s.err == nil; degree++ {
		ladder.solve(ctx, Type{0, degree})
	}
	s.offer(ladder.best())
}

// guesses lists sets of points on which the error of a type may be level, the likeliest first.
func (s *search) guesses(t Type) [][]float64 {
	count := t.points()
	var guesses [][]float64
	peaks := s.best().peaks
	if len(peaks) >= count {
		guesses = append(guesses, positions(remez.KeepHighest(slices.Clone(peaks), count)))
	}
	if len(peaks) > 2 && len(peaks) <= count {
		// A symmetric target has one peak more than it needs.
		symmetric := stretched(positions(peaks), count+1)
		guesses = append(guesses, stretched(positions(peaks), count), symmetric[1:], symmetric[:count])
		if len(peaks)%2 == 1 {
			guesses[len(guesses)-3], guesses[len(guesses)-1] = guesses[len(guesses)-1], guesses[len(guesses)-3]
		}
	}
	return append(guesses, s.spreadOut(count), s.spreadOut(count + 1)[1:])
}

// stretched returns count points that crowd together where those of x do.
func stretched(x []float64, count int) []float64 {
	points := make([]float64, count)
	last := len(x) - 1
	for i := range points {
		place := float64(i*last) / float64(count-1)
		k := min(int(place), last-1)
		points[i] = min(math.FMA(place-float64(k), x[k+1]-x[k], x[k]), x[last])
	}
	return points
}

// exchange takes Remez steps from a reference, and offers what it meets.
func (s *search) exchange(ctx context.Context, t Type, reference []site) {
	lower := 0.0
	for step, stalled := 0, 0; step < maxSteps && stalled < maxStalled && len(reference) == t.points(); step++ {
		f, height, ok := level(t, reference)
		if !ok {
			return
		}
		c, ok := s.measure(ctx, f, reference)
		if !ok {
			return
		}
		if len(s.found) > 1 && s.best().degrees() == t && c.error < s.best().error {
			s.found = s.found[:len(s.found)-1]
		}
		s.offer(c)
		if c.error-height <= float64(tolerance*c.error)+float64(rounding*s.size) {
			return
		}
		stalled++
		if height > lower*(1+tolerance) {
			lower, stalled = height, 0
		}
		// A peak below the levelled height would undo the progress.
		least := height - float64(nearly*height) - min(s.noise(t), height/2)
		high := slices.DeleteFunc(slices.Clone(c.peaks), func(p site) bool { return p.Height() < least })
		reference = remez.KeepHighest(remez.Alternating(high), t.points())
	}
}

// lowerType drops the degrees that only fit rounding. Their roots would be scattered at random.
func (s *search) lowerType(ctx context.Context) {
	for _, step := range [...]Type{{1, 0}, {0, 1}} {
		for s.err == nil {
			best := s.best()
			t := Type{best.degrees().Numerator - step.Numerator, best.degrees().Denominator - step.Denominator}
			if min(t.Numerator, t.Denominator) < 0 {
				break
			}
			lower := &search{grid: s.grid, found: []candidate{s.found[0]}}
			lower.exchange(ctx, t, s.sample(s.spreadOut(t.points() + 1)[1:]))
			if lower.best().error > 2*best.error && !s.isRounding(lower.best().error) {
				break
			}
			s.found = append(s.found, lower.best())
		}
	}
}

// factorBest returns the candidate that is nearest once it is factored, among those that then show no pole.
func (s *search) factorBest(ctx context.Context, goal Type) Result {
	result, least := Result{}, s.found[0].error
	chosen := s.found[0]
	for _, c := range slices.Backward(s.found[1:]) {
		if c.error >= least {
			break
		}
		factored, ok := c.factor(s.Axis.Lo, s.Axis.Hi)
		if !ok {
			continue
		}
		_, itsError, ok := s.peaks(ctx, factored.at, c.peaks)
		if ok && itsError < least {
			result, least, chosen = Result{Factored: factored, Type: c.degrees()}, itsError, c
		}
	}
	switch {
	case least <= 4*s.noise(result.Type):
		result.Outcome = OnlyRounding
	case !s.isBestOf(goal, chosen) || least > 1.01*chosen.error+s.noise(goal):
		result.Outcome = Unsettled
	}
	return result
}
