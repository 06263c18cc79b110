package taylor

import "approx/eval/internal/wide"

// Substitute returns the model of m's function where its one variable is u, which must be within [−1, 1] at the points
// that matter. m may be of another Space.
func (s *Space) Substitute(m, u *Model) Model {
	var rise Model
	for k := m.degree; k >= 1; k-- {
		rise.Centre = rise.Centre.Add(wide.Of(m.terms[k]))
		rise = s.Mul(&rise, u)
	}
	sum := s.NewSum(m.Centre.Widen(m.Tail))
	sum.Add(wide.Of(1), &rise)
	return sum.Total()
}
