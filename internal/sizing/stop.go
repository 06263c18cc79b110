package sizing

import (
	"math"

	"approx/eval/continuity"
	"approx/eval/fast"
	"approx/internal/claim"
	"approx/internal/norm"
	"approx/internal/show"
)

// An error may stand still for many doublings before it falls, as it does for
// sin(1000*x). So a search judges its prospects only once a size is costly:
// past this many weights of a network, or coefficients of anything else.
const (
	costlyWeights, costlyCoefficients = 1 << 17, 1 << 11
	cheapWeights, cheapCoefficients   = 1 << 13, 1 << 7
)

const (
	mostUndecided = 2     // sizes that may stay undecided before a search ends
	stalled       = 0.9   // an error that two doublings leave above this share of itself is not falling
	unresolved    = 0.1   // times the target's size, an error that may yet start to fall
	diverged      = 1e12  // nor is one that has grown by this factor
	steadyGap     = 0.15  // two rates that differ by less than this share are one trend
	trendMargin   = 4     // a trend that ends within this factor of a limit is only a guess, and the limit is tried
	roundingFloor = 1e-15 // times the target's size, the least error that a trend is followed to
)

func (t Trial) exceeds(weights, coefficients int) bool {
	return t.weights > weights || !t.network && t.weights > coefficients
}

func (s *Search) undecided() (n int) {
	for _, t := range s.Tried {
		if t.Truth == claim.Undecided {
			n++
		}
	}
	return n
}

// shouldStop reports whether doubling should stop. If a limit is why, it says so in s.PastLimit.
func (s *Search) shouldStop() bool {
	last := s.Tried[len(s.Tried)-1]
	isCostly := last.exceeds(costlyWeights, costlyCoefficients)
	if s.undecided() >= mostUndecided || s.undecided() > 0 && isCostly || s.ForAdvice && last.exceeds(cheapWeights, cheapCoefficients) {
		return true
	}
	if len(s.Tried) < 3 {
		return false
	}
	first, middle := s.Tried[len(s.Tried)-3], s.Tried[len(s.Tried)-2]
	stuck := last.Error > stalled*first.Error
	size := s.Problem.TypicalSize()
	switch {
	case stuck && (claim.CountsAsZero(last.Error, size) || last.Error > diverged*max(s.Best().Error, size)):
		return true
	case stuck && last.Size > scanWidth && s.missesAnEnd():
		return true
	case !isCostly:
		return false
	case stuck:
		return !s.mayBeUnresolved(last)
	}
	before, now := rate(first, middle), rate(middle, last)
	if now >= 0 || math.Abs(now-before) > steadyGap*-now {
		return false
	}
	s.PastLimit = s.checkTrend(last, now)
	return s.PastLimit != nil
}

// missesAnEnd reports whether a periodic kind is asked to follow a target whose two ends are too far apart.
func (s *Search) missesAnEnd() bool {
	r := s.Request
	if !s.Kind.Periodic || s.Problem.Norm.Power != norm.Largest || r.Region != nil || r.Weight != nil {
		return false
	}
	target := fast.Of(r.Target)
	gap := math.Abs(target.At(r.Domain[0].Hi) - target.At(r.Domain[0].Lo))
	return gap/2 > *r.Epsilon && !claim.CountsAsZero(gap, s.Problem.TypicalSize())
}

// mayBeUnresolved reports whether an error may stand still only because the target's detail is finer than this size.
// A jump would explain it at any size, and so would rounding if it is small.
func (s *Search) mayBeUnresolved(t Trial) bool {
	const work = 1e8
	r := s.Request
	isLarge := t.Error > unresolved*s.Problem.TypicalSize() && !s.Problem.Norm.Slopes
	return isLarge && continuity.OfOutputsWhere(r.Target, r.Region.Condition(), r.Domain, work).Verdict < continuity.MayJump
}

// rate is the slope of ln(error) against ln(weights).
func rate(a, b Trial) float64 {
	return math.Log(b.Error/a.Error) / math.Log(float64(b.weights)/float64(a.weights))
}

// checkTrend returns an error if the trend reaches epsilon only past the limits.
func (s *Search) checkTrend(last Trial, rate float64) error {
	r := s.Request
	goal := max(*r.Epsilon, roundingFloor*s.Problem.TypicalSize())
	needed := float64(last.weights) * math.Pow(goal/last.Error, 1/rate)
	limit, noun := r.Limits.Weights, "weights"
	if !last.network && r.Dim() == 1 && s.Kind.Size == "degree" {
		limit, noun = r.Limits.Degree, "coefficients"
	}
	if needed <= trendMargin*float64(limit) {
		return nil
	}
	return r.Options.Errorf(s.Kind.Size,
		"%s would need about %s %s to reach epsilon, more than the limit of %s: its error is %s at %s: %d and falls like N^%.2g; raise epsilon or try another kind",
		s.Kind.Name, show.Rounded(needed, 1), noun, show.Exact(float64(limit)), show.Number(last.Error), s.Kind.Size, last.Size, rate)
}
