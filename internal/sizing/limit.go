package sizing

import (
	"math"
	"sort"

	"approx/eval/elementary"
)

// withinLimits returns the wanted size if the limits allow it. Otherwise it returns an allowed one above the last
// that was tried. If there is none, it returns the very next, whose refusal names the limit.
func (s *Search) withinLimits(wanted int) int {
	isRefused := func(size int) bool {
		request := *s.Request // which remembers the size that it accepts
		return s.Kind.Afford(&request, size) != nil
	}
	if s.ForAdvice || !isRefused(wanted) {
		return wanted
	}
	last := s.Last()
	room := sort.Search(wanted-last, func(i int) bool { return isRefused(last + 1 + i) })
	// Sizes near a limit are slow, so the step is the one that is likely to do, but at least a quarter of the room.
	step := min(max(s.likelyStep(), float64(room)/4), float64(room))
	return last + max(int(math.Ceil(step)), 1)
}

// likelyStep returns how much larger a size reaches epsilon, if the error goes on falling by a steady factor.
func (s *Search) likelyStep() float64 {
	if len(s.Tried) < 2 {
		return math.Inf(1)
	}
	before, last := s.Tried[len(s.Tried)-2], s.Tried[len(s.Tried)-1]
	step := float64(last.Size-before.Size) * elementary.Log(last.Error / *s.Request.Epsilon) / elementary.Log(before.Error/last.Error)
	if !(step > 0) {
		return math.Inf(1)
	}
	return step
}
