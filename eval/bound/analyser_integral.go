package bound

import (
	"math"
	"slices"

	"approx/eval/internal/polytope"
	"approx/eval/internal/scratch"
	"approx/eval/interval"
)

// Integral follows Enclose. It encloses the integral over the cell of the program, or of its
// magnitude, divided by the product of the cell's lengths.
func (a *Analyser) Integral(magnitude bool) interval.Interval {
	whole := a.integralOfModel(magnitude)
	sides, ok := a.eitherSideOfJump(magnitude)
	if ok {
		return whole.Intersect(sides)
	}
	return whole
}

func (a *Analyser) integralOfModel(magnitude bool) interval.Interval {
	if !a.span.IsFinite() || !a.model.IsFinite() || a.region.rough || a.hasOutputs() {
		span := a.span
		if a.hasOutputs() {
			span = a.largest
		}
		if magnitude {
			span = span.Abs()
		}
		if a.shape() != nil {
			span = span.Mul(interval.Interval{Hi: 1})
		}
		return span
	}
	if !magnitude {
		integral, share := a.Space.Integral(&a.model, a.shape())
		return integral.Intersect(a.span.Mul(share))
	}
	whole, oneSign := a.absoluteIntegral(a.shape())
	if !oneSign {
		if halves, ok := a.eitherSideOfZero(); ok {
			return whole.Intersect(halves)
		}
	}
	return whole
}

// absoluteIntegral is exact where the sign is fixed. Elsewhere |t| lies above its tangents and
// below its chord over the range, and so does its mean.
func (a *Analyser) absoluteIntegral(shape *polytope.Polytope) (_ interval.Interval, oneSign bool) {
	m := &a.model
	integral, share := a.Space.Integral(m, shape)
	span := a.span.Intersect(a.Space.Range(m, shape))
	if span.Lo < 0 && span.Hi > 0 && shape == nil && !m.IsFlat() {
		a.u[0] = scratch.Zeroed(a.u[0], a.program.Dim())
		span = span.Intersect(interval.Interval{Lo: -a.Space.Maximum(m, -1, nil, a.u[0]), Hi: a.Space.Maximum(m, 1, nil, a.u[0])})
	}
	integral = integral.Intersect(span.Mul(share))
	if span.Lo >= 0 || span.Hi <= 0 {
		return integral.Abs(), true
	}
	lo, hi := interval.Point(span.Lo), interval.Point(span.Hi)
	width := hi.Sub(lo)
	chord := integral.Mul(hi.Add(lo).Div(width)).Add(share.Mul(lo.Scale(-2).Mul(hi.Div(width))))
	return interval.Interval{Lo: integral.Mig(), Hi: max(integral.Mig(), min(chord.Hi, interval.MulUp(span.Mag(), share.Hi)))}, false
}

// eitherSideOfZero integrates the magnitude on each side of the plane where the model's linear part
// vanishes. There the sign is nearly fixed, which gains an order along the curve where it changes.
func (a *Analyser) eitherSideOfZero() (sum interval.Interval, ok bool) {
	hull := a.hull()
	if hull == nil {
		return sum, false
	}
	slope := a.Space.Slope(&a.model)
	size := math.Abs(slope[0]) + math.Abs(slope[1]) + math.Abs(slope[2])
	if !(size > 2*a.model.Tail && size > math.Abs(a.model.Centre.Hi) && size > 0x1p-1000) {
		return sum, false
	}
	for _, sign := range []float64{1, -1} {
		plane := polytope.Plane{Normal: polytope.Vector{}.Along(slope, sign/size), Offset: sign * a.model.Centre.Hi / size}
		a.Space.Work += 1000
		if a.half.Clip(hull.Dim, append(slices.Clip(hull.Planes()), plane)) {
			part, _ := a.absoluteIntegral(&a.half)
			sum = sum.Add(part)
		}
	}
	return sum, true
}
