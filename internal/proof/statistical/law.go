package statistical

import (
	"math"

	"approx/eval"
	"approx/eval/ball"
	"approx/eval/interval"
)

// Factor is the density of some neighbouring axes, up to a constant. Where it is negative it counts as 0.
type Factor struct {
	// FirstAxis is the axis of Density's first variable.
	FirstAxis int
	Density   *eval.Program
	// Mass, if set, encloses the integral over [lo, hi] of a Density of one variable, even where that is unbounded.
	Mass func(lo, hi float64) interval.Interval
}

// law is a probability measure on a box, whose density is a product of factors.
type law struct {
	domain    eval.Box
	radii     []float64
	envelopes []*envelope
}

func newLaw(domain eval.Box, factors []Factor) (*law, bool) {
	l := &law{domain: domain}
	for _, side := range domain {
		if math.IsInf(side.Width(), 1) {
			return nil, false
		}
		l.radii = append(l.radii, drawRadius(side))
	}
	for _, f := range factors {
		e, ok := newEnvelope(f, domain[f.FirstAxis:][:f.Density.Dim()])
		if !ok {
			return nil, false
		}
		l.envelopes = append(l.envelopes, e)
	}
	return l, true
}

// grain is the spacing of the generator's uniform numbers. Each stands for a real one up to this much larger.
const grain = 0x1p-52

// place returns the point at that share of side.
func place(side interval.Interval, share float64) float64 {
	return math.FMA(share, side.Hi-side.Lo, side.Lo)
}

// drawRadius bounds the distance from place to the real point that it stands for, in side or any part of it.
//
// Let M be the side's magnitude, so that its width is at most 2M. The unseen digits move the point by under
// 4·2⁻⁵³M, rounding the width by 2·2⁻⁵³M, and rounding the result by 2⁻⁵³M or half a subnormal.
func drawRadius(side interval.Interval) float64 {
	return interval.AddUp(interval.MulUp(side.Mag(), 0x1p-50), math.SmallestNonzeroFloat64)
}

// drawWork is the work of one draw, but for evaluating programs.
func (l *law) drawWork() int64 { return int64(6 + len(l.domain) + 20*len(l.envelopes)) }

// fate is what becomes of a draw, from best to worst.
type fate uint8

const (
	kept fate = iota
	unsure
	rejected
)

// draw tries n points. It returns those that are surely kept, and how many more may be.
func (l *law) draw(w *workspace, n int) (points ball.Points, unsureCount int) {
	w.columns = resized(w.columns, len(l.domain))
	for axis := range w.columns {
		w.columns[axis] = resized(w.columns[axis], n)
		w.random.Uniform(w.columns[axis], 0, 1)
	}
	points = ball.Points{Domain: l.domain, Centres: w.columns, Radii: l.radii}
	if l.envelopes == nil {
		for axis, column := range w.columns {
			for i, share := range column {
				column[i] = place(l.domain[axis], share)
			}
		}
		return points, 0
	}
	w.fates = resized(w.fates, n)
	clear(w.fates)
	for _, e := range l.envelopes {
		e.try(w, l.radii[e.FirstAxis:][:len(e.domain)])
	}
	for axis, column := range w.columns {
		w.columns[axis] = column[:0]
		for i, x := range column {
			if w.fates[i] == kept {
				w.columns[axis] = append(w.columns[axis], x)
			}
		}
	}
	for _, f := range w.fates {
		if f == unsure {
			unsureCount++
		}
	}
	return points, unsureCount
}
