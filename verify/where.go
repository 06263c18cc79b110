package verify

import (
	"errors"
	"strings"

	"approx/eval/formula"
	"approx/internal/quantity"
	"approx/internal/reference"
	"approx/internal/region"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

// referencesOfWhereAndWeight returns the checks of those two formulas against expr's own evaluation of them.
func referencesOfWhereAndWeight(c *resolve.Case) (references []*reference.Target) {
	for _, f := range []*formula.Formula{c.WhereFormula, c.WeightFormula} {
		if f == nil {
			continue
		}
		program, err := f.WholeProgram(c.Scope)
		if err == nil { // it has been compiled once already
			references = append(references, reference.New(f, c.Scope, program, c.WholeDomain))
		}
	}
	return references
}

// textOf returns a value as it was written, on one line, or "" for nil.
func textOf(v *spec.Value) string {
	if v == nil {
		return ""
	}
	return strings.Join(strings.Fields(v.Text), " ")
}

// explainWhereOrWeight reports an error that is about the spec's `where` or `weight`, and says whether it was one.
func (o *Outcome) explainWhereOrWeight(err error) bool {
	s := o.source.Spec
	row, isOfRow := errors.AsType[*quantity.WeightError](err)
	switch {
	case errors.As(err, new(region.Undecided)):
		o.say(result.Undecided, s.Where, "%v", err)
	case errors.Is(err, region.ErrNoMass):
		o.say(result.Invalid, s.Where, "%v", err)
	case isOfRow:
		o.say(result.Invalid, s.Weight, "the weight is undefined or infinite at %s, a row of the data: leave the row out with `where`, or use another weight", o.point(row.At))
	default:
		return false
	}
	return true
}

// blameWhereOrWeight reports a point without a value if `where` or `weight` is the cause, and says whether it is.
func (o *Outcome) blameWhereOrWeight(b *Built, at []float64) bool {
	c, point := b.Case, o.point(at)
	targetFlaw := quantity.FlawAt(c.Target, at)
	meets, proved := c.Region.Test(at...)
	switch {
	case quantity.FlawAt(c.Region.Condition(), at) != "":
		o.say(result.Invalid, c.Spec.Where, "%s", resolve.UndefinedCondition(point))
	case proved && !meets && targetFlaw != "" && b.candidate == nil:
		o.say(result.Invalid, c.Spec.Architectures[c.Architecture].Value,
			"%s is built from the target's values all over the box, and the target is %s at %s, outside `where`: "+
				"use a kind that is fitted, such as least-squares, or define the target there with `c ? a : b`", o.Construction, targetFlaw, point)
	case c.Weight == nil || c.Target == nil || targetFlaw != "" || quantity.FlawAt(c.Weight.Times(c.Target, c.Target), at) == "":
		return false
	case c.Weight.Formula == nil:
		o.say(result.Invalid, c.Spec.Weight, "the target is 0 at %s, so the relative error is undefined there: leave the point out with `where`, or use a weight such as 1/max(abs(...), 1e-6)", point)
	default:
		o.say(result.Invalid, c.Spec.Weight, "the weight is undefined or infinite at %s: leave the point out with `where`, or guard it with `c ? a : b`", point)
	}
	return true
}
