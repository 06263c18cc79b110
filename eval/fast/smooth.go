package fast

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/jet"
)

// mostNodes is the most interpolation nodes that a [Patch] has along one axis.
const mostNodes = 16

// Smooth is the terms of a sum that have no kink or jump, with bounds on their derivatives on a box.
// The bounds say on which smaller boxes a [Patch] equals the terms to rounding.
type Smooth struct {
	program     Program
	box         eval.Box
	derivatives []derivativeBounds // for each axis
	// least and most are the sizes that the largest term was seen to have.
	least, most float64
}

// derivativeBounds[k] bounds the k-th Taylor coefficient along an axis, in units of the box's radius.
type derivativeBounds [mostNodes + 1]float64

var unbounded = derivativeBounds(slices.Repeat([]float64{math.Inf(1)}, mostNodes+1))

// Separate is [Program.Terms], but also bounds the derivatives of the smooth terms on box.
func (p Program) Separate(box eval.Box) (*Smooth, Program) {
	smooth, rough := p.Terms()
	s := &Smooth{program: smooth, box: box}
	s.derivatives = slices.Repeat([]derivativeBounds{unbounded}, len(box))
	facts := s.program.source.Facts(box)
	if facts[len(facts)-1].Sure() {
		for axis := range box {
			s.derivatives[axis] = s.boundDerivatives(axis, facts)
		}
		s.measure()
	}
	return s, rough
}

// boundDerivatives runs the program on power series along one axis, whose coefficients are intervals that cover the box.
func (s *Smooth) boundDerivatives(axis int, facts []eval.Fact) (bounds derivativeBounds) {
	g := s.program.source.Program
	all := slices.Collect(slices.Chunk(make(jet.Series, len(g.Nodes)*len(bounds)), len(bounds)))
	for r, series := range all {
		n := &g.Nodes[r]
		ok := true
		switch n.Form {
		case eval.FormVar:
			if int(n.Index) == axis {
				series[1] = interval.Point(s.box[axis].Rad())
			}
		case eval.FormChebyshev:
			ok = chebyshevSeries(series, g.Chebyshevs[n.Index], all[g.Arg(n, 0)])
		default:
			ok = g.Jet(n, series, all)
		}
		series[0] = facts[r].Interval // which knows that a square is not negative
		if !ok || !series[0].IsFinite() {
			return unbounded
		}
	}
	for k, c := range all[g.Result()] {
		bounds[k] = c.Mag()
	}
	return bounds
}

// chebyshevSeries sets dst to a series that covers Σ c_n·T_n(t). By Markov's inequality a derivative of T_n is largest
// on [−1, 1] at 1, where its Taylor coefficient k+1 is coefficient k times (n² − k²)/((2k + 1)(k + 1)).
func chebyshevSeries(dst jet.Series, coefficients []float64, t jet.Series) bool {
	// Rounding may put t just outside, which the factor of 2 below allows for.
	if coefficients == nil || !(eval.ChebyshevBound(t[0], len(coefficients)) <= 2) {
		return false
	}
	outer := make(jet.Series, len(dst))
	for n, c := range coefficients {
		size := 2 * math.Abs(c)
		for k := range outer[:min(len(outer), n+1)] {
			outer[k].Hi += size
			outer[k].Lo -= size
			size = float64(size * float64(n*n-k*k) / float64((2*k+1)*(k+1)))
		}
	}
	jet.Compose(dst, outer, t)
	return true
}

// measure finds how large the terms are at a few points that align with nothing.
func (s *Smooth) measure() {
	const points = 8
	s.least = math.Inf(1)
	var values []float64
	for i := range points {
		values = s.program.floats(values[:0], s.box.Scattered(i+1))
		size := s.program.largestTerm(values)
		s.least, s.most = min(s.least, size), max(s.most, size)
	}
}

// Cost estimates the vector operations that the terms take at one point.
func (s *Smooth) Cost() int { return s.program.Cost() }

// Nodes returns how many nodes a [Patch] needs along an axis, where its box has that side. It reports false if the
// side is too long for any number.
//
// Interpolation at n of Chebyshev's extreme points, on a side of radius h, errs by at most 4·(h/2)ⁿ times the largest
// n-th Taylor coefficient. That must be below the rounding of the terms. Nor may a term of the polynomial be far larger
// than they are, or Horner's rule would lose digits.
func (s *Smooth) Nodes(axis int, side interval.Interval) (n int, ok bool) {
	const rounding, growth = 0x1p-53, 4
	if side.IsPoint() {
		return 1, s.derivatives[axis][0] <= math.MaxFloat64
	}
	h := side.Rad() / s.box[axis].Rad()
	power, errorShare := 1.0, 4.0
	for n = 1; n <= mostNodes; n++ {
		power *= h
		errorShare /= 2
		size := s.derivatives[axis][n] * power
		if size*errorShare <= rounding*s.least {
			return n, true
		}
		if !(size <= growth*s.most) {
			break
		}
	}
	return mostNodes, false
}
