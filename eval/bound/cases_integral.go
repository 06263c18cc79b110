package bound

import (
	"math"
	"slices"

	"approx/eval/internal/polytope"
	"approx/eval/internal/taylor"
	"approx/eval/interval"
)

// curvedJump is what the passes of byCases leave for an integral.
type curvedJump struct {
	isKnown bool
	arg     taylor.Model // of the step's argument
	// The program where that argument is not negative, and where it is.
	sides [2]struct {
		model taylor.Model
		span  interval.Interval
	}
}

// eitherSideOfJump integrates over a cell that a curved jump crosses. The jump lies between two parallel planes, which the
// model of its argument gives. Beyond each the program has a good model, so only the sliver between them is in doubt.
func (a *Analyser) eitherSideOfJump(magnitude bool) (sum interval.Interval, ok bool) {
	jump := &a.jump
	if !jump.isKnown || !jump.arg.IsFinite() || a.region.rough || a.hasOutputs() || !a.span.IsFinite() || a.hull() == nil {
		return sum, false
	}
	slopes, rest := a.Space.Linearise(&jump.arg)
	var slope polytope.Vector
	copy(slope[:], slopes)
	size := math.Abs(slope[0]) + math.Abs(slope[1]) + math.Abs(slope[2])
	if !(size > rest.Width() && size > 0x1p-1000 && size < 0x1p1000) {
		return sum, false
	}
	model, span := a.model, a.span
	defer func() { a.model, a.span = model, span }()
	_, sliver := a.Space.Integral(&taylor.Model{}, a.shape())
	for k, sign := range [...]float64{1, -1} {
		offset := rest.Scale(sign).Lo / size
		side := &jump.sides[k]
		if !(math.Abs(offset) < 2) || !side.model.IsFinite() || !side.span.IsFinite() {
			continue // its points stay in the sliver
		}
		// Each number is at most two roundings from that of the exact plane, which a polytope allows for.
		plane := polytope.Plane{Normal: polytope.Vector{}.Along(slope, sign/size), Offset: offset}
		a.Space.Work += 1000
		if !a.half.Clip(a.hull().Dim, append(slices.Clip(a.hull().Planes()), plane)) {
			continue
		}
		integral, share := a.Space.Integral(&side.model, &a.half)
		integral = integral.Intersect(side.span.Mul(share))
		if magnitude {
			a.model, a.span = side.model, side.span
			integral, _ = a.absoluteIntegral(&a.half)
		}
		sum = sum.Add(integral)
		sliver = sliver.Sub(share)
	}
	values := span
	if magnitude {
		values = span.Abs()
	}
	return sum.Add(values.Mul(sliver.Max(interval.Point(0)))), true
}
