package verify

import (
	"math"

	"approx/internal/claim"
	"approx/internal/model"
	"approx/internal/show"
	"approx/verify/result"
)

// An error may stand still for many doublings before it falls, as it does for
// sin(1000*x). So a search judges its prospects only once a size is costly:
// past this many weights of a network, or coefficients of anything else.
const (
	costlyWeights, costlyCoefficients = 1 << 17, 1 << 11
	casualWeights, casualCoefficients = 1 << 13, 1 << 7
)

const (
	stalled   = 0.9  // an error that two doublings leave above this share of itself is not falling
	diverged  = 1e12 // nor is one that has grown by this factor
	steadyGap = 0.15 // two rates that differ by less than this share are one trend
)

func (s *search) describe(c *candidate, value float64, status result.Status) probe {
	p := probe{size: c.size, error: value, status: status, weights: c.size}
	if n := c.model.Size().Parameters; n != nil {
		p.weights = max(*n, c.size)
	}
	_, p.network = c.model.(*model.Network)
	return p
}

func (p probe) exceeds(weights, coefficients int) bool {
	return p.weights > weights || !p.network && p.weights > coefficients
}

// hopeless reports whether doubling should stop. If a limit is why, it says so in s.ending.
func (s *search) hopeless() bool {
	last := s.tried[len(s.tried)-1]
	isCostly := last.exceeds(costlyWeights, costlyCoefficients)
	if s.doubts() >= searchDoubts || s.doubts() > 0 && isCostly || s.casual && last.exceeds(casualWeights, casualCoefficients) {
		return true
	}
	if len(s.tried) < 3 {
		return false
	}
	first, middle := s.tried[len(s.tried)-3], s.tried[len(s.tried)-2]
	stuck := last.error > stalled*first.error
	switch {
	case stuck && (claim.CountsAsZero(last.error, s.facts.Scale) || last.error > diverged*max(s.best().error, s.scale())):
		return true
	case !isCostly:
		return false
	case stuck:
		return true
	}
	before, now := slope(first, middle), slope(middle, last)
	if now >= 0 || math.Abs(now-before) > steadyGap*-now {
		return false
	}
	return s.outOfReach(last, now)
}

// slope is that of ln(error) against ln(weights).
func slope(a, b probe) float64 {
	return math.Log(b.error/a.error) / math.Log(float64(b.weights)/float64(a.weights))
}

// outOfReach reports whether the trend reaches epsilon only past the limits.
func (s *search) outOfReach(last probe, rate float64) bool {
	goal := max(*s.source.Epsilon, rounding*s.scale()/1e3)
	needed := float64(last.weights) * math.Pow(goal/last.error, 1/rate)
	limit, noun := s.source.Limits.Weights, "weights"
	if !last.network && s.source.Dim() == 1 && s.kind.Size == "degree" {
		limit, noun = s.source.Limits.Degree, "coefficients"
	}
	if needed <= float64(limit) {
		return false
	}
	s.ending = s.request.Options.Errorf(s.kind.Size,
		"%s would need about %s %s to reach epsilon, more than the limit of %s: its error is %s at %s: %d and falls like N^%.2g; raise epsilon or try another kind",
		s.kind.Name, show.Rounded(needed, 1), noun, show.Exact(float64(limit)), show.Number(last.error), s.kind.Size, last.size, rate)
	return true
}
