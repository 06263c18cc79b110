package grade

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/parallel"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// Load reads an assignment and checks that its solutions earn full marks. The warnings
// are for staff: they tell how marks could be earned unfairly. The error is ctx's, or spec.Diagnostics.
func Load(ctx context.Context, file string, opts Options) (a *assignment.Assignment, warnings spec.Diagnostics, err error) {
	a, err = assignment.Load(ctx, file)
	if err != nil {
		return nil, nil, err
	}
	// Under a deadline most of the time is the student's. A check that is cut short proves
	// nothing against the assignment, and a mistake that it misses leads only to review.
	const shares = 4
	checkCtx, cancel := context.WithTimeout(ctx, grader{deadline: opts.Deadline}.timeFor(shares))
	defer cancel()
	checks, err := within(checkCtx, func() []check { return checkProblems(checkCtx, a, opts) })
	if checkCtx.Err() != nil {
		return a, nil, ctx.Err()
	}
	var mistakes spec.Diagnostics
	mistakes.Add(err)
	for _, c := range checks {
		mistakes.Add(c.mistakes.Err())
		warnings.Add(c.warnings.Err())
	}
	return a, warnings, cmp.Or(ctx.Err(), mistakes.Err())
}

// Solutions checks an assignment as plain verify does a spec, with a result for each problem.
// It returns nil if first, the first document of data, is not an assignment.
func Solutions(ctx context.Context, first *spec.Spec, data []byte, options verify.Options) []result.Result {
	if !assignment.Is(first.Root) {
		return nil
	}
	file := first.File
	whole := result.Result{File: file, Title: file, Status: result.Pass, Golden: result.GoldenOff}
	a, err := assignment.Parse(ctx, file, data, options.ReadFile)
	if err == nil && len(options.Set) > 0 {
		err = spec.Diagnostic{Message: "--set does not apply to an assignment: change the file"}
	}
	if err != nil {
		verify.Reject(&whole, err)
		return []result.Result{whole}
	}
	var results []result.Result
	for i, c := range checkProblems(ctx, a, Options{Jobs: options.Jobs, TryExports: true}) {
		r, p := whole, a.Problems[i]
		r.Title = p.ID
		r.Line = p.Source.Line()
		r.Index = i
		r.Several = len(a.Problems) > 1
		verify.Reject(&r, c.mistakes.Err())
		if r.Status == result.Pass {
			r.Cases = c.cases
		}
		if p.Solution == nil && !p.IsWritten() && !a.IsHandout {
			r.Report(result.Pass, result.Diagnostic{Message: p.ID + " has no solution, so nothing shows that full marks can be earned"})
		}
		if a.IsHandout && i == 0 {
			r.Report(result.Pass, result.Diagnostic{Message: "this checks the assignment itself; to mark your answers, run: verify grade " + file + " " + filepath.Dir(file)})
		}
		for _, w := range c.warnings {
			r.Report(result.Pass, w)
		}
		results = append(results, r)
	}
	if ctx.Err() != nil {
		whole.Interrupted, whole.Status = true, result.Undecided
		return []result.Result{whole}
	}
	return results
}

// check is what trying a problem out has shown.
type check struct {
	mistakes, warnings spec.Diagnostics
	cases              []result.Case // of the solution, on the problem as stated
}

func checkProblems(ctx context.Context, a *assignment.Assignment, opts Options) (checks []check) {
	g := grader{Assignment: a, reveal: true, jobs: max(opts.jobs()/len(a.Problems), 1)}
	parallel.Ordered(ctx, len(a.Problems), opts.jobs(),
		func(i int) (c check) {
			p := a.Problems[i]
			c.mistakes.Add(parallel.Protect(func() error {
				g.checkSettings(ctx, p, &c)
				if len(c.mistakes) > 0 || p.IsWritten() {
					return nil
				}
				g.checkSolution(ctx, p, &c)
				g.warn(ctx, p, &c)
				if opts.TryExports && !a.IsHandout && len(c.mistakes) == 0 {
					g.warnOfExports(ctx, p, &c)
				}
				return nil
			}))
			return c
		},
		func(c check) { checks = append(checks, c) })
	return checks
}

// checkSettings runs each setting with no claims on the function 0, so that an undefined
// target or a false constant stops the grading and is never put down to a student.
func (g grader) checkSettings(ctx context.Context, p *assignment.Problem, c *check) {
	for _, s := range p.Settings {
		bare, anyKind := *s, *p
		bare.Claims = nil
		anyKind.Allow = assignment.Only(s.Zero().Get("kind").Text)
		for _, d := range g.try(ctx, &anyKind, &bare, &answer{architecture: s.Zero()}).Diagnostics {
			if !d.Note && d.Cause == nil {
				c.mistakes.Add(spec.Diagnostic{File: g.File, Line: d.Line, Column: d.Column, Message: p.ID + ": " + d.Message})
			}
		}
	}
}

func (g grader) checkSolution(ctx context.Context, p *assignment.Problem, c *check) {
	if p.Solution == nil {
		return
	}
	a := &answer{file: g.File, readFile: func(name string, limit int64) ([]byte, error) {
		data, err := g.Data(name)
		if err == nil {
			return data, nil
		}
		return g.SolutionFile(name, limit)
	}}
	a.take(p, p.Solution)
	marks, trials := g.judge(ctx, p, a)
	for _, f := range marks.Faults {
		c.mistakes.Add(p.Source.Field("solution").Key.Errorf("the solution of %s is invalid: %s", p.ID, f))
	}
	if len(marks.Faults) > 0 {
		return
	}
	c.cases = trials[0].Cases
	for i, l := range marks.Lines {
		if l.Manual {
			continue
		}
		if l.Outcome == mark.Undecided {
			c.mistakes.Add(p.Lines[i].Claim.Errorf("the solution of %s must earn full marks, but this line is undecided: raise check.effort, or leave the claim more room", p.ID))
		} else if l.Outcome != mark.Earned {
			c.mistakes.Add(p.Lines[i].Claim.Errorf("the solution of %s must earn full marks, but loses this line. %s", p.ID, l.Detail))
		}
	}
}

// warn looks for points that can be had without approximating anything.
func (g grader) warn(ctx context.Context, p *assignment.Problem, c *check) {
	for _, s := range p.Settings {
		if !s.Cases[0].Check.Prove {
			c.warnings.Add(s.Keys.Get("check").Errorf("with prove: false, error that lies between the samples goes unseen and can earn marks"))
		}
	}
	v := p.Source.Field("expect").Key
	if v != nil {
		c.warnings.Add(v.Errorf("expect is ignored: only rubric lines score"))
	}
	for _, other := range g.Problems {
		number, isCopy := strings.CutPrefix(strings.ToLower(p.ID), strings.ToLower(other.ID)+"-")
		if isCopy && len(number) == 1 && "1" <= number && number <= "7" {
			c.warnings.Add(p.Source.Get("id").Errorf("Canvas renames %s.yaml to %s.yaml when it is uploaded again, and without a problem key it would then answer this problem: choose another id", other.ID, p.ID))
		}
	}
	if !g.IsHandout { // its reader is not to be told of loopholes
		g.warnOfCopies(ctx, p, c)
		g.warnOfOwnModels(ctx, p, c)
	}
}
