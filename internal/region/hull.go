package region

import (
	"approx/eval"
	"approx/eval/interval"
)

// hullOf cuts slabs off each side of the domain for as long as interval arithmetic proves the condition false on them.
func hullOf(condition *eval.Program, domain eval.Box) eval.Box {
	const sweeps, mostSteps, work = 2, 160, 1 << 24
	steps := min(work/(2*sweeps*len(domain)*condition.Len()), mostSteps)
	hull := domain.Clone()
	for range sweeps {
		for axis := range hull {
			side := &hull[axis]
			side.Lo = trimEnd(condition, hull, axis, side.Lo, side.Hi, steps)
			side.Hi = trimEnd(condition, hull, axis, side.Hi, side.Lo, steps)
		}
	}
	for axis, side := range hull {
		// A side that is all but a point is given room, so that it can still be split and scaled.
		room := 0x1p-40 * domain[axis].Mag()
		if side.Width() < room {
			hull[axis] = side.Widen(room).Intersect(domain[axis])
		}
	}
	return hull
}

// trimEnd moves one end of a box's side towards the other, and returns how far it got.
func trimEnd(condition *eval.Program, box eval.Box, axis int, end, other float64, steps int) float64 {
	slab := box.Clone()
	stride := (other - end) / 2
	for range steps {
		next := box[axis].Intersect(interval.Point(end).Hull(interval.Point(end + stride)))
		if next.IsPoint() {
			break
		}
		slab[axis] = next
		truth, defined := condition.Range(slab)
		switch {
		case defined != eval.Defined || truth.Hi > 0:
			stride /= 2
		case stride > 0:
			end = next.Hi
		default:
			end = next.Lo
		}
	}
	return end
}
