package verify

import (
	"context"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/internal/claim"
	"approx/internal/floating"
	"approx/internal/quantity"
	"approx/internal/show"
	"approx/verify/result"
)

// explainFailure continues the finding on a false claim with where the error is largest, and what would pass.
func (o *Outcome) explainFailure(ctx context.Context, b *Built, c *claim.Claim) {
	w := o.Worst
	if w != nil && slices.ContainsFunc(c.Quantities(), (*quantity.Quantity).IsErrorOverDomain) {
		target, approximant := w.Target.Or(math.NaN()), w.Approximant.Or(math.NaN())
		digits := max(show.Apart(target, approximant)+1, 6)
		o.add("the error is largest at %s%s: target %s, approximant %s", o.point(w.At), w.Part(), show.Rounded(target, digits), show.Rounded(approximant, digits))
	}
	if isOfEpsilon(c) && len(o.Params) == 0 { // a sweep shows for itself which sizes pass
		o.suggestSize(ctx, b)
	}
}

// suggestSize names a size at which the error is within epsilon, if one is cheap to find.
func (o *Outcome) suggestSize(ctx context.Context, b *Built) {
	c := b.Case
	kind := c.Construction
	if kind.Size == "" || c.Size.Search || kind.Chaotic {
		return
	}
	request := b.request(c.problem.UpperBounds(ctx, quantity.Thorough))
	if kind.Implied != nil {
		_, implied := kind.Implied(request)
		if implied {
			return
		}
	}
	if size, ok := newSizeSearch(c, request, true).larger(ctx, b.candidate, o.Error.Value.Or(math.Inf(1))); ok {
		o.add("%s: %d would pass", kind.Size, size)
		return
	}
	constants := c.problem.UpperBounds(ctx, quantity.Quick)
	size, ok := kind.SizeFromBound(b.request(constants), *c.Epsilon)
	if ok && size > b.candidate.Size && size <= c.Limits.Weights && constants.AreProved() {
		o.add("by the theorem's bound, %s: %d is enough", kind.Size, size)
	}
}

// explainDoubt continues the finding on an undecided claim with its cause, and with advice that can help.
func (o *Outcome) explainDoubt(ctx context.Context, c *claim.Claim) {
	doubt := o.doubtAbout(c)
	if doubt != "" {
		o.add("%s", doubt)
		return
	}
	hingesOnScale := c.HingesOnScale(o.facts(ctx))
	var cutShort, statistical, canSample bool
	for _, q := range c.Quantities() {
		r := o.readings[q]
		cutShort = cutShort || r.OutOfBudget
		statistical = statistical || r.Statistical
		canSample = canSample || o.source.Check.Prove && !r.Bare && !q.OfTarget
		switch {
		case q.OfSweep:
			o.add("the errors of the sweep are not enclosed tightly enough")
		case q.IsError && hingesOnScale && floating.Finite(r.Upper):
			cutShort = o.explainScale(ctx, q) || cutShort
		case q == quantity.Bound && !r.Bare:
			o.add("the error is not proved to be within the theorem's bound")
		case r.Statistical:
			o.add("%s is out of a proof's reach, and its samples do not tell it from the limit", q.Name)
		case !floating.Finite(r.Upper):
			o.add("%s has no proved bound%s", q.Name, o.suspect(r.Doubt))
		case len(r.Doubt) == o.source.Dim():
			o.add("the doubt about %s lies in %s", q.Name, o.region(r.Doubt))
		}
	}
	remedy := "more effort would not decide it: leave the claim more room"
	switch {
	case o.obstacle != "":
		remedy = o.obstacle
		canSample = false
	case statistical:
		remedy = "raise check.samples or check.effort, or leave the claim more room"
	case cutShort:
		remedy = "the budget ran out: raise check.effort (now " + show.Exact(o.source.Check.Effort) + "), or leave the claim more room"
	}
	if canSample {
		remedy += "; check: {prove: false} settles for sampled evidence"
	}
	o.add("%s", remedy)
}

// explainScale continues a finding with what is known of S, and reports whether more effort would narrow that.
func (o *Outcome) explainScale(ctx context.Context, q *quantity.Quantity) bool {
	size := o.source.problem.TargetSize(ctx, q, quantity.Thorough)
	o.add("the allowance for rounding is a share of the target's size, which is only known to lie in %s", show.Interval(size.Lower, size.Upper, show.Digits))
	if size.Lower == 0 && claim.CountsAsZero(size.Upper, 1) {
		o.add("if the target is 0, write it so")
	}
	return size.OutOfBudget
}

// explainAbsence continues the finding on an invalid claim with what its first name without a value needs.
func (o *Outcome) explainAbsence(c *claim.Claim) {
	i := slices.IndexFunc(c.Quantities(), func(q *quantity.Quantity) bool { return o.readings[q] == nil })
	if i >= 0 && c.Quantities()[i].Needs != "" {
		o.add("%s", c.Quantities()[i].Needs)
	}
}

// noteSearch says so if the search for a size found none.
func (o *Outcome) noteSearch(b *Built) {
	if b.gaveUpAt == nil {
		return
	}
	option := b.Case.Construction.Size
	o.say(result.Pass, b.Case.Spec.Epsilon, "the search found no size that reaches epsilon, up to %s: %d; this is %s: %d, the closest",
		option, *b.gaveUpAt, option, b.candidate.Size)
	o.add("raise epsilon, try another kind, or state a size to go further")
}

// noteLooseness says so if the error's enclosure is looser than the spec would expect.
func (o *Outcome) noteLooseness(ctx context.Context) {
	c := o.source
	e := o.readings[quantity.Error]
	advice := ""
	if o.obstacle != "" {
		advice = "\n" + o.obstacle
	} else if e.OutOfBudget {
		advice = "; raise check.effort"
	}
	switch {
	case !c.Check.Prove && c.Check.Precision > 0:
		o.say(result.Pass, c.Spec.Check, "precision has no effect with prove: false")
	case math.IsInf(e.Lower, 1) && len(o.findings) == 0:
		o.say(result.Pass, nil, "the error is infinite: its integral diverges")
	case !floating.Finite(e.Upper) && len(o.findings) == 0:
		o.say(result.Pass, nil, "the error has no proved upper bound%s%s", o.suspect(e.Doubt), advice)
	case c.Check.Precision > 0 && !o.isPrecise(ctx, c.Check.Precision):
		o.say(result.Pass, c.Spec.Check.Get("precision"), "precision %s was not reached: the error is %s%s", show.Exact(c.Check.Precision), o.Error, advice)
	}
}

// isPrecise reports whether the error's enclosure has this relative width, or counts as 0.
func (o *Outcome) isPrecise(ctx context.Context, precision float64) bool {
	if o.Error == nil {
		return false
	}
	e := o.readings[quantity.Error].Interval()
	return floating.Finite(e.Hi) && e.Hi-e.Lo <= precision*e.Hi || claim.AtMost(e, 0, o.scale(ctx)) == claim.Holds
}

// suspect points at the box in which a bound is infinite, if there is one.
func (o *Outcome) suspect(box eval.Box) string {
	if len(box) != o.source.Dim() {
		return ""
	}
	if o.obstacle != "" {
		return " in " + o.region(box)
	}
	return " in " + o.region(box) + ": look for a pole or a 0/0 there"
}

func (o *Outcome) region(box eval.Box) string {
	sides := make([]string, len(box))
	for axis, side := range box {
		sides[axis] = show.Interval(side.Lo, side.Hi, show.Apart(side.Lo, side.Hi)) + " for " + o.Variables[axis]
	}
	return strings.Join(sides, ", ")
}

func (o *Outcome) point(at []float64) string { return show.Point(o.Variables, at) }
