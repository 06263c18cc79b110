package verify

import (
	"context"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/claim"
	"approx/internal/quantity"
	"approx/spec"
	"approx/verify/result"
)

// blame reports a point at which no finite value was found. It counts against a formula only if it is proved to have none.
func (o *Outcome) blame(b *Built, at []float64) {
	c := b.Case
	o.Flawed = true
	architecture := c.Spec.Architectures[c.Architecture].Value
	if len(at) != c.Dim() {
		o.say(result.Invalid, architecture, "a formula has no finite value at %v", at)
		return
	}
	if o.blameWhereOrWeight(b, at) {
		return
	}
	where := o.point(at)
	flaw := func(p *eval.Program) string { return quantity.FlawAt(p, at) }
	lossIsFlawed := func(p *eval.Program) bool { return c.Loss != nil && p != nil && flaw(c.Loss.Of(p)) != "" }
	switch {
	case flaw(c.Target) != "":
		o.say(result.Invalid, c.Spec.Target, "the target is %s at %s: narrow the domain, or guard the point with `c ? a : b`", flaw(c.Target), where)
	case b.candidate == nil && c.Target != nil:
		o.doubt(c.Spec.Target, b, at)
	case b.candidate == nil:
		o.say(result.Invalid, architecture, "%s cannot be built: one of its formulas has no finite value at %s", o.Construction, where)
	case flaw(b.candidate.Program) != "":
		o.say(result.Fail, architecture, "the approximant is %s at %s", flaw(b.candidate.Program), where)
	case lossIsFlawed(b.candidate.Program) || lossIsFlawed(c.Target):
		o.say(result.Invalid, c.Spec.Loss, "the loss has no finite value at %s", where)
	case c.Target != nil && flaw(eval.Difference(b.candidate.Program, c.Target)) != "":
		o.say(result.Fail, architecture, "the error is too large for a float64 at %s", where)
	default:
		o.doubt(architecture, b, at)
	}
}

// doubt reports a point at which no value was found, although none is proved to be missing.
func (o *Outcome) doubt(source *spec.Value, b *Built, at []float64) {
	o.Flawed = false
	o.say(result.Undecided, source, "a value at %s could not be worked out, and is not proved undefined", o.point(at))
	obstacle := obstacleAt(b, at)
	if obstacle != "" {
		o.add("%s", obstacle)
	}
}

// obstacleAt names the part of the target or the approximant that float64 cannot enclose at a point, or returns "".
func obstacleAt(b *Built, at []float64) string {
	c := b.Case
	if c.Target != nil {
		obstacle := bound.Of(c.Target).Obstacle(at, c.Variables)
		if obstacle != "" {
			return "in the target, " + obstacle
		}
	}
	if b.candidate != nil {
		obstacle := bound.Of(b.candidate.Program).Obstacle(at, c.Variables)
		if obstacle != "" {
			return "in the approximant, " + obstacle
		}
	}
	return ""
}

// findObstacle looks for a part to rewrite, if the error is unbounded or a claim is still undecided.
func (o *Outcome) findObstacle(ctx context.Context, b *Built) {
	e := o.readings[quantity.Error]
	isUndecided := func(c *claim.Claim) bool { return o.needsProver(ctx, c) }
	if !e.Interval().IsFinite() || slices.ContainsFunc(b.Case.Claims, isUndecided) {
		o.obstacle = obstacleIn(b, e.Doubt)
	}
}

// obstacleIn is obstacleAt for the middle or a corner of a box, which may be nil.
func obstacleIn(b *Built, box eval.Box) string {
	if len(box) != b.Case.Dim() {
		return ""
	}
	for _, at := range box.Diagonal() {
		obstacle := obstacleAt(b, at)
		if obstacle != "" {
			return obstacle
		}
	}
	return ""
}
