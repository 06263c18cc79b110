package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/internal/spectral"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Abridge is Specialise, but also rewrites each Chebyshev series for the part of [−1, 1] that box
// reaches, where far fewer terms give the same values. A long sum of waves becomes such a series. The error
// that it carries is that of summing the series in float64, so enclosures of the result are less tight.
func (p *Program) Abridge(box eval.Box) *Program {
	p, _ = p.withWavesAsSeries(box, 0)
	if len(p.Chebyshevs) == 0 {
		return p.Specialise(box)
	}
	return p.specialise(box, true)
}

// AbridgeWork estimates what Abridge takes, in the units of Cost.
func (p *Program) AbridgeWork() float64 {
	const perLen, perNanosecond = 700, 10
	return float64(perLen*p.Len()) + float64(perNanosecond*p.restrictWork())
}

// restrictWork estimates the nanoseconds that it takes to shorten every series.
func (p *Program) restrictWork() (work float64) {
	for _, series := range p.Chebyshevs {
		work += spectral.RestrictWork(len(series))
	}
	return work
}

// SeriesTerms counts the constant coefficients of p's Chebyshev series.
func (p *Program) SeriesTerms() (terms int) {
	for _, series := range p.Chebyshevs {
		terms += len(series)
	}
	return terms
}

// isWorthAbridging reports whether a proof should give up some digits for speed. A series has about
// as many swings as terms, so without that the work is the square of its length.
func (p *Program) isWorthAbridging() bool {
	const long = 1500
	return slices.ContainsFunc(p.Chebyshevs, func(series []float64) bool { return len(series) > long || p.lossy && len(series) > 0 })
}

// shorterSeries returns a series of t for t's range, if that is much shorter than this one.
func (s *specialiser) shorterSeries(series []float64, t eval.Ref) (eval.Ref, bool) {
	span := s.facts[t]
	stretch, ok := spectral.StretchOf(span.Interval)
	if !span.Sure() || !ok || 8*stretch.Terms(len(series)) > 7*len(series) {
		return 0, false
	}
	// Rounding can put t just outside [−1, 1]. There a polynomial grows no faster than T_n of its degree.
	growth := eval.ChebyshevBound(span.Shift(-stretch.Centre()).Div(interval.Point(stretch.Radius())), 2*len(series))
	if !(growth <= 2) {
		return 0, false
	}
	local, ok := stretch.Restrict(series)
	lost := wide.Product(local.Lost, growth)
	if !ok || !(lost <= math.MaxFloat64) {
		return 0, false
	}
	v := s.affine(ontoUnit(stretch.Centre(), stretch.Radius()), t)
	s.Chebyshevs, s.lossy = append(s.Chebyshevs, local.Coefficients), true
	sum := s.emit(eval.Node{Form: eval.FormChebyshev, Index: int32(len(s.Chebyshevs) - 1)}, v)
	return s.affine(eval.Line{Slope: wide.Of(1), Intercept: wide.Number{Err: lost}}, sum), true
}

// ontoUnit returns the line that takes centre ± radius to ±1.
func ontoUnit(centre, radius float64) eval.Line {
	return eval.Line{Slope: wide.Of(1).Div(wide.Of(radius)), Intercept: wide.Of(-centre).Div(wide.Of(radius))}
}
