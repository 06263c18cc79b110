package search

import (
	"slices"

	"approx/internal/proof"
)

// isSingular reports whether a piece may hold a singular point, or lies too near one for any split to help its model.
func isSingular(p *piece, m proof.Model) bool {
	side := p.Side(0)
	return p.unbounded || side.Width() <= 0x1p-46*side.Mag() && m.Mean.Width() > 0x1p-20*m.Mean.Mag()
}

// isInfinite reports whether the integral is proved to diverge, under a density of finite mass.
func (e *expectation) isInfinite() bool {
	mayBeInfinite := func(s *integralSearch) bool { return !s.enclosure().IsFinite() }
	return e.numerator != nil && e.numerator.cover.Enclosure().IsInfinite() && !slices.ContainsFunc(e.normalisers, mayBeInfinite)
}
