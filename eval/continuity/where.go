package continuity

import (
	"approx/eval"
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
		case own.Verdict == Jumps && defined == eval.Defined && truth.Lo > 0:
			return own
		case examined >= mostBoxes:
			return undecided
		default:
			stack = append(stack, halves(part, box)...)
		}
	}
	return all
}

// halves divides a part of a box across the axis along which it spans most of that box.
func halves(part, box eval.Box) []eval.Box {
	widest := 0
	for axis, side := range part {
		if side.Width()/box[axis].Width() > part[widest].Width()/box[widest].Width() {
			widest = axis
		}
	}
	lower, upper := part.Clone(), part.Clone()
	lower[widest].Hi = part[widest].Mid()
	upper[widest].Lo = part[widest].Mid()
	return []eval.Box{lower, upper}
}
