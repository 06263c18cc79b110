package continuity

import (
	"math"
	"slices"

	"approx/eval"
	"approx/eval/interval"
	"approx/eval/singular"
)

// A program needs no switch to jump at a hole: a point where it has no value, as abs(x)/x has none at 0. An integral
// does not mind such a point, and would see only the slopes on either side of it.

// AcrossHoles reports whether p's outputs jump at points of box where they are undefined and a condition holds.
// A nil one holds everywhere. A pole, beside which the slope has no finite integral, is no jump.
//
// The inside of the box is halved into open boxes and the open faces between them, until none can hold a hole.
// That leaves out the edges of the faces, which are too thin to part two values.
func AcrossHoles(p, condition *eval.Program, box eval.Box, work int64) (all Report) {
	if !p.MayHaveHole() {
		return all
	}
	for _, output := range p.Separately() {
		h := holeSearch{program: output, condition: condition, domain: box, work: &work}
		own := h.visit(box)
		if own.Verdict == JumpsByRounding && own.Gap > 0 && !(own.Gap < largestGap*leastSize(output, box[0])) {
			own = undecided
		}
		all = all.And(own)
	}
	return all
}

type holeSearch struct {
	program, condition *eval.Program
	domain             eval.Box
	work               *int64 // left
}

// visit examines the inside of a box, which is a face if it is flat along one axis.
func (h *holeSearch) visit(part eval.Box) Report {
	if *h.work < 0 {
		return undecided
	}
	if h.isOffTheRegion(part) || !h.mayHoldHole(part) {
		return Report{}
	}
	axis := widestAxis(part, h.domain)
	side := part[axis]
	at := side.Mid()
	if side.Lo < 0 && side.Hi > 0 {
		at = 0
	}
	isNarrow := at <= side.Lo || at >= side.Hi || side.Width() <= narrowest*h.domain[axis].Mag()
	switch {
	case len(part) == 1 && h.isDefinedInside(side):
		return Report{}
	case len(part) == 1 && isNarrow:
		return h.compareLimits(side)
	case isNarrow:
		return undecided
	}
	pieces := []interval.Interval{{Lo: side.Lo, Hi: at}, {Lo: at, Hi: side.Hi}}
	if !slices.ContainsFunc(part, interval.Interval.IsPoint) {
		pieces = slices.Insert(pieces, 0, interval.Point(at))
	}
	var all Report
	for _, piece := range pieces {
		smaller := part.Clone()
		smaller[axis] = piece
		all = all.And(h.visit(smaller))
		if all.Verdict >= MayJump {
			break
		}
	}
	return all
}

func (h *holeSearch) isOffTheRegion(part eval.Box) bool {
	if h.condition == nil {
		return false
	}
	*h.work -= int64(nodeWork * h.condition.Len())
	return failsInside(h.condition, part)
}

// mayHoldHole is false where the program has no value at all on a box with volume, which no norm lets pass.
func (h *holeSearch) mayHoldHole(part eval.Box) bool {
	p := h.program
	*h.work -= int64(nodeWork * p.Len())
	facts := make([]eval.Fact, len(p.Nodes))
	for r := range p.Nodes {
		n := &p.Nodes[r]
		facts[r] = factInside(p, n, facts, part)
		// The edge of a root's domain is no hole: the root is continuous up to it.
		isRoot := n.Form == eval.FormFunction && !n.MayHaveHole() || n.Form == eval.FormPow && facts[p.Arg(n, 1)].Positive()
		if isRoot || n.PoleFree {
			facts[r].Definedness = eval.Defined
			for _, arg := range p.ArgsOf(n) {
				facts[r].Definedness = max(facts[r].Definedness, facts[arg].Definedness)
			}
		}
	}
	definedness := facts[p.Result()].Definedness
	return definedness == eval.Doubtful || definedness == eval.Undefined && slices.ContainsFunc(part, interval.Interval.IsPoint)
}

// isDefinedInside serves beside a hole, where intervals cannot keep 1 − cos(x) from 0.
func (h *holeSearch) isDefinedInside(side interval.Interval) bool {
	const widestShare = 0x1p-8
	if side.Width() > widestShare*h.domain[0].Width() {
		return false
	}
	f := singular.OfProgram(h.program)
	_, isDefined := f.Range(inside(side))
	*h.work -= f.Work
	return isDefined
}

// compareLimits examines a hole in a side that is a point or a few floats wide.
func (h *holeSearch) compareLimits(side interval.Interval) Report {
	around := side.Widen(narrowest * h.domain[0].Mag()).Intersect(h.domain[0])
	f := singular.OfProgram(h.program)
	before, after, ok := f.Limits(inside(around))
	*h.work -= f.Work
	both := before.Hull(after)
	switch {
	case !ok:
		return undecided
	case !both.IsFinite() && h.hasPoleIn(around):
		return Report{}
	case !both.IsFinite():
		return undecided
	case loosened(before).Sub(loosened(after)).Mig() == 0:
		return Report{Verdict: JumpsByRounding, Gap: both.Width()}
	case h.condition != nil && !holdsOn(h.condition, eval.Box{around}):
		return undecided
	}
	return Report{Verdict: Jumps, Gap: math.Inf(1), At: []float64{side.Hi}}
}

func (h *holeSearch) hasPoleIn(side interval.Interval) bool {
	f := singular.OfProgram(h.program.WithSlopes().Output(1))
	rise, ok := f.Integrate(inside(side), true)
	*h.work -= f.Work
	return ok && rise.Diverges
}

func inside(side interval.Interval) singular.Stretch {
	return singular.Between(eval.Fact{Interval: side, AboveLo: true, BelowHi: true})
}
