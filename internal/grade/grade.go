// Package grade marks students' answers against an assignment's rubric.
//
// [Load] reads an assignment and checks its solutions, [Open] finds the students'
// work and [Class] marks it. Packages publish, page and gradebook write the marks out.
package grade

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/parallel"
	"approx/verify/result"
)

// Options adjust grading. The zero value gives marks that students may see.
type Options struct {
	// Jobs is how many goroutines share the work; 0 means one per processor. It changes no mark.
	Jobs int
	// Reveal describes hidden lines like any other. Such marks are for staff alone.
	Reveal bool
	// Timeout is how long one answer may take before its open lines go to review; 0 means no limit.
	// Budgets end all ordinary work far sooner. This keeps one student from holding up the class.
	Timeout time.Duration
	// Illustrate gives an answer's run on the problem as stated its plots.
	// It never sees a hidden setting or a solution.
	Illustrate func(context.Context, *result.Result)
	// Progress hears how many of the students are done.
	Progress func(done, total int)
}

func (o Options) jobs() int { return cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0)) }

// Open finds the students' work in a folder, a zip or one file.
func Open(a *assignment.Assignment, name string, opts submission.Options) (*submission.Class, error) {
	opts.IsProblem = func(file string) bool { return namedAfter(a, file) != nil }
	opts.Skip = append(a.Inputs(), opts.Skip...)
	return submission.Open(name, opts)
}

// Class marks every student, whatever is wrong with their work. The error is ctx's.
func Class(ctx context.Context, a *assignment.Assignment, work *submission.Class, opts Options) (mark.Class, error) {
	class := mark.Class{Title: a.Title, Strays: work.Strays}
	for _, p := range a.Problems {
		class.MaxScore += p.MaxScore()
	}
	n := len(work.Students)
	g := grader{Assignment: a, reveal: opts.Reveal, timeout: opts.Timeout, illustrate: opts.Illustrate, jobs: max(opts.jobs()/max(n, 1), 1)}
	parallel.Ordered(ctx, n, opts.jobs(),
		func(i int) mark.Student { return g.student(ctx, work.Students[i]) },
		func(s mark.Student) {
			class.Students = append(class.Students, s)
			if opts.Progress != nil {
				opts.Progress(len(class.Students), n)
			}
		})
	return class, ctx.Err()
}

// grader marks answers to one assignment.
type grader struct {
	*assignment.Assignment
	reveal     bool
	illustrate func(context.Context, *result.Result)
	timeout    time.Duration
	jobs       int // for each run
}

func (g grader) student(ctx context.Context, s *submission.Student) mark.Student {
	marks := mark.Student{ID: s.ID, Name: s.Name, Platform: string(s.Platform), Late: s.Late}
	err := parallel.Protect(func() error {
		var uploads map[*assignment.Problem][]upload
		work := s.Work()
		uploads, marks.Unused = match(g.Assignment, work)
		for _, p := range g.Problems {
			marks.Problems = append(marks.Problems, g.problem(ctx, p, uploads[p], work))
		}
		return nil
	})
	for _, p := range g.Problems[len(marks.Problems):] { // only a fault of verify's leaves any
		marks.Problems = append(marks.Problems, g.tally(p, mark.Problem{Status: mark.Review}, all(unchecked(err.Error()))))
	}
	for _, p := range marks.Problems {
		marks.Add(p.Tally)
	}
	return marks
}

func (g grader) problem(ctx context.Context, p *assignment.Problem, uploads []upload, work submission.Work) mark.Problem {
	if len(uploads) == 0 {
		fault := mark.Fault{Message: "no file answers this problem: name one " + p.ID + ".yaml, or put `problem: " + p.ID + "` in it"}
		return g.tally(p, mark.Problem{Status: mark.Missing, Faults: []mark.Fault{fault}}, all(lost("There is no answer.")))
	}
	a := readAnswer(p, uploads)
	a.readFile = func(name string, limit int64) ([]byte, error) {
		f, err := work.Find(uploads[0].file.Path, name)
		if err != nil {
			return nil, err
		}
		return f.Read(limit)
	}
	if g.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, g.timeout)
		defer cancel()
	}
	marks, _ := g.judge(ctx, p, a)
	return marks
}
