// Package grade marks students' answers against an assignment's rubric.
//
// [Load] reads an assignment and checks its solutions, [Open] finds the students'
// work and [Class] marks it. Packages publish, page and gradebook write the marks out.
//
// Each student's work goes through four steps.
//
//  1. Matching (match.go) deals the files out to the problems. Where several answer one
//     problem, it keeps the latest of those that name it most clearly (upload.go).
//  2. Reading (answer.go) keeps an answer's architecture and params, and ignores the rest.
//  3. Judging (judge.go) puts those into each of the problem's settings, holds what is built
//     to the problem's rules (rules.go), and has package verify prove or refute each line.
//  4. Tallying (tally.go) turns the verdicts into marks. The words come from explain.go, which
//     says what is still needed, gap.go, which says where, and slips.go, which may say why.
//
// Checking an assignment (solutions.go) uses the same steps on its solutions, and on answers that
// take no work (loopholes.go). To mark files in memory, pass [Class] what [submission.InMemory] returns.
//
// A line is lost only for something that the student did. If the prover cannot decide, time
// runs out (clock.go) or the grader cannot read a file, the problem goes to review.
package grade

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/parallel"
	"approx/verify"
	"approx/verify/result"
)

// Options adjust grading. The zero value gives marks that students may see.
type Options struct {
	// Jobs is how many goroutines share the work; 0 means one per processor. It changes no mark.
	Jobs int
	// Reveal describes hidden lines like any other. Until the deadline, such marks are for staff alone.
	Reveal bool
	// TryExports has [Load] find what the exports of built-in kinds would earn, which can take seconds.
	TryExports bool
	// Timeout is how long one answer may take before its open lines go to review; 0 means no limit.
	// Budgets end all ordinary work far sooner. This keeps one student from holding up the class.
	Timeout time.Duration
	// Deadline is when all grading must end; the zero time means never. What is not decided by then goes to review.
	Deadline time.Time
	// Illustrate gives an answer's run on the problem as stated its plots.
	// It never sees a hidden setting or a solution.
	Illustrate func(context.Context, *result.Result)
	// Progress hears how many of the students are done.
	Progress func(done, total int)
}

func (o Options) jobs() int { return cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0)) }

// Open finds the students' work in a folder, a zip or one file.
func Open(a *assignment.Assignment, name string, opts submission.Options) (*submission.Class, error) {
	opts.Problems = a.ProblemIDs()
	opts.Assignment = a.File
	opts.Example = assignment.ExampleName
	opts.Skip = append(a.Inputs(), opts.Skip...)
	return submission.Open(name, opts)
}

// Class marks every student, whatever is wrong with their work. The error is ctx's,
// or says that the files are not laid out by student.
func Class(ctx context.Context, a *assignment.Assignment, work *submission.Class, opts Options) (mark.Class, error) {
	class := mark.Class{Title: a.Title, Strays: work.Strays}
	for _, p := range a.Problems {
		class.MaxScore += p.MaxScore()
	}
	n := len(work.Students)
	g := grader{
		Assignment: a, originals: a.Originals(), reveal: opts.Reveal, illustrate: opts.Illustrate,
		timeout: opts.Timeout, deadline: opts.Deadline, jobs: max(opts.jobs()/max(n, 1), 1),
	}
	if n > 1 {
		g.blankPlans = blankPlans(ctx, a)
	}
	parallel.Ordered(ctx, n, opts.jobs(),
		func(i int) mark.Student { return g.student(ctx, work.Students[i]) },
		func(s mark.Student) {
			class.Students = append(class.Students, s)
			if opts.Progress != nil {
				opts.Progress(len(class.Students), n)
			}
		})
	if ctx.Err() != nil {
		return class, ctx.Err()
	}
	return class, checkLooseFiles(work, class)
}

// grader marks answers to one assignment.
type grader struct {
	*assignment.Assignment
	originals  assignment.Originals
	blankPlans map[*assignment.Setting]*verify.Plan // nil for one student
	reveal     bool
	illustrate func(context.Context, *result.Result)
	timeout    time.Duration
	deadline   time.Time
	jobs       int     // for each run
	effort     float64 // the share of the prover's budget that an answer gets; 0 means all of it
}

// checkLooseFiles stops where files with long names, which are taken for a student each, turn out to be
// single answers. They are then the download of a platform whose prefixes we cannot read.
func checkLooseFiles(work *submission.Class, class mark.Class) error {
	var suspects []string
	for i, s := range work.Students {
		answered, valid := countAnswers(class.Students[i])
		isWhole := answered > 1 || valid == len(class.Students[i].Problems)
		if isWhole {
			return nil
		}
		if s.Loose && submission.HasSeveralFields(s.ID) {
			suspects = append(suspects, s.ID)
		}
	}
	if len(suspects) < 2 || 2*len(suspects) <= len(work.Students) {
		return nil
	}
	return submission.UnknownLayout(fmt.Sprintf("files such as %q would each be a student, and none would answer more than one problem", suspects[0]))
}

func countAnswers(s mark.Student) (answered, valid int) {
	for _, p := range s.Problems {
		if p.File != "" {
			answered++
		}
		if len(p.Faults) == 0 {
			valid++
		}
	}
	return answered, valid
}
