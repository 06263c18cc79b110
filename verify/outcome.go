package verify

import (
	"context"
	"fmt"
	"math"

	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/quantity"
	"approx/spec"
	"approx/verify/result"
)

// An Outcome is what remains of a case once its model is let go: enough to decide
// the claims on a whole sweep, and to report.
type Outcome struct {
	result.Case

	source   *Case
	readings map[*quantity.Quantity]*quantity.Reading // of the error, and of what the claims mention
	findings []finding
	obstacle string // the part of a formula that keeps the error from being enclosed, if one does

	// doubts say why a quantity's value is not proved, so that it decides no claim.
	doubts map[*quantity.Quantity]string
}

// A finding is something that a case has to say. With status Pass it is a note.
type finding struct {
	spec.Diagnostic
	status  result.Status
	ofSweep bool // it is about all the cases of the architecture
}

func newOutcome(c *Case) *Outcome {
	o := &Outcome{
		Case: result.Case{
			Construction: c.Kind, Variant: c.variant, Status: result.Pass, Norm: c.Norm.Name,
			Architecture: c.Architecture, Variables: c.Variables,
		},
		source:   c,
		readings: map[*quantity.Quantity]*quantity.Reading{},
		doubts:   map[*quantity.Quantity]string{},
	}
	for _, p := range c.Swept {
		o.Params = append(o.Params, result.Param(p))
	}
	o.Where = textOf(c.Spec.Where)
	o.Weight = textOf(c.Spec.Weight)
	if c.Epsilon != nil {
		o.Epsilon = result.Of(*c.Epsilon)
	}
	return o
}

func (o *Outcome) record(status result.Status, d spec.Diagnostic) {
	o.Status = o.Status.Worse(status)
	o.findings = append(o.findings, finding{Diagnostic: d, status: status})
}

// say adds a finding that points at a part of the spec, which may be nil.
func (o *Outcome) say(status result.Status, at *spec.Value, format string, args ...any) {
	// Messages run to several lines, which a spec's own diagnostics do not.
	d := spec.AsDiagnostics(at.Errorf(""))[0]
	d.Message = fmt.Sprintf(format, args...)
	o.record(status, d)
}

// add continues the latest finding on a new line.
func (o *Outcome) add(format string, args ...any) {
	o.findings[len(o.findings)-1].Message += "\n" + fmt.Sprintf(format, args...)
}

// reject makes the case invalid for the mistakes in err.
func (o *Outcome) reject(err error) {
	for _, d := range spec.AsDiagnostics(err) {
		o.record(statusOf(d), d)
	}
}

// scaleOf returns the source of S for claims on a problem.
func scaleOf(ctx context.Context, p *quantity.Problem) claim.Scale {
	return func(q *quantity.Quantity, care quantity.Care) interval.Interval { return p.Scale(ctx, q, care) }
}

func (o *Outcome) scale(ctx context.Context) claim.Scale { return scaleOf(ctx, o.source.problem) }

func (o *Outcome) facts(ctx context.Context) claim.Facts {
	facts := claim.Facts{Scope: o.source.Scope, Values: map[string]interval.Interval{}, Scale: o.scale(ctx)}
	for q, reading := range o.readings {
		facts.Values[q.Name] = reading.Interval()
	}
	return facts
}

// verdict decides a claim on the readings so far. An error means that the claim is invalid.
func (o *Outcome) verdict(ctx context.Context, c *claim.Claim) (result.Status, error) {
	truth, err := c.Decide(o.facts(ctx))
	switch {
	case err != nil:
		return result.Invalid, err
	case truth == claim.Undecided || o.doubtAbout(c) != "":
		return result.Undecided, nil
	case truth == claim.Holds:
		return result.Pass, nil
	}
	return result.Fail, nil
}

// doubtAbout says why a claim mentions a value that is not proved, or returns "".
func (o *Outcome) doubtAbout(c *claim.Claim) string {
	for _, q := range c.Quantities() {
		if o.doubts[q] != "" {
			return o.doubts[q]
		}
	}
	return ""
}

// countsAsZero reports whether a claim that holds has compared q with 0, and found it to be so.
func (o *Outcome) countsAsZero(ctx context.Context, c *claim.Claim, q *quantity.Quantity) bool {
	scale := func(_ *quantity.Quantity, care quantity.Care) interval.Interval {
		return o.source.problem.Scale(ctx, q, care)
	}
	return q.IsError && c.ComparesWithZero(o.facts(ctx)) && claim.AtMost(o.readings[q].Interval(), 0, scale) == claim.Holds
}

// decide records the verdict on the case's i-th claim, with a finding unless it holds.
func (o *Outcome) decide(ctx context.Context, i int) result.Status {
	c := o.source.Claims[i]
	status, err := o.verdict(ctx, c)
	at := c.Source()
	if isOfEpsilon(c) {
		at = o.source.Spec.Epsilon
	}
	judged := result.Claim{Claim: c.Text(), Status: status, Line: at.Line()}
	for _, q := range c.Quantities() {
		reading := o.readings[q]
		if reading == nil {
			continue
		}
		value := result.Value{Name: q.Name, Enclosure: enclosureOf(reading)}
		value.CountsAsZero = status == result.Pass && o.countsAsZero(ctx, c, q)
		if value.CountsAsZero && reading == o.readings[quantity.Error] {
			o.Error.CountsAsZero = true
		}
		judged.Values = append(judged.Values, value)
	}
	o.Claims[i] = judged

	given := judged.Given()
	if given != "" {
		given = ": " + given
	}
	switch status {
	case result.Invalid:
		o.reject(err)
		o.explainAbsence(c)
	case result.Fail:
		o.say(status, at, "%s is false%s", c.Text(), given)
	case result.Undecided:
		o.say(status, at, "%s is undecided%s", c.Text(), given)
		o.explainDoubt(ctx, c)
	}
	return status
}

// isOfEpsilon reports whether c is the claim that epsilon makes, which nobody wrote.
func isOfEpsilon(c *claim.Claim) bool { return c.Source().Line() == 0 }

func enclosureOf(r *quantity.Reading) result.Enclosure {
	if r.Bare {
		return result.Enclosure{Value: result.Of(r.Value)}
	}
	return result.Enclosure{Value: result.Of(r.Value), Lower: result.Of(r.Lower), Upper: result.Of(r.Upper), Infinite: math.IsInf(r.Lower, 1)}
}
