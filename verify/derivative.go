package verify

import (
	"context"
	"math"

	"approx/eval/continuity"
	"approx/internal/model"
	"approx/internal/quantity"
	"approx/internal/show"
	"approx/verify/result"
)

// blameJump reports a function that jumps, or may, under a norm that takes its derivative.
func (o *Outcome) blameJump(jump *quantity.JumpError) {
	c := o.source
	culprit := "the approximant"
	source := c.Spec.Architectures[c.Architecture].Value
	if jump.OfTarget {
		culprit = "the target"
		source = c.Spec.Target
	}
	if jump.Verdict == continuity.Jumps {
		o.say(result.Invalid, source, "%s jumps at %s, so it has no derivative, and %s measures one; use a continuous function", culprit, o.point(jump.At), jump.Norm.Name)
		return
	}
	o.say(result.Undecided, source, "%s is not proved continuous, and %s measures its derivative", culprit, jump.Norm.Name)
	o.add("write its branches with min, max, abs or relu, which cannot jump, and keep its denominators away from 0")
}

// checkGaps leaves the case and its claims undecided if diff has ignored jumps, made by rounding, that may be too large beside the target.
func (o *Outcome) checkGaps(ctx context.Context, b *Built) {
	c := b.Case
	gap := 0.0
	for _, output := range c.TargetOutputs {
		gap += output.Gap
	}
	for _, output := range model.FormulasOf(b.Model()) {
		gap += output.Gap
	}
	if c.problem.IsNegligibleGap(ctx, quantity.Error, gap) {
		return
	}
	for _, q := range quantity.AllFor(c.Outputs()) {
		o.doubts[q] = "it rests on a derivative that is not proved to exist"
	}
	if math.IsInf(gap, 1) {
		o.say(result.Undecided, c.Spec.Architectures[c.Architecture].Value, "diff is taken of a function that may jump where it has no value, as abs(x)/x does at 0")
		o.add("keep its denominators away from 0, or keep those points out of the domain")
		return
	}
	o.say(result.Undecided, c.Spec.Architectures[c.Architecture].Value,
		"diff is taken of a function that the rounding of its constants may make jump, by up to %s in all, which is too much beside the target's size", show.Up(gap))
	o.add("write its branches with min, max, abs or relu, which cannot jump")
}
