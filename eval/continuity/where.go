package continuity

import (
	"approx/eval"
	"approx/eval/interval"
)

// mostBoxes is how many parts of a box are examined, in search of a cover of a region that leaves out the jumps.
const mostBoxes = 512

// OfOutputsWhere is OfOutputs on the points of box at which a condition holds. A nil one holds everywhere.
//
// A function is continuous on finitely many closed boxes together if it is on each. So the box is halved wherever p
// may jump, and the parts on which the condition is proved false are dropped.
func OfOutputsWhere(p, condition *eval.Program, box eval.Box, work int64) Report {
	whole := OfOutputs(p, box, work)
	if condition == nil || whole.Verdict < MayJump {
		return whole
	}
	var all Report
	stack := []eval.Box{box}
	for examined := 0; len(stack) > 0; examined++ {
		part := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		truth, defined := condition.Range(part)
		if defined == eval.Defined && truth.Hi == 0 {
			continue
		}
		own := OfOutputs(p, part, work/mostBoxes)
		switch {
		case own.Verdict < MayJump:
			all = all.And(own)
		case own.Verdict == Jumps && holdsOn(condition, part):
			return own
		case examined >= mostBoxes:
			return undecided
		default:
			stack = append(stack, halves(p, condition, part, box)...)
		}
	}
	return all
}

// halves divides a part of a box in two. If p holds a derivative, the halves overlap unless the region keeps to one of
// them: on a box that ends at a kink a derivative has only the one limit, so neither half would show its jump.
func halves(p, condition *eval.Program, part, box eval.Box) []eval.Box {
	axis := widestAxis(part, box)
	side := part[axis]
	lower, upper := part.Halves(axis)
	if p.HasKink() && !failsInside(condition, lower) && !failsInside(condition, upper) {
		shared := interval.Point(side.Mid()).Widen(interval.MulUp(side.Rad(), 1.0/16)).Intersect(side)
		lower[axis].Hi = shared.Hi
		upper[axis].Lo = shared.Lo
	}
	return []eval.Box{lower, upper}
}

// widestAxis returns the axis along which a part spans most of a box.
func widestAxis(part, box eval.Box) (widest int) {
	for axis, side := range part {
		if side.Width()/box[axis].Width() > part[widest].Width()/box[widest].Width() {
			widest = axis
		}
	}
	return widest
}

// holdsOn reports whether a condition is proved true throughout a box.
func holdsOn(condition *eval.Program, box eval.Box) bool {
	truth, defined := condition.Range(box)
	return defined == eval.Defined && truth.Lo > 0
}

// failsInside reports whether a condition is proved false throughout the inside of a box.
func failsInside(condition *eval.Program, box eval.Box) bool {
	facts := make([]eval.Fact, len(condition.Nodes))
	for r := range condition.Nodes {
		facts[r] = factInside(condition, &condition.Nodes[r], facts, box)
	}
	truth := facts[condition.Result()]
	return truth.Definedness == eval.Defined && truth.Hi == 0
}

// factInside is interval arithmetic for one node, on a box without the ends of those sides that have width.
func factInside(p *eval.Program, n *eval.Node, facts []eval.Fact, box eval.Box) eval.Fact {
	f := p.Deduce(n, facts, box)
	if n.Form == eval.FormVar && !f.IsPoint() {
		f.AboveLo, f.BelowHi = true, true
	}
	return f
}
