package engine

import (
	"context"
	"slices"

	"approx/internal/grade"
	"approx/verify"
	"approx/verify/result"
)

// A checkedFile is a file of specs that has been run.
type checkedFile struct {
	name  string
	files Files
	specs []*checkedSpec
}

// A checkedSpec holds the models of one case of each architecture, and can build any other again.
type checkedSpec struct {
	result result.Result
	plan   *verify.Plan // nil for a problem of an assignment
}

// check reports on every spec before it draws any, since the verdicts matter most.
func (e *Engine) check(ctx context.Context, r Request, send func(Event)) error {
	specs := e.run(ctx, r, send)
	for i, s := range specs {
		send(Event{Drawing: s.drawing(ctx, i, r.View)})
	}
	return ctx.Err()
}

// run checks the request's specs, unless they are those of the last one, and sends their reports.
func (e *Engine) run(ctx context.Context, r Request, send func(Event)) []*checkedSpec {
	if e.last != nil && e.last.name == r.Name && e.last.files.equal(r.Files) {
		sendReports(e.last.specs, r.Name, send)
		return e.last.specs
	}
	e.last = nil
	progress := newMeter(send)
	options := verify.Options{Keep: true, Progress: progress.stage}
	options.ReadFile = r.Files.read
	specs := verify.Parse(r.Name, r.Files[r.Name])

	var checked []*checkedSpec
	for _, solved := range grade.Solutions(ctx, specs[0], r.Files[r.Name], options) {
		checked = append(checked, &checkedSpec{result: solved})
	}
	sendReports(checked, r.Name, send)
	if checked == nil {
		for i, s := range specs {
			checked = append(checked, runPlan(ctx, verify.Prepare(ctx, s, options), progress))
			send(Event{Report: checked[i].report(r.Name, i, len(specs))})
		}
	}
	if ctx.Err() == nil {
		e.last = &checkedFile{name: r.Name, files: r.Files, specs: checked}
	}
	return checked
}

func sendReports(specs []*checkedSpec, file string, send func(Event)) {
	for i, s := range specs {
		send(Event{Report: s.report(file, i, len(specs))})
	}
}

func runPlan(ctx context.Context, plan *verify.Plan, progress *meter) *checkedSpec {
	var outcomes []*verify.Outcome
	var examples result.Examples
	for i, c := range plan.Cases {
		progress.startCase(i, len(plan.Cases))
		outcome := verify.Judge(ctx, verify.Build(ctx, c))
		if outcome == nil {
			break
		}
		examples.Offer(&outcome.Case)
		outcomes = append(outcomes, outcome)
	}
	return &checkedSpec{result: plan.Conclude(ctx, outcomes), plan: plan}
}

// shown returns the cases that a view shows, with their models: the one that has this label, or else one of each architecture.
func (s *checkedSpec) shown(ctx context.Context, label string) []result.Case {
	cases := slices.Clone(s.result.Cases)
	at := slices.IndexFunc(cases, func(c result.Case) bool { return c.Label() == label })
	if label != "" && at >= 0 {
		cases = cases[at : at+1]
		if cases[0].Subject == nil && s.plan != nil {
			cases[0].Subject = rebuild(ctx, s.plan.Cases[at])
		}
	}
	return slices.DeleteFunc(cases, func(c result.Case) bool { return c.Subject == nil })
}

func rebuild(ctx context.Context, c *verify.Case) *result.Subject {
	outcome := verify.Judge(ctx, verify.Build(ctx, c))
	if outcome == nil {
		return nil
	}
	return outcome.Subject
}
