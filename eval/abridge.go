package eval

import (
	"math"

	"approx/eval/elementary"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

// Abridge is Specialise for batches alone. It also rewrites each Chebyshev series for the part of
// [−1, 1] that box reaches, where far fewer terms give the same values. That adds about as much
// rounding as summing the series does, with no bound on it, so the result must never be enclosed.
func (p *Program) Abridge(box Box) *Program {
	if len(p.series) == 0 {
		return p.Specialise(box)
	}
	return p.specialise(box, true)
}

// AbridgeWork estimates what Abridge takes, in the units of Cost.
func (p *Program) AbridgeWork() float64 {
	const perLen, perPairOfTerms = 700, 6
	work := float64(perLen * p.Len())
	for _, series := range p.series {
		work += perPairOfTerms * float64(len(series)*len(series))
	}
	return work
}

// shorterSeries returns a series of t for t's range, if that is much shorter than this one.
func (s *specialiser) shorterSeries(series []float64, t Ref) (Ref, bool) {
	span := s.facts[t]
	if !span.sure() || span.Mag() > 1+0x1p-40 || span.Rad() < 0x1p-500 {
		return 0, false
	}
	terms := termsOn(span.Interval, len(series))
	if 8*terms > 7*len(series) {
		return 0, false
	}
	centre, radius := span.Mid(), span.Rad()
	local, ok := restrict(series, centre, radius, terms)
	if !ok {
		return 0, false
	}
	u := s.affine(line{wide.Of(1).Div(wide.Of(radius)), wide.Of(-centre).Div(wide.Of(radius))}, t)
	s.series = append(s.series, local)
	return s.emit(node{form: formChebyshev, index: int32(len(s.series) - 1)}, u), true
}

// termsOn estimates how many terms T_n needs on span: one for each radian of half the phase that it
// goes through there, and then the few over which Bessel's functions die away.
func termsOn(span interval.Interval, n int) int {
	phase := float64(n) * (elementary.Acos(max(span.Lo, -1)) - elementary.Acos(min(span.Hi, 1))) / 2
	return int(float64(1.15*phase) + float64(12*elementary.Cbrt(phase)) + 5)
}

// restrict returns the series in u that equals this one at centre + radius·u, by Clenshaw's recurrence
// on series of that many terms. It reports false if those are too few.
func restrict(series []float64, centre, radius float64, terms int) ([]float64, bool) {
	next, after := make([]float64, terms+1), make([]float64, terms+1) // the last stays 0
	size := 0.0
	for k := len(series) - 1; k >= 0; k-- {
		times := float64(min(k+1, 2))
		level, slope := times*centre, times*radius/2
		// u·T_j is the mean of its two neighbours, and u·T_0 is T_1.
		after[0] = math.FMA(level, next[0], math.FMA(slope, next[1], series[k]-after[0]))
		after[1] = math.FMA(slope, next[0], -after[1])
		after[1] = math.FMA(level, next[1], math.FMA(slope, next[0]+next[2], after[1]))
		for j := 2; j < terms; j++ {
			after[j] = math.FMA(level, next[j], math.FMA(slope, next[j-1]+next[j+1], -after[j]))
		}
		next, after, size = after, next, size+math.Abs(series[k])
	}
	kept := terms
	for kept > 2 && math.Abs(next[kept-1]) <= 0x1p-56*size {
		kept--
	}
	return next[:kept], kept <= terms-2
}
