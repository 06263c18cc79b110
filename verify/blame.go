package verify

import (
	"approx/eval"
	"approx/internal/quantity"
	"approx/verify/result"
)

// blame reports a point at which something had no value, and says what.
func (o *Outcome) blame(b *Built, at []float64) {
	c := b.Case
	o.Flawed = true
	architecture := c.Spec.Architectures[c.Architecture].Value
	if len(at) != c.Dim() {
		o.say(result.Invalid, architecture, "a formula has no finite value at %v", at)
		return
	}
	where := o.point(at)
	flaw := func(p *eval.Program) string { return quantity.FlawAt(p, at) }
	lossIsFlawed := func(p *eval.Program) bool { return c.Loss != nil && p != nil && flaw(c.Loss.Of(p)) != "" }
	switch {
	case flaw(c.Target) != "":
		o.say(result.Invalid, c.Spec.Target, "the target is %s at %s: narrow the domain, or guard the point with `c ? a : b`", flaw(c.Target), where)
	case b.candidate == nil:
		o.say(result.Invalid, architecture, "%s cannot be built: one of its formulas has no finite value at %s", o.Construction, where)
	case flaw(b.candidate.Program) != "":
		o.say(result.Fail, architecture, "the approximant is %s at %s", flaw(b.candidate.Program), where)
	case lossIsFlawed(b.candidate.Program) || lossIsFlawed(c.Target):
		o.say(result.Invalid, c.Spec.Loss, "the loss has no finite value at %s", where)
	default:
		o.say(result.Fail, architecture, "the error has no finite value at %s", where)
	}
}
