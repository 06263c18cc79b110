package grade

import (
	"cmp"
	"slices"
	"strings"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
)

// A verdict is what became of one claim, and why.
type verdict struct {
	outcome mark.Outcome
	detail  string
	cause   string // of a lost line, in words that fit everyone who loses it so
	// sayOnce holds sentences that follow the detail, unless an earlier line has had them.
	sayOnce []string
}

func lost(detail string) verdict { return verdict{outcome: mark.Lost, detail: detail} }

func undecided(detail string) verdict { return verdict{outcome: mark.Undecided, detail: detail} }

// unchecked is the verdict where verify or the assignment, not the answer, is at fault.
func unchecked(cause string) verdict {
	return undecided("This could not be checked (" + clip(cause) + "). Staff will review it.")
}

func all(v verdict) func(assignment.Line) verdict { return func(assignment.Line) verdict { return v } }

// tally fills in a problem's lines and score, and takes its Status for the answer's. It is the one
// place where a rubric line becomes a mark, and a hidden one leaves it concealed.
func (g grader) tally(p *assignment.Problem, marks mark.Problem, verdictOn func(assignment.Line) verdict) mark.Problem {
	marks.ID = p.ID
	marks.Title = p.Title
	marks.Statement = p.Statement
	marks.Withheld = p.Withheld
	marks.AnswerStatus = marks.Status
	marks.Lines = make([]mark.Line, len(p.Lines))
	type remark struct {
		hidden bool // what only a hidden line has said, a student has not read
		text   string
	}
	var said []remark
	for i, l := range p.Lines {
		if l.IsManual() {
			marks.Lines[i] = manualLine(l)
			continue
		}
		v := verdictOn(l)
		for _, text := range v.sayOnce {
			if text != "" && !slices.Contains(said, remark{l.Hidden, text}) {
				said = append(said, remark{l.Hidden, text})
				v.detail = strings.TrimSpace(v.detail + " " + text)
			}
		}
		if v.cause != "" && !l.Hidden && !slices.Contains(marks.Causes, v.cause) {
			marks.Causes = append(marks.Causes, v.cause)
		}
		marks.Lines[i] = claimedLine(l, v)
	}
	if !g.reveal {
		marks.Conceal()
	}
	marks.Sum()
	return marks
}

func manualLine(l assignment.Line) mark.Line {
	return mark.Line{
		Title: cmp.Or(l.Title, "Marked by staff"), Detail: "Staff will mark this line.",
		Hidden: l.Hidden, Manual: true, Outcome: mark.Undecided, Tally: mark.Tally{MaxScore: l.Points},
	}
}

func claimedLine(l assignment.Line, v verdict) mark.Line {
	line := mark.Line{
		Title: assignment.Inline(l.Claim), With: clip(assignment.Inline(l.Setting.Changes)), Detail: v.detail,
		Hidden: l.Hidden, Outcome: v.outcome, Tally: mark.Tally{MaxScore: l.Points},
	}
	if l.Title != "" {
		line.Claim = line.Title
		line.Title = l.Title
	}
	switch v.outcome {
	case mark.Earned:
		line.Score = l.Points
	case mark.Lost:
		line.Hint = l.Hint
	}
	return line
}
