package search

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/continuity"
)

// steepestWhere encloses a Lipschitz constant on the points of a box that meet a condition.
//
// A slope that the function has inside the region is a lower bound. On a convex region the steepest one is the constant.
// On any other the function may climb in a gap, as sign(x) does, so only the slopes of the whole box bound it.
func steepestWhere(ctx context.Context, slope *eval.Program, jumps continuity.Report, box eval.Box, s Settings) (Constant, error) {
	if jumps.Verdict == continuity.Jumps && holdsAround(s.Where, jumps.At, box) {
		return unproved(jumps), nil
	}
	t := turn{work: constantWork(s), precision: max(s.Precision, constantPrecision)}
	inside := slope.Where(s.Where)
	search := newExactSup(inside, box, s.Jobs)
	done, err := search.advance(ctx, t)
	k := Constant{Upper: search.bounds().Upper, OutOfBudget: done >= t.work}
	k.Lower, k.At = attainedNear(inside, box, search.bounds())
	switch {
	case err != nil:
	case jumps.Verdict >= continuity.MayJump:
		k.Upper = math.Inf(1)
	case !s.Where.IsConvexCondition():
		search = newExactSup(slope, box, s.Jobs)
		done, err = search.advance(ctx, t)
		k.Upper = search.bounds().Upper
		k.OutOfBudget = k.OutOfBudget || done >= t.work
	}
	return k, err
}

// unprovedWhere is unproved, but heeds no jump that may lie off the region.
func unprovedWhere(jumps continuity.Report, box eval.Box, s Settings) Constant {
	if s.Where != nil && jumps.Verdict == continuity.Jumps && !holdsAround(s.Where, jumps.At, box) {
		jumps.Verdict = continuity.MayJump
	}
	return unproved(jumps)
}

// holdsAround reports whether a condition is proved to hold at the points of a box within many floats of x.
func holdsAround(condition *eval.Program, x []float64, box eval.Box) bool {
	around := eval.PointBox(x)
	for axis, side := range box {
		around[axis] = around[axis].Widen(0x1p-40 * side.Mag()).Intersect(side)
	}
	truth, defined := condition.Range(around)
	return defined == eval.Defined && truth.Lo > 0
}
