package grade

import (
	"cmp"
	"context"
	"slices"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/limits"
	"approx/internal/parallel"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// maxFaults is how many of an answer's mistakes are listed.
const maxFaults = 10

// A trial is an answer's run in one setting.
type trial struct {
	result.Result
	setting *assignment.Setting
	answer  *answer
	gaps    map[gap]string // where each gap that costs a line is widest, in a sentence
	affine  slip           // set if the answer has no activation
}

// judge marks an answer. It also returns the trials, which are none if the answer cannot be read.
func (g grader) judge(ctx context.Context, p *assignment.Problem, a *answer) (mark.Problem, []trial) {
	marks := mark.Problem{Status: mark.Graded, File: clip(a.file), Notes: a.notes}
	a.mistakes.Add(checkCalls(p, a))
	for _, d := range spec.AsDiagnostics(a.mistakes.Err()) {
		if d.Cause != nil { // the machine's fault, not the answer's
			return g.forReview(p, d.Message), nil
		}
		marks.Faults = append(marks.Faults, fault(d.File, d))
	}
	var trials []trial
	a.hash = a.fingerprint()
	if len(marks.Faults) == 0 {
		trials = []trial{g.try(ctx, p, p.Settings[0], a)}
		marks.Faults = trials[0].faults()
	}
	if len(marks.Faults) > 0 {
		marks.Status = mark.Invalid
		marks.Causes = []string{causeOf(a, marks.Faults[0])}
		marks.Faults = marks.Faults[:min(len(marks.Faults), maxFaults)]
		return g.tally(p, marks, all(lost("The answer is invalid: "+marks.Faults[0].Error()))), trials
	}
	if !trials[0].Interrupted {
		marks.Measured = measured(trials[0].Cases, p.Settings[0].HasTarget())
	}
	for _, s := range p.Settings[1:] {
		trials = append(trials, g.try(ctx, p, s, a))
	}
	return g.tally(p, marks, func(l assignment.Line) verdict {
		return trials[slices.Index(p.Settings, l.Setting)].verdict(slices.Index(l.Setting.Claims, l.Claim))
	}), trials
}

// try runs an answer in a setting, on that setting's share of one prover budget.
func (g grader) try(ctx context.Context, p *assignment.Problem, s *assignment.Setting, a *answer) trial {
	shares := 0
	for _, s := range p.Settings {
		shares += len(s.Cases)
	}
	options := verify.Options{Jobs: g.jobs, Rough: true, Keep: true, Effort: cmp.Or(g.effort, 1) / float64(shares)}
	options.Limits = limits.ForAnswer()
	options.ReadFile = func(from, name string, limit int64) ([]byte, error) {
		if from == a.file && a.readFile != nil {
			return a.readFile(name, limit)
		}
		return g.Data(name)
	}
	plan := verify.Prepare(ctx, s.Spec(a.architecture, a.params), options)
	if g.blankPlans[s] != nil {
		plan.ShareChecks(g.blankPlans[s])
	}
	var outcomes []*verify.Outcome
	var examples result.Examples
	keep := func(o *verify.Outcome) {
		if o != nil {
			examples.Offer(&o.Case)
			outcomes = append(outcomes, o)
		}
	}
	seed := a.seed()
	judge := func(i int) *verify.Outcome { return judgeCase(ctx, p, plan.Cases[i], seed) }
	if len(plan.Cases) == 1 { // a new goroutine would spend much of a small case's time on growing its stack
		keep(judge(0))
	} else {
		parallel.Ordered(ctx, len(plan.Cases), plan.Jobs, judge, keep)
	}
	t := trial{Result: plan.Conclude(ctx, outcomes), setting: s, answer: a}
	if !s.HasTarget() {
		forgetErrors(t.Cases)
	}
	drawn := slices.IndexFunc(t.Cases, func(c result.Case) bool { return c.Subject != nil })
	if drawn < 0 || t.Interrupted || len(t.Cases) != len(s.Cases) {
		return t
	}
	views := t.locateGaps(t.Cases[drawn])
	t.Cases[drawn].Subject = nil
	if g.illustrate != nil && s == p.Settings[0] {
		for i := range views {
			views[i].Messages = nil // the rubric's lines say what is wrong
		}
		r := t.Result
		r.Cases = slices.Concat(t.Cases[:drawn], views, t.Cases[drawn+1:])
		g.illustrate(ctx, &r)
	}
	return t
}

// forgetErrors takes the stand-in for a target, and the error from it, out of the cases of a problem that has none.
func forgetErrors(cases []result.Case) {
	for i := range cases {
		c := &cases[i]
		c.Error, c.Worst, c.Grid, c.MonteCarlo = nil, nil, nil, nil
		if c.Subject != nil {
			c.Subject.Case = new(*c.Subject.Case)
			c.Subject.Case.Target = nil
		}
	}
}

// blankPlans prepares each setting with the function 0, for the students' plans to share its checks of the target.
func blankPlans(ctx context.Context, a *assignment.Assignment) map[*assignment.Setting]*verify.Plan {
	var options verify.Options
	options.ReadFile = func(_, name string, _ int64) ([]byte, error) { return a.Data(name) }
	plans := map[*assignment.Setting]*verify.Plan{}
	for _, p := range a.Problems {
		for _, s := range p.Settings {
			plans[s] = verify.Prepare(ctx, s.Spec(s.Zero(), nil), options)
		}
	}
	return plans
}

// judgeCase builds and judges one case of an answer, with the problem's rules applied before each step.
func judgeCase(ctx context.Context, p *assignment.Problem, c *verify.Case, seed uint64) *verify.Outcome {
	if c.Check.Prove {
		c.Check.Seed = seed
	}
	if c.Epsilon != nil { // its claim comes first, and only rubric lines score
		c.Claims = c.Claims[1:]
	}
	c.Err = parallel.Protect(func() error { return admit(p, c) })
	built := verify.Build(ctx, c)
	if built.Err == nil {
		built.Err = parallel.Protect(func() error { return checkModel(p, c.Case, built.Model()) })
	}
	return verify.Judge(ctx, built)
}

// faults returns the mistakes in the answer's own file that stopped the run.
func (t trial) faults() (faults []spec.Diagnostic) {
	stopped := len(t.Cases) == 0 && !t.Interrupted || slices.ContainsFunc(t.Cases, func(c result.Case) bool { return c.Status == result.Invalid && c.Evidence == "" })
	for _, d := range t.Diagnostics {
		if stopped && !d.Note && d.Cause == nil && t.fileOf(d) == t.answer.file {
			faults = append(faults, fault(t.answer.file, d))
		}
	}
	return faults
}

func (t trial) fileOf(d result.Diagnostic) string {
	if d.File == "" && d.Line > 0 {
		return t.File
	}
	return d.File
}

// fault returns a mistake in the named file, short enough to show.
func fault(file string, d spec.Diagnostic) spec.Diagnostic {
	d.File = clip(file)
	d.Message = clip(d.Message)
	return d
}

// verdict judges the setting's i-th claim. It must hold in every case.
func (t trial) verdict(i int) verdict {
	faults := t.faults()
	if len(faults) > 0 {
		v := lost("The answer is invalid here: " + faults[0].Error())
		v.cause = causeOf(t.answer, faults[0])
		return v
	}
	if t.Interrupted {
		return unchecked(outOfTime)
	} else if len(t.Cases) != len(t.setting.Cases) {
		return unchecked(t.Diagnostics[0].Message)
	}
	var doubt, last verdict
	for k, c := range t.Cases {
		last = t.explain(c, t.setting.Cases[k], i)
		switch {
		case last.outcome == mark.Lost:
			return last
		case last.outcome == mark.Undecided && doubt.outcome == "":
			doubt = last
		}
	}
	if doubt.outcome != "" {
		return doubt
	}
	return last
}

// locateGaps works out, while the model is still at hand, where the answer is off and what slip may be behind that.
// It returns the cases to draw, whose plots ring the points that the feedback names.
func (t *trial) locateGaps(drawn result.Case) (views []result.Case) {
	t.affine = noActivation(drawn)
	t.gaps = map[gap]string{}
	for i := range t.setting.Claims {
		for _, g := range t.gapsOf(i) {
			_, isKnown := t.gaps[g]
			if isKnown {
				continue
			}
			var view result.Case
			t.gaps[g], view = locate(g, drawn)
			views = append(views, view)
		}
	}
	if len(views) == 0 {
		return []result.Case{drawn}
	}
	return views
}

// gapsOf lists the gaps that cost the setting's i-th claim, in the first case that refutes it.
func (t trial) gapsOf(i int) []gap {
	for k, c := range t.Cases {
		if len(c.Claims) > i && c.Claims[i].Status == result.Fail {
			return shortfallOf(c.Claims[i], t.setting.Cases[k]).gaps
		}
	}
	return nil
}
