package grade

import (
	"context"
	"fmt"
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
}

// judge marks an answer. It also returns the trials, which are none if the answer cannot be read.
func (g grader) judge(ctx context.Context, p *assignment.Problem, a *answer) (mark.Problem, []trial) {
	marks := mark.Problem{Status: mark.Graded, File: clip(a.file), Notes: a.notes}
	for _, d := range spec.AsDiagnostics(a.mistakes.Err()) {
		if d.Cause != nil { // the machine's fault, not the answer's
			return g.forReview(p, d.Message), nil
		}
		marks.Faults = append(marks.Faults, fault(d.File, d))
	}
	var trials []trial
	if len(marks.Faults) == 0 {
		trials = []trial{g.try(ctx, p, p.Settings[0], a)}
		marks.Faults = trials[0].faults()
	}
	if len(marks.Faults) > 0 {
		marks.Status = mark.Invalid
		marks.Faults = marks.Faults[:min(len(marks.Faults), maxFaults)]
		return g.tally(p, marks, all(lost("The answer is invalid: "+marks.Faults[0].Error()))), trials
	}
	if !trials[0].Interrupted {
		marks.Measured = measured(trials[0].Cases)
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
	options := verify.Options{Jobs: g.jobs, Rough: true, Effort: 1 / float64(shares)}
	options.Keep = g.illustrate != nil && s == p.Settings[0]
	options.Limits = limits.ForAnswer()
	options.ReadFile = func(from, name string, limit int64) ([]byte, error) {
		if from == a.file && a.readFile != nil {
			return a.readFile(name, limit)
		}
		return g.Data(name)
	}
	plan := verify.Prepare(ctx, s.Spec(a.architecture, a.params), options)
	var outcomes []*verify.Outcome
	var examples result.Examples
	parallel.Ordered(ctx, len(plan.Cases), plan.Jobs,
		func(i int) *verify.Outcome { return judgeCase(ctx, p, plan.Cases[i]) },
		func(o *verify.Outcome) {
			if o != nil {
				examples.Offer(&o.Case)
				outcomes = append(outcomes, o)
			}
		})
	r := plan.Conclude(ctx, outcomes)
	if options.Keep {
		g.illustrate(ctx, &r)
	}
	return trial{r, s, a}
}

// judgeCase builds and judges one case of an answer, with the problem's rules applied before each step.
func judgeCase(ctx context.Context, p *assignment.Problem, c *verify.Case) *verify.Outcome {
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
	stopped := len(t.Cases) == 0 && !t.Interrupted || slices.ContainsFunc(t.Cases, func(c result.Case) bool { return c.Status == result.Invalid && c.Error == nil })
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

// A verdict is what became of one claim, and why.
type verdict struct {
	outcome mark.Outcome
	detail  string
}

func lost(detail string) verdict { return verdict{mark.Lost, detail} }

// unchecked is the verdict where verify or the assignment, not the answer, is at fault.
func unchecked(cause string) verdict {
	return verdict{mark.Undecided, "This could not be checked (" + clip(cause) + "). Staff will review it."}
}

func all(v verdict) func(assignment.Line) verdict { return func(assignment.Line) verdict { return v } }

// verdict judges the setting's i-th claim. It must hold in every case.
func (t trial) verdict(i int) verdict {
	faults := t.faults()
	if len(faults) > 0 {
		return lost("The answer is invalid here: " + faults[0].Error())
	}
	if t.Interrupted {
		return unchecked(outOfTime)
	} else if len(t.Cases) != len(t.setting.Cases) {
		return unchecked(t.Diagnostics[0].Message)
	}
	var doubt, last verdict
	for k, c := range t.Cases {
		last = explain(c, t.setting.Cases[k], i)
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

// tally fills in a problem's lines and score. It is the one place where a rubric line
// becomes a mark, and a hidden one leaves it with its points and outcome alone.
func (g grader) tally(p *assignment.Problem, marks mark.Problem, verdictOn func(assignment.Line) verdict) mark.Problem {
	marks.ID, marks.Title, marks.Withheld, marks.Lines = p.ID, p.Title, p.Withheld, []mark.Line{}
	hidden := 0
	for _, l := range p.Lines {
		v := verdictOn(l)
		line := mark.Line{Hidden: l.Setting.Hidden, Outcome: v.outcome, Tally: mark.Tally{MaxScore: l.Points}}
		if line.Hidden && !g.reveal {
			hidden++
			line.Title, line.Detail = fmt.Sprintf("Hidden check %d", hidden), hiddenDetail(v.outcome)
		} else {
			line.Title, line.With, line.Detail = assignment.Inline(l.Claim), clip(assignment.Inline(l.Setting.Changes)), v.detail
			if l.Title != "" {
				line.Title, line.Claim = l.Title, line.Title
			}
		}
		switch v.outcome {
		case mark.Earned:
			line.Score = l.Points
		case mark.Undecided:
			marks.Status = mark.Review
		}
		marks.Lines = append(marks.Lines, line)
		marks.Add(line.Tally)
	}
	return marks
}

func hiddenDetail(outcome mark.Outcome) string {
	switch outcome {
	case mark.Earned:
		return "The answer passes this check."
	case mark.Undecided:
		return "This check is undecided. Staff will review it."
	}
	return "The answer does not pass this check, whose details are not shown."
}
