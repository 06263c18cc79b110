package sample

import (
	"approx/eval"
	"approx/eval/fast"
)

// region is a node of the k-d tree: a box, and the points of the pass inside it.
type region struct {
	box eval.Box
	// program is valid on box. Unless fresh is set it was made for a larger one.
	program fast.Program
	fresh   bool
	// settled means that specialising further would not pay.
	settled bool
	// smooth, if not nil, is the terms that have been taken out of program. isDirect means that none will be.
	smooth   *fast.Smooth
	isDirect bool
	// stretches, if not nil, divide a leaf along each axis into plateaus and seams.
	stretches [][]fast.Stretch
	depth     int
	// The region holds the points numbered first to first+count−1 in the pass.
	first, count int64
	// On a grid, spans are the box's indices, and the points start at offset within them.
	spans  []span
	offset int64
}

// child returns a region with the same program and a box of its own to shrink.
func (r *region) child() region {
	return region{box: r.box.Clone(), program: r.program, smooth: r.smooth, isDirect: r.isDirect, depth: r.depth + 1, first: r.first}
}

// halve splits a region's points, but not its box, between whole batches.
func (r *region) halve() (lower, upper region) {
	half := (r.count/fast.BatchSize + 1) / 2 * fast.BatchSize
	lower, upper = *r, *r
	lower.count = half
	upper.first, upper.offset, upper.count = r.first+half, r.offset+half, r.count-half
	return lower, upper
}

// planner decides where to specialise and to cut. It counts work in the units of
// Program.Cost, never in time, so that the tree is the same on every run.
type planner struct {
	domain eval.Box
	*job
	// floor is the cost that specialising can bring the program down to.
	floor int
}

const (
	// visitOverhead is the work of a cut and a specialisation of a trivial program.
	visitOverhead = 40_000
	// deepest bounds the tree where cuts keep leaving one side empty.
	deepest = 200
)

func specialiseWork(p fast.Program) float64 {
	return p.AbridgeWork() + visitOverhead
}

// newPlanner specialises the root to the domain and learns what more could be gained.
func newPlanner(j *job) planner {
	root := &j.root
	pl := planner{domain: root.box, job: j}
	// Every pass over the domain shares this one, so it always pays.
	root.program, root.fresh, root.settled = root.program.Specialise(root.box), true, j.indivisible
	// Probing must be a small part of the work that it might save.
	worthProbing := pl.saving(root) > 4*specialiseWork(root.program)+128*visitOverhead
	pl.floor = root.program.Cost()
	if worthProbing && !root.settled {
		for k := range 2 {
			pl.floor = min(pl.floor, root.program.Abridge(pl.probe(k, root.count)).Cost())
		}
	}
	// A patch is as accurate as the terms' typical size allows, and another measure may lie where they are far smaller.
	root.isDirect = j.indivisible || !j.uniform
	if !root.isDirect {
		pl.separateRoot(root)
	}
	return pl
}

// probe returns a box somewhere in the domain, as small as a leaf could usefully be.
func (pl *planner) probe(k int, count int64) eval.Box {
	const smallestLeaf = 32
	box := pl.domain.Clone()
	for axis, leaves := 0, count/smallestLeaf; leaves > 1; axis, leaves = axis+1, leaves/2 {
		side := &box[axis%len(box)]
		if scatter(axis+k*deepest) < 0.5 {
			side.Hi = side.Mid()
		} else {
			side.Lo = side.Mid()
		}
	}
	return box
}

// saving is the work that the region's points would be spared at the floor.
func (pl *planner) saving(r *region) float64 {
	return float64(r.count) * float64(r.program.Cost()-pl.floor)
}

func (pl *planner) specialise(r *region) {
	if r.fresh || r.settled {
		return
	}
	r.settled = pl.saving(r) < specialiseWork(r.program)
	if !r.settled {
		r.program, r.fresh = r.program.Abridge(r.box), true
	}
}

// cut specialises the region, and returns where to cut it if that would pay.
func (pl *planner) cut(r *region) (axis int, at float64, ok bool) {
	pl.specialise(r)
	if pl.takeAsTerrace(r) || !pl.isWorthCutting(r) {
		return 0, 0, false
	}
	if table, ok := r.program.Tabulate(pl.saving(r) / 4); ok {
		r.program, r.settled = table, true
		return 0, 0, false
	}
	if axis, at, ok = r.program.Cut(); !ok {
		axis = pl.widest(r.box)
		at = r.box[axis].Mid()
	}
	return axis, at, r.box[axis].Lo < at && at <= r.box[axis].Hi
}

func (pl *planner) isWorthCutting(r *region) bool {
	// A cut costs two specialisations, and brings only part of the saving.
	payback := 6.0
	if len(r.box) > 1 && r.program.IsDense() { // its layers are quick to run, and a cut settles few of their units
		payback = 64
	}
	// Settling a last table saves little, and takes a leaf for each of its pieces.
	const lookup = 12
	isNearFloor := r.program.Cost() <= pl.floor+max(pl.floor/4, lookup)
	return !r.settled && !isNearFloor && r.depth < deepest && pl.saving(r) >= payback*specialiseWork(r.program)
}

// widest returns the axis along which box spans most of the domain.
func (pl *planner) widest(box eval.Box) (axis int) {
	largest := 0.0
	for k, side := range box {
		share := side.Width() / pl.domain[k].Width()
		if share > largest {
			axis, largest = k, share
		}
	}
	return axis
}
