package grade

import (
	"context"
	"slices"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
)

// Dealt is one student's files, dealt out to the problems, for marking one problem at a time as it is edited.
type Dealt struct{ matcher *matcher }

// Deal finds which of a student's files answer which problem, as [Class] does.
func Deal(a *assignment.Assignment, s *submission.Student) Dealt {
	return Dealt{match(a, a.Originals(), s.Work())}
}

// Files returns the paths of the files that answer a problem.
func (d Dealt) Files(p *assignment.Problem) (paths []string) {
	for _, u := range d.matcher.uploads[p] {
		paths = append(paths, u.file.Path)
	}
	return paths
}

// Unused lists the student's own files that answer nothing.
func (d Dealt) Unused() []mark.Unused {
	return slices.DeleteFunc(slices.Clone(d.matcher.unused), func(u mark.Unused) bool { return u.Reason == unchanged })
}

// Mark returns the marks that [Class] gives for one problem.
func (d Dealt) Mark(ctx context.Context, p *assignment.Problem, opts Options) mark.Problem {
	only := *d.matcher.Assignment
	only.Problems = []*assignment.Problem{p}
	g := grader{Assignment: &only, reveal: opts.Reveal, illustrate: opts.Illustrate, timeout: opts.Timeout, deadline: opts.Deadline, jobs: opts.jobs()}
	return g.problems(ctx, d.matcher)[0]
}
