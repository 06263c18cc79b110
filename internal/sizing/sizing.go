// Package sizing proposes the sizes to try, in search of the least at which a kind's error is within epsilon.
//
// It builds and measures nothing. Package verify does that for each size that [Search.Next] names, and adds the
// [Trial] to the search if it did not pass. Sizes double. Where doubling would pass a limit, the steps get smaller,
// up to the largest size that is allowed. Doubling stops early where the errors so far show that no size within
// the limits will pass.
package sizing

import (
	"cmp"
	"math"
	"slices"

	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/quantity"
)

// scanWidth is the widest gap between sizes that is tried one by one.
const scanWidth = 32

// A Search is a kind, what it is to build for, and what the sizes so far have shown.
type Search struct {
	Kind      *construct.Kind
	Request   *construct.Request
	Problem   *quantity.Problem
	ForAdvice bool    // it stops where sizes get costly
	Tried     []Trial // the sizes that did not pass while doubling, rising
	PastLimit error   // why doubling stopped, if a limit was the cause
}

// A Trial is what one size showed.
type Trial struct {
	Size    int
	Error   float64
	Truth   claim.Truth // of error <= epsilon
	weights int         // or coefficients
	network bool        // its cost grows no faster than its weights
}

// NewTrial records the error of a model of some size.
func NewTrial(m model.Model, size int, itsError float64, truth claim.Truth) Trial {
	t := Trial{Size: size, Error: itsError, Truth: truth, weights: size}
	n := m.Size().Parameters
	if n != nil {
		t.weights = max(*n, size)
	}
	_, t.network = m.(*model.Network)
	return t
}

// Last returns the largest size that was tried, or the one below the least.
func (s *Search) Last() int {
	if len(s.Tried) == 0 {
		return s.Kind.Least - 1
	}
	return s.Tried[len(s.Tried)-1].Size
}

func (s *Search) most() int { return cmp.Or(s.Kind.Most, math.MaxInt) }

// Next returns the next size to try while doubling, unless that should stop.
func (s *Search) Next() (int, bool) {
	if len(s.Tried) == 0 {
		return s.Kind.Least, true
	}
	size := min(max(2*s.Last(), 1), s.most())
	if size <= s.Last() || s.shouldStop() {
		return 0, false
	}
	return s.withinLimits(size), true
}

// AroundBest returns the sizes, from first and short of end, to try once doubling has stopped. Where rounding
// takes over from the theory, the few sizes that pass can lie between two doublings.
func (s *Search) AroundBest() (first, end int) {
	best := s.Best()
	if s.ForAdvice || s.undecided() > 0 || best.Size > scanWidth || best.exceeds(cheapWeights, cheapCoefficients) {
		return 0, 0
	}
	return max(best.Size/2+1, s.Kind.Least), min(2*best.Size, s.most())
}

// Best returns the trial with the least error.
func (s *Search) Best() Trial {
	return slices.MinFunc(s.Tried, func(a, b Trial) int { return cmp.Compare(a.Error, b.Error) })
}

// Closest returns the size to show if none passes: the first that may, or else the best.
func (s *Search) Closest() int {
	for _, t := range s.Tried {
		if t.Truth == claim.Undecided {
			return t.Size
		}
	}
	return s.Best().Size
}
