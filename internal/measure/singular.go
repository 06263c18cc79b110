package measure

import (
	"approx/eval"
	"approx/eval/fast"
	"approx/eval/singular"
)

// isSingularPoint reports whether a density of one variable, which has no finite value at x, has one beside it.
func (s *survey) isSingularPoint(x []float64) bool {
	return len(x) == 1 && fast.Of(s.formula).IsFiniteBeside(x, s.domain)
}

// boundBesideGuard bounds a density of one variable on a cell where plain intervals cannot, as at a guarded 0/0.
func (s *survey) boundBesideGuard(c *cell) float64 {
	if len(c.box) != 1 {
		return c.values.Hi
	}
	values, _ := singular.OfProgram(s.formula).Range(singular.Between(eval.Fact{Interval: c.box[0]}))
	return values.Hi
}

// meanAroundPole returns about the mean of a density of one variable over a cell on which it has no
// bound, if its integral there is proved finite.
func (s *survey) meanAroundPole(c *cell) (float64, bool) {
	if len(c.box) != 1 {
		return 0, false
	}
	mass, ok := singular.OfProgram(s.formula).Integrate(singular.Between(eval.Fact{Interval: c.box[0]}), true)
	return mass.Mid() / c.box[0].Width(), ok && mass.IsFinite()
}
