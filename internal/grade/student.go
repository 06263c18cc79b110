package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/parallel"
	"approx/spec"
	"approx/verify/result"
)

const outOfTime = "it ran out of time"

func (g grader) student(ctx context.Context, s *submission.Student) mark.Student {
	marks := mark.Student{ID: s.ID, Name: s.Name, Platform: string(s.Platform), Late: s.Late, Anonymous: s.Anonymous, FeedbackPrefix: s.Prefix}
	err := parallel.Protect(func() error {
		m := match(g.Assignment, g.originals, s.Work())
		marks.Unused = m.unused
		marks.Problems = g.problems(ctx, m)
		return nil
	})
	for _, p := range g.Problems[len(marks.Problems):] { // only a fault of verify's leaves any
		marks.Problems = append(marks.Problems, g.forReview(p, err.Error()))
	}
	marks.Sum()
	return marks
}

// forReview returns the marks for an answer that could not be checked, through no fault of the student's.
func (g grader) forReview(p *assignment.Problem, cause string) mark.Problem {
	return g.tally(p, mark.Problem{Status: mark.Graded}, all(unchecked(cause)))
}

// problems marks each of a student's problems. Under a deadline the answers share the time evenly,
// and those that need more than their share then get a second try with what the others have left.
func (g grader) problems(ctx context.Context, m *matcher) []mark.Problem {
	marks := make([]mark.Problem, len(g.Problems))
	var waiting []int
	for i, p := range g.Problems {
		if len(m.uploads[p]) > 0 {
			waiting = append(waiting, i)
		} else {
			marks[i] = g.missing(p)
		}
	}
	tried := make([]time.Duration, len(g.Problems)) // how long each was given
	for round := range 2 {
		var late []int
		for k, i := range waiting {
			allowed := g.timeFor(len(waiting) - k)
			if round > 0 && allowed <= tried[i] {
				continue
			}
			tried[i] = allowed
			answerCtx, cancel := context.WithTimeout(ctx, allowed)
			marks[i] = g.problem(answerCtx, g.Problems[i], m)
			if answerCtx.Err() != nil && slices.ContainsFunc(marks[i].Lines, awaitsProver) {
				late = append(late, i)
			}
			cancel()
		}
		waiting = late
	}
	for i, p := range g.Problems {
		err := m.whyInaccessible(p)
		if err != nil && slices.ContainsFunc(marks[i].Lines, isMissed) {
			marks[i] = g.forReview(p, err.Error())
		}
	}
	return marks
}

// isMissed reports whether a line has a claim that the answer has not met.
func isMissed(l mark.Line) bool { return !l.Manual && l.Outcome != mark.Earned }

func (g grader) missing(p *assignment.Problem) mark.Problem {
	if !slices.ContainsFunc(p.Lines, func(l assignment.Line) bool { return !l.IsManual() }) && len(p.Lines) > 0 {
		return g.tally(p, mark.Problem{Status: mark.Graded}, nil)
	}
	fault := spec.Diagnostic{Message: "no file answers this problem: write your answer in " + p.ID + ".yaml, or put `problem: " + p.ID + "` in its file"}
	return g.tally(p, mark.Problem{Status: mark.Missing, Faults: []spec.Diagnostic{fault}, Causes: []string{"No answer"}}, all(lost("There is no answer.")))
}

// problem marks one answer, and then draws it in the time that is left, so that plots change no mark.
func (g grader) problem(ctx context.Context, p *assignment.Problem, m *matcher) mark.Problem {
	uploads := m.uploads[p]
	illustrate := g.illustrate
	var stated result.Result // the run on the problem as it is stated
	if illustrate != nil {
		g.illustrate = func(_ context.Context, r *result.Result) {
			stated = *r
			stated.Title = p.ID
		}
	}
	var inaccessible atomic.Pointer[string]
	marks, err := within(ctx, func() mark.Problem {
		a := readAnswer(p, uploads)
		a.readFile = func(name string, limit int64) ([]byte, error) {
			f, err := m.find(uploads[0], name)
			if err != nil {
				return nil, err
			}
			data, err := f.Read(limit)
			if isAccessError(err) {
				inaccessible.Store(new(fmt.Sprintf("%s: %v", f.Path, err)))
			}
			return data, err
		}
		marks, _ := g.judge(ctx, p, a)
		isLost := func(l mark.Line) bool { return l.Outcome == mark.Lost && l.MaxScore > 0 }
		if uploads[0].standing != asStarter && slices.ContainsFunc(marks.Lines, isLost) {
			marks.Fingerprint = a.hash
		}
		return marks
	})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return g.forReview(p, outOfTime)
	case err != nil:
		return g.forReview(p, err.Error())
	case inaccessible.Load() != nil:
		return g.forReview(p, *inaccessible.Load())
	}
	if uploads[0].standing == byModel {
		withoutSpec(&marks)
	}
	if illustrate == nil || len(marks.Faults) > 0 || stated.Interrupted {
		return marks
	}
	marks.Plots, err = within(ctx, func() []result.Plot {
		illustrate(ctx, &stated)
		return stated.Plots
	})
	if err != nil || ctx.Err() != nil {
		marks.Plots = []result.Plot{{Caption: "No plots: drawing them ran out of time."}}
	}
	return marks
}
