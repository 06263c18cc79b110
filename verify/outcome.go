package verify

import (
	"fmt"

	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

// outcome is what remains of a case once its model is let go: enough to decide
// the claims on a whole sweep, and to report.
type outcome struct {
	result.Case
	source   *resolve.Case
	facts    claim.Facts
	values   map[string]result.Enclosure // the facts, as they are reported
	findings []finding
}

// finding is something that a case has to say. With status Pass it is a note.
type finding struct {
	spec.Diagnostic
	status  result.Status
	ofSweep bool // it is about all the cases of the architecture
}

func newOutcome(c *resolve.Case) *outcome {
	o := &outcome{
		source: c,
		facts:  claim.Facts{Scope: c.Scope, Values: map[string]interval.Interval{}},
		values: map[string]result.Enclosure{},
		Case: result.Case{
			Construction: c.Kind, Status: result.Pass, Norm: string(c.Norm),
			Architecture: c.Architecture, Variables: c.Variables,
		},
	}
	for _, p := range c.Swept {
		o.Params = append(o.Params, result.Param(p))
	}
	if c.Epsilon != nil {
		o.Epsilon = result.Of(*c.Epsilon)
	}
	return o
}

// know records the exact value of a name.
func (o *outcome) know(name string, value float64) {
	o.facts.Values[name] = interval.Point(value)
	o.values[name] = result.Enclosure{Value: result.Of(value)}
}

// enclose records that a name lies within bounds, and its best estimate.
func (o *outcome) enclose(name string, value float64, bounds interval.Interval) {
	o.facts.Values[name] = bounds
	o.values[name] = result.Enclosure{Value: result.Of(value), Lower: result.Of(bounds.Lo), Upper: result.Of(bounds.Hi)}
}

// say adds a finding that points at a part of the spec, which may be nil.
func (o *outcome) say(status result.Status, at *spec.Value, format string, args ...any) {
	// Messages run to several lines, which a spec's own diagnostics do not.
	d := spec.AsDiagnostics(at.Errorf(""))[0]
	d.Message = fmt.Sprintf(format, args...)
	o.findings = append(o.findings, finding{Diagnostic: d, status: status})
}

// add continues the latest finding on a new line.
func (o *outcome) add(format string, args ...any) {
	o.findings[len(o.findings)-1].Message += "\n" + fmt.Sprintf(format, args...)
}

// reject makes the case invalid for the mistakes in err.
func (o *outcome) reject(err error) {
	for _, d := range spec.AsDiagnostics(err) {
		o.findings = append(o.findings, finding{Diagnostic: d, status: result.Invalid})
	}
}

// conclude draws the case's verdict and messages from its findings.
func (o *outcome) conclude() {
	for _, f := range o.findings {
		o.Status = o.Status.Worse(f.status)
		o.Messages = append(o.Messages, f.Message)
	}
}

// verdict decides a claim on the facts so far. An error means that the claim is invalid.
func (o *outcome) verdict(c *claim.Claim) (result.Status, error) {
	truth, err := c.Decide(o.facts)
	if err != nil {
		return result.Invalid, err
	}
	return statusOf(truth), nil
}

func statusOf(truth claim.Truth) result.Status {
	switch truth {
	case claim.Holds:
		return result.Pass
	case claim.Fails:
		return result.Fail
	}
	return result.Undecided
}

// judge records the verdict on the case's i-th claim, with a finding unless it holds.
func (o *outcome) judge(i int) result.Status {
	c := o.source.Claims[i]
	status, err := o.verdict(c)
	at := c.Source()
	if at.Line() == 0 { // nobody wrote it: it is the claim that epsilon makes
		at = o.source.Spec.Epsilon
	}
	judged := result.Claim{Claim: c.Text(), Status: status, Line: at.Line()}
	for _, name := range c.Names() {
		if value, ok := o.values[name]; ok {
			value.At = nil
			judged.Values = append(judged.Values, result.Value{Name: name, Enclosure: value})
		}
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
	}
	return status
}
