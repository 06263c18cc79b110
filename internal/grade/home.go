package grade

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/limits"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// AssignmentOf returns the path of the assignment that a file answers, if it lies in the same
// folder and the file is no spec in its own right. first is the file's first document.
func AssignmentOf(ctx context.Context, first *spec.Spec) (path string, ok bool) {
	const mostFiles = 200
	// A student may have copied the problem into a starter. As a spec it would then pass, for want of claims.
	isStarter := first.Problem != nil && first.Epsilon == nil && len(first.Expect) == 0
	if statesProblem(first) && !isStarter || assignment.Is(first.Root) {
		return "", false
	}
	folder := filepath.Dir(first.File)
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed has none to offer
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !(submission.File{Path: e.Name()}).IsYAML() })
	onlyProblem := ""
	for _, entry := range entries[:min(len(entries), mostFiles)] {
		data, err := resolve.ReadFile(first.File, entry.Name(), limits.ForSpec().SpecBytes)
		if err != nil || !bytes.Contains(data, []byte("problems")) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		a, err := assignment.Parse(ctx, path, data, nil)
		if err != nil || statesProblem(first) && !a.IsHandout {
			continue
		}
		byName, _ := namedAfter(a, filepath.Base(first.File))
		if byName != nil || first.Problem.IsScalar() && a.Problem(strings.TrimSpace(first.Problem.Text)) != nil {
			return path, true
		}
		if first.Root.Get("architecture") != nil && (a.IsHandout || len(a.Problems) == 1) {
			onlyProblem = cmp.Or(onlyProblem, path)
		}
	}
	return onlyProblem, onlyProblem != ""
}

func statesProblem(s *spec.Spec) bool {
	return s.Root.Get("domain") != nil || s.Root.Get("target") != nil || s.Root.Get("data") != nil
}

// File marks the answers in one file, and leaves out the problems that it does not answer.
func File(ctx context.Context, assignmentPath, file string, opts Options) (mark.Class, error) {
	a, err := assignment.Load(ctx, assignmentPath)
	if err != nil {
		return mark.Class{}, err
	}
	work, err := Open(a, file, submission.Options{})
	if err != nil {
		return mark.Class{}, err
	}
	defer func() { _ = work.Close() }() // it was only read
	class, err := Class(ctx, a, work, opts)
	if err != nil {
		return class, err
	}
	s := &class.Students[0]
	s.Problems = slices.DeleteFunc(s.Problems, func(p mark.Problem) bool { return p.File == "" && !slices.ContainsFunc(p.Lines, awaitsProver) })
	s.Sum()
	switch {
	case len(s.Problems) > 0:
		return class, nil
	case len(s.Unused) > 0 && s.Unused[0].Reason == unchanged:
		return class, spec.Diagnostic{File: file, Message: "this is still the starter: write your answer in it, then run this again"}
	case len(s.Unused) > 0:
		return class, spec.Diagnostic{File: file, Message: s.Unused[0].Reason}
	}
	return class, spec.Diagnostic{File: file, Message: "it answers no problem of " + assignmentPath}
}

func awaitsProver(l mark.Line) bool { return l.Outcome == mark.Undecided && !l.Manual }

// Check stands in for plain verify on an assignment, and on an answer beside one. For other files it returns nil.
func Check(ctx context.Context, first *spec.Spec, data []byte, options verify.Options) []result.Result {
	if assignment.Is(first.Root) {
		return Solutions(ctx, first, data, options)
	}
	path, ok := AssignmentOf(ctx, first)
	whole := result.Result{File: first.File, Title: first.Title, Status: result.Pass, Golden: result.GoldenOff}
	if !ok && first.Problem != nil && !statesProblem(first) {
		verify.Reject(&whole, first.Problem.Errorf("this answers a problem, but no assignment with it lies in the same folder: run verify grade ASSIGNMENT %s", first.File))
		return []result.Result{whole}
	} else if !ok {
		return nil
	}
	cases := map[string][]result.Case{}
	keepCases := func(_ context.Context, r *result.Result) {
		for _, c := range r.Cases {
			c.Subject = nil
			cases[r.Title] = append(cases[r.Title], c)
		}
	}
	class, err := File(ctx, path, first.File, Options{Jobs: options.Jobs, Illustrate: keepCases})
	if len(options.Set) > 0 {
		err = spec.Diagnostic{Message: "--set does not apply to an answer, as the assignment sets its problem: change the file"}
	}
	if ctx.Err() != nil {
		whole.Interrupted, whole.Status = true, result.Undecided
		return []result.Result{whole}
	}
	if err != nil {
		verify.Reject(&whole, err)
		return []result.Result{whole}
	}
	var results []result.Result
	problems := class.Students[0].Problems
	for i, p := range problems {
		r := whole
		r.Title = p.ID
		r.Index = i
		r.Several = len(problems) > 1
		r.Cases = cases[p.ID]
		reportMarks(&r, p, filepath.Base(path))
		results = append(results, r)
	}
	return results
}

// reportMarks makes a result pass if the answer earns every line that has a claim, and says why it loses the others.
func reportMarks(r *result.Result, p mark.Problem, assignmentName string) {
	for _, f := range p.Faults {
		f.File = filepath.Join(filepath.Dir(r.File), cmp.Or(f.File, filepath.Base(r.File)))
		verify.Reject(r, f)
	}
	if len(p.Faults) > 0 {
		return
	}
	later := p.Withheld
	for _, l := range p.Lines {
		status := result.Fail
		switch {
		case l.Manual:
			later += l.MaxScore
			continue
		case l.Outcome == mark.Earned:
			continue
		case l.Outcome == mark.Undecided:
			status = result.Undecided
		}
		message := fmt.Sprintf("%s, 0/%s: %s\n%s", l.Outcome, l.MaxScore, l.Label(), strings.Join(l.Remarks(), "\n"))
		r.Report(status, result.Diagnostic{Message: message})
	}
	for _, note := range p.Notes {
		r.Report(result.Pass, result.Diagnostic{Message: note})
	}
	summary := fmt.Sprintf("%s of %s earns %s of %s points", p.ID, assignmentName, p.Score, p.MaxScore+p.Withheld-later)
	if later > 0 {
		summary += fmt.Sprintf(", and %s more will be marked after you hand in", later)
	}
	r.Report(result.Pass, result.Diagnostic{Message: summary})
}
