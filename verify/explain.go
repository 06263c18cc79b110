package verify

import (
	"context"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/internal/claim"
	"approx/internal/floating"
	"approx/internal/show"
	"approx/verify/result"
)

// explain continues the finding on the i-th claim, which does not pass, with
// where the trouble lies and what to do about it.
func (j *job) explain(ctx context.Context, i int, readings map[string]*reading) {
	names := j.source.Claims[i].Names()
	if j.Claims[i].Status == result.Undecided {
		j.explainDoubt(names, readings)
		return
	}
	if !slices.ContainsFunc(names, func(name string) bool { return slices.Contains([]string{"error", supName, l1Name, l2Name}, name) }) {
		return
	}
	if w := j.Worst; w != nil {
		target, approximant := w.Target.Or(math.NaN()), w.Approximant.Or(math.NaN())
		digits := max(show.Apart(target, approximant)+1, 6)
		j.add("the error is largest at %s: target %s, approximant %s", j.point(w.At), show.Rounded(target, digits), show.Rounded(approximant, digits))
	}
	// The claim that epsilon makes comes first. A sweep shows for itself which sizes pass.
	if i == 0 && j.source.Epsilon != nil && !j.run.Rubric && len(j.source.Swept) == 0 {
		j.suggestSize(ctx)
	}
}

func (j *job) explainDoubt(names []string, readings map[string]*reading) {
	remedy := "the budget ran out: raise check.effort (now " + show.Exact(j.source.Check.Effort) + "), or leave the claim more room"
	for _, name := range names {
		r := readings[name]
		switch {
		case r == nil:
		case r.Statistical:
			j.add("%s is out of a proof's reach, and its samples do not tell it from the limit", name)
			remedy = "raise check.samples or check.effort, or leave the claim more room"
		case !floating.Finite(r.Upper):
			j.add("%s has no proved bound%s: look for a pole or a 0/0 there", name, j.region(" in ", r.Doubt))
		case r.Doubt != nil:
			j.add("the doubt about %s lies%s", name, j.region(" in ", r.Doubt))
		}
	}
	j.add("%s; check: {prove: false} settles for sampled evidence", remedy)
}

// explainAbsence continues the finding on an invalid claim with what its first name without a value needs.
func (o *outcome) explainAbsence(c *claim.Claim) {
	names := c.Names()
	i := slices.IndexFunc(names, func(name string) bool { _, known := o.facts.Values[name]; return !known })
	if i < 0 {
		return
	}
	switch name := names[i]; name {
	case "bound":
		o.add("%s has no theorem with a bound for this norm, or no finite Lipschitz constant of the target could be proved", o.Construction)
	case "lipschitz", "lipschitz_derivative":
		o.add("no finite value could be proved for the target; if you know one, declare it with `%s: VALUE`", name)
	case "pieces":
		o.add("they are counted for a ReLU network of one variable, up to %d", claimedPieces)
	case rateName, decayName:
		o.add("it needs a sweep with at least two sizes whose errors are not 0")
	case "train_error":
		o.add("it needs `data`")
	case "risk", "target_risk":
		o.add("risk needs a `loss`, and target_risk a `target` too")
	}
}

// region describes a box after the given words, or returns "" if there is none.
func (j *job) region(words string, box eval.Box) string {
	if len(box) != j.source.Dim() {
		return ""
	}
	sides := make([]string, len(box))
	for axis, side := range box {
		sides[axis] = show.Interval(side.Lo, side.Hi, show.Apart(side.Lo, side.Hi)) + " for " + j.source.Variables[axis]
	}
	return words + strings.Join(sides, ", ")
}

// remark notes where the error's enclosure is looser than the spec would expect.
func (j *job) remark(e *reading) {
	check := j.source.Check
	switch {
	case !check.Prove && check.Precision > 0:
		j.say(result.Pass, j.source.Spec.Check, "precision has no effect with prove: false")
	case !floating.Finite(e.Upper) && len(j.findings) == 0:
		j.say(result.Pass, nil, "the error has no proved upper bound%s: look for a pole or a 0/0 there, or raise check.effort", j.region(" in ", e.Doubt))
	case check.Precision > 0 && !j.isPrecise(check.Precision):
		j.say(result.Pass, j.source.Spec.Check.Get("precision"), "precision %s was not reached: the error is %s; raise check.effort, unless rounding is the limit",
			show.Exact(check.Precision), j.Error)
	}
}

// isPrecise reports whether the error's enclosure has this relative width, or is about 0.
func (o *outcome) isPrecise(precision float64) bool {
	e := o.facts.Values["error"]
	return floating.Finite(e.Hi) && e.Hi-e.Lo <= precision*e.Hi || claim.CountsAsZero(e.Hi, o.facts.Scale)
}

// suggestSize names a size at which the error is within epsilon, if one is cheap to find.
func (j *job) suggestSize(ctx context.Context) {
	option := j.kind.Size
	if option == "" || j.plan.Search || j.kind.Chaotic {
		return
	}
	if j.kind.Implied != nil {
		if _, implied := j.kind.Implied(j.request); implied {
			return
		}
	}
	s := j.newSearch(true)
	s.tried = []probe{s.describe(j.built, j.Error.Value.Or(math.Inf(1)), result.Fail)}
	if found, err := s.find(ctx); err == nil && found != nil {
		j.add("%s: %d would pass", option, found.size)
		return
	}
	request := *j.request
	request.Constants = j.glance()
	if size, ok := j.kind.SizeFromBound(&request, *j.source.Epsilon); ok && size > j.built.size && size <= j.source.Limits.Weights {
		j.add("by the theorem's bound, %s: %d is enough", option, size)
	}
}
