package engine

import (
	"context"
	"fmt"
	"slices"

	"approx/internal/grade"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/verify/plot"
	"approx/verify/result"
)

// Marks are those of one problem.
type Marks struct {
	Status   mark.Status `json:"status"` // of the answer, whatever staff have yet to mark
	Score    mark.Points `json:"score"`
	MaxScore mark.Points `json:"maxScore"`
	Withheld mark.Points `json:"withheld"`
	File     string      `json:"file"` // the one that was marked
	Summary  string      `json:"summary"`
	Lines    []Line      `json:"lines,omitempty"`
	Messages []Message   `json:"messages,omitempty"`
	// Sources lists the files that answer each problem, so that the page knows which marks an edit outdates.
	Sources map[string][]string `json:"sources"`
}

// A Line is the mark for one line of a rubric.
type Line struct {
	Title    string       `json:"title"`
	Claim    string       `json:"claim"`
	With     string       `json:"with"`
	Outcome  mark.Outcome `json:"outcome"`
	IsManual bool         `json:"isManual"`
	Score    mark.Points  `json:"score"`
	MaxScore mark.Points  `json:"maxScore"`
	Remarks  []string     `json:"remarks,omitempty"`
}

// mark grades one problem from all that the student would hand in, and then draws the answer.
func (e *Engine) mark(ctx context.Context, r Request, send func(Event)) error {
	a, err := e.assignmentOf(ctx, r)
	if err != nil {
		return err
	}
	p := a.Problem(r.Problem)
	if p == nil {
		return fmt.Errorf("there is no problem %q", r.Problem)
	}
	dealt := deal(a, r.Answers)
	marked, run := markKeepingModels(ctx, dealt, p)
	marks := newMarks(marked, dealt.Unused(), r.Files)
	for _, other := range a.Problems {
		marks.Sources[other.ID] = dealt.Files(other)
	}
	send(Event{Marks: marks})
	if !r.Draws {
		return ctx.Err()
	}
	if marked.AnswerStatus == mark.Missing {
		// An unchanged starter answers nothing. With a comment added it does, and its plots show the target.
		name := answerFile(p.ID)
		_, run = markKeepingModels(ctx, deal(a, Files{name: slices.Concat(r.Files[name], []byte("# drawn\n"))}), p)
	}
	plot.Answer(ctx, &run)
	send(Event{Drawing: &Drawing{Plots: newPlots(run.Plots)}})
	return ctx.Err()
}

// answerFile is the file that the editor holds for a problem.
func answerFile(id string) string { return id + ".yaml" }

func deal(a *assignment.Assignment, answers Files) grade.Dealt {
	return grade.Deal(a, submission.InMemory("you", answers).Students[0])
}

// markKeepingModels also returns the answer's run on the problem as it is stated, which is empty unless the answer is valid.
func markKeepingModels(ctx context.Context, dealt grade.Dealt, p *assignment.Problem) (marked mark.Problem, run result.Result) {
	keep := func(_ context.Context, stated *result.Result) { run = *stated }
	marked = dealt.Mark(ctx, p, grade.Options{Illustrate: keep})
	return marked, run
}

func newMarks(p mark.Problem, unused []mark.Unused, handout Files) *Marks {
	m := &Marks{Status: p.AnswerStatus, Score: p.Score, MaxScore: p.MaxScore, Withheld: p.Withheld, File: p.File, Sources: map[string][]string{}}
	if p.Measured != nil {
		m.Summary = p.Measured.Summary
	}
	for _, l := range p.Lines {
		line := Line{Title: l.Title, Claim: l.Claim, With: l.With, Outcome: l.Outcome, IsManual: l.Manual, Score: l.Score, MaxScore: l.MaxScore}
		if p.Explains(l) && !l.Manual {
			line.Remarks = l.Remarks()
		}
		m.Lines = append(m.Lines, line)
	}
	own := answerFile(p.ID)
	for _, fault := range p.Faults {
		if p.AnswerStatus != mark.Missing { // that one tells how to name a file, which the page does itself
			m.Messages = append(m.Messages, newMessage(fault, own))
		}
	}
	for _, note := range p.Notes {
		m.Messages = append(m.Messages, Message{Text: note, Note: true})
	}
	for _, u := range unused {
		_, isStarter := handout[u.File]
		if u.File == own || !isStarter {
			m.Messages = append(m.Messages, Message{Text: u.String(), Note: true})
		}
	}
	return m
}
