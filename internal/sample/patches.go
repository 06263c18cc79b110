package sample

import (
	"math"

	"approx/eval"
	"approx/eval/fast"
)

// A region with many points may have its smooth terms taken out of its program. Each of its leaves then adds a
// polynomial that equals them to rounding, fitted at a few points. A sum of 1,000 cosines costs no more than one.

const (
	// boundingWork is what bounding the derivatives takes along one axis, for each unit of the terms' cost.
	boundingWork = 5000
	// A region must have this many times the points that would take as long. All the attempts that fail on the way
	// down a tree then waste an eighth at most.
	boundingPayback = 16
	// fewestNodes is about the least that a patch needs along an axis.
	fewestNodes = 4
	// sweepSaving is the cost of the passes over a batch that a sweep does without.
	sweepSaving = 12
)

// separateRoot tries patches before any cut, since cuts may then have less to do.
func (pl *planner) separateRoot(root *region) {
	before := root.program.Cost()
	pl.separate(root, pl.floor)
	if root.smooth != nil {
		root.program = root.program.Specialise(root.box)
		pl.floor = max(pl.floor-(before-root.program.Cost()), 0)
	}
}

// separate takes the smooth terms out of the region's program, if that beats bringing its cost down to floor. If they
// bend too much for that, it reports that it may pay on a part of the region.
func (pl *planner) separate(r *region, floor int) (mayPayOnAPart bool) {
	dim := len(r.box)
	leastCost := 2.0
	for range dim {
		leastCost *= fewestNodes
	}
	leastPoints := float64(boundingWork * boundingPayback * dim)
	if float64(r.count) < leastPoints {
		return false
	}
	bonus := 0
	if pl.sweepable && r.program.IsSmoothButForATable() {
		bonus = sweepSaving
	}
	if float64(floor+bonus) < leastCost {
		return false
	}
	cost := r.program.SmoothCost()
	saved := float64(min(cost, floor) + bonus)
	if cost == 0 || saved < leastCost || cost+bonus < r.program.Cost()/4 || float64(r.count)*saved < leastPoints*float64(cost) {
		return false
	}
	smooth, rest := r.program.Separate(r.box)
	if !(pl.costWithPatches(smooth, r) < saved/2) {
		return true
	}
	r.smooth, r.program = smooth, rest
	return false
}

// costWithPatches follows the cuts down to one leaf, and returns the cost of a point there. It is infinite if no leaf will do.
func (pl *planner) costWithPatches(smooth *fast.Smooth, r *region) float64 {
	// Nodes must be many floats apart.
	const fewestFloats = 1 << 20
	box := r.box.Clone()
	for points := float64(r.count); points >= 1; points /= 2 {
		axis, nodes, fits := nextCut(smooth, box)
		if fits && points <= float64(pl.leafSize) {
			const perNode, perLeaf = 500, 15_000 // of fitting
			fitting := float64(nodes*float64(smooth.Cost()+len(box)*perNode)) + perLeaf
			return nodes/2 + fitting/points // a step of Horner's rule takes half a unit
		}
		box[axis].Hi = box[axis].Mid()
		if box[axis].Gaps() < fewestFloats {
			break
		}
	}
	return math.Inf(1)
}

// nextCut returns the axis along which a patch on box needs the most nodes, and how many it needs in all.
// It reports whether the box is small enough for one.
func nextCut(smooth *fast.Smooth, box eval.Box) (axis int, nodes float64, fits bool) {
	nodes, most := 1.0, 0
	for k, side := range box {
		n, ok := smooth.Nodes(k, side)
		if !ok {
			return k, 0, false
		}
		if n > most {
			axis, most = k, n
		}
		nodes *= float64(n)
	}
	return axis, nodes, true
}

// cutForPatches returns where to halve a region that specialising has no more use for, if patches need that.
func (pl *planner) cutForPatches(r *region) (axis int, at float64, ok bool) {
	if r.smooth == nil && !r.isDirect {
		r.isDirect = !pl.separate(r, r.program.Cost())
	}
	switch {
	case r.smooth != nil:
		var fits bool
		axis, _, fits = nextCut(r.smooth, r.box)
		if fits && r.count <= pl.leafSize {
			return 0, 0, false
		}
	case r.isDirect:
		return 0, 0, false
	default:
		axis = pl.widest(r.box)
	}
	at = r.box[axis].Mid()
	ok = r.box[axis].Lo < at
	r.isDirect = r.isDirect || !ok
	return axis, at, ok
}
