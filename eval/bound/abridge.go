package bound

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/internal/fused"
)

// Abridge is Specialise, but also rewrites each Chebyshev series for the part of [−1, 1] that box
// reaches, where far fewer terms give the same values. The error that it carries is that of summing
// Abridge series in float64, so enclosures of the result are less tight.
func (p *Program) Abridge(box eval.Box) *Program {
	if len(p.Chebyshevs) == 0 {
		return p.Specialise(box)
	}
	return p.specialise(box, true)
}

// AbridgeWork estimates what Abridge takes, in the units of Cost.
func (p *Program) AbridgeWork() float64 {
	const perLen, perPairOfTerms = 700, 6
	return float64(perLen*p.Len()) + float64(perPairOfTerms*p.pairsOfTerms())
}

// pairsOfTerms sums the squares of the series' lengths.
func (p *Program) pairsOfTerms() (pairs float64) {
	for _, series := range p.Chebyshevs {
		pairs += float64(len(series) * len(series))
	}
	return pairs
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
	if !span.Sure() || span.Mag() > 1+0x1p-40 || span.Rad() < 0x1p-500 {
		return 0, false
	}
	terms := termsOn(span.Interval, len(series))
	if 8*terms > 7*len(series) {
		return 0, false
	}
	centre, radius := span.Mid(), span.Rad()
	local, lost, ok := restrict(series, centre, radius, terms)
	if lost = wide.Product(lost, eval.ChebyshevBound(span.Interval, len(series))); !ok || !(lost <= math.MaxFloat64) {
		return 0, false
	}
	u := s.affine(eval.Line{Slope: wide.Of(1).Div(wide.Of(radius)), Intercept: wide.Of(-centre).Div(wide.Of(radius))}, t)
	s.Chebyshevs, s.lossy = append(s.Chebyshevs, local), true
	return s.affine(eval.Line{Slope: wide.Of(1), Intercept: wide.Number{Err: lost}}, s.emit(eval.Node{Form: eval.FormChebyshev, Index: int32(len(s.Chebyshevs) - 1)}, u)), true
}

// termsOn estimates how many terms T_n needs on span: one for each radian of half the phase that it
// goes through there, and then the few over which Bessel's functions die away.
func termsOn(span interval.Interval, n int) int {
	phase := float64(n) * (elementary.Acos(max(span.Lo, -1)) - elementary.Acos(min(span.Hi, 1))) / 2
	return int(float64(1.15*phase) + float64(12*elementary.Cbrt(phase)) + 5)
}

// restrict returns the series in u that equals this one at centre + radius·u, by Clenshaw's recurrence
// on series of that many terms. It reports false if those are too few.
//
// An error made in step k reaches the sum multiplied by T_k. lost adds up the steps' errors for u in
// [−1, 1], where a series is at most the sum of its coefficients' magnitudes.
func restrict(series []float64, centre, radius float64, terms int) (local []float64, lost float64, ok bool) {
	const ulp, sumGrow, underflow = 0x1p-53, 1 + 0x1p-30, 0x1p-1040
	next, after := make([]float64, terms+1), make([]float64, terms+1) // the last stays 0
	var size, nextSize, afterSize float64
	for k, c := range slices.Backward(series) {
		times := float64(min(k+1, 2))
		level, slope := times*centre, times*radius/2
		// u·T_j is the mean of its two neighbours, and u·T_0 is T_1.
		after[0] = fused.Exact(level, next[0], fused.Exact(slope, next[1], c-after[0]))
		after[1] = fused.Exact(slope, next[0], -after[1])
		after[1] = fused.Exact(level, next[1], fused.Exact(slope, next[0]+next[2], after[1]))
		stepSize := math.Abs(after[0]) + math.Abs(after[1])
		// Each step raises the degree by one, so the later coefficients are still 0.
		for j := 2; j < min(terms, len(series)-k); j++ {
			after[j] = fused.Exact(level, next[j], fused.Exact(slope, next[j-1]+next[j+1], -after[j]))
			stepSize += math.Abs(after[j])
		}
		// A coefficient is rounded once at its full size, and up to three times before level joins in.
		rounded := fused.Exact(3, fused.Exact(2*slope, nextSize, afterSize+math.Abs(c)), stepSize)
		lost += fused.Exact(ulp, rounded, fused.Exact(slope, math.Abs(next[terms-1]), underflow))
		next, after, nextSize, afterSize, size = after, next, stepSize, nextSize, size+math.Abs(c)
	}
	kept := terms
	for ; kept > 2 && math.Abs(next[kept-1]) <= 0x1p-56*size; kept-- {
		lost += math.Abs(next[kept-1])
	}
	return next[:kept], lost * sumGrow, kept <= terms-2
}
