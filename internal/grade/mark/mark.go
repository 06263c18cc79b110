// Package mark holds the results of grading as plain data.
//
// A [Class] has students, a [Student] has problems, and a [Problem] has one [Line] for each line of
// its rubric. Each level has a [Tally], the exact sum of those below it, counted in hundredths.
//
// Unless staff ask to reveal them, a hidden line is in these types only as its points, its
// outcome and its hint, so no format can show a student more than that. [Class.Concealed] takes
// revealed marks back to that.
package mark

import (
	"fmt"
	"slices"
	"strings"

	"approx/spec"
	"approx/verify/result"
)

// Class is the marks of everyone who handed in work.
type Class struct {
	Title    string    `json:"title"`
	MaxScore Points    `json:"max_score"`
	Students []Student `json:"students"`
	// Strays are the files that belong to no student.
	Strays []string `json:"unmatched_files,omitempty"`
}

// Student is one student's marks.
type Student struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	Platform string `json:"platform,omitempty"`
	Late     bool   `json:"late,omitempty"`
	// Anonymous means that the ID was made up for the download, and is in no gradebook.
	Anonymous bool `json:"-"`
	// FeedbackPrefix starts the name of a file that the platform's bulk upload gives to this student. It may be "".
	FeedbackPrefix string `json:"-"`
	Tally
	Problems []Problem `json:"problems"`
	// Adjustments are what staff have added to the total, which is then more or less than the problems' sum.
	Adjustments []Adjustment `json:"adjustments,omitempty"`
	Unused      []Unused     `json:"unused_files,omitempty"`
}

// Adjustment is a change to a student's total, such as a late penalty.
type Adjustment struct {
	Points  Points `json:"points"`
	Comment string `json:"comment,omitempty"`
}

// String returns the change with its sign, and the comment.
func (a Adjustment) String() string {
	switch {
	case a.Points == 0:
		return "From staff: " + a.Comment
	case a.Comment == "":
		return fmt.Sprintf("Staff have changed the total by %+g.", a.Points.Float())
	}
	return fmt.Sprintf("Staff have changed the total by %+g: %s", a.Points.Float(), a.Comment)
}

// Tally is a score out of a maximum.
type Tally struct {
	Score    Points `json:"score"`
	MaxScore Points `json:"max_score"`
	// Withheld is what the lines left out of a handout are worth. It is no part of MaxScore.
	Withheld Points `json:"withheld,omitempty"`
}

// Add counts other into t.
func (t *Tally) Add(other Tally) {
	t.Score += other.Score
	t.MaxScore += other.MaxScore
	t.Withheld += other.Withheld
}

// Fraction returns the share of the maximum that was earned, or 0 if there is none to earn.
func (t Tally) Fraction() float64 { return float64(t.Score) / float64(max(t.MaxScore, 1)) }

// Unused is a student's file that answers nothing.
type Unused struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Status is how far a problem could be graded.
type Status string

// The statuses of a problem.
const (
	Graded  Status = "graded"
	Missing Status = "missing"
	Invalid Status = "invalid"
	Review  Status = "review" // a line is undecided or manual, and staff must settle it
)

// Problem is the marks for one answer.
type Problem struct {
	ID        string `json:"id"`
	Title     string `json:"title,omitempty"`
	Statement string `json:"statement,omitempty"`
	Status    Status `json:"status"`
	// AnswerStatus is the status once no line awaits staff: Graded, Missing or Invalid.
	AnswerStatus Status `json:"-"`
	Tally
	// Adjusted means that staff have set the score, whatever the lines earn.
	Adjusted bool   `json:"adjusted,omitempty"`
	Comment  string `json:"comment,omitempty"` // from staff
	File     string `json:"file,omitempty"`
	// Faults say why the answer is missing or invalid.
	Faults []spec.Diagnostic `json:"-"`
	// Causes name what went wrong, in words that are the same for all who made the slip.
	Causes []string `json:"-"`
	// Fingerprint is the same for the same architecture. It is "" unless the answer lost a claim.
	Fingerprint string `json:"-"`
	// Notes mention what was ignored. They cost nothing.
	Notes []string `json:"-"`
	Lines []Line   `json:"lines"`
	// Measured describes the answer on the problem as it is stated.
	Measured *Measured `json:"measured,omitempty"`
	// Plots show the answer on the problem as it is stated, if they were asked for.
	Plots []result.Plot `json:"-"`
}

// Outcome is what became of a rubric line.
type Outcome string

// The outcomes of a line. Only Earned scores, unless staff give a lost line part of its points.
const (
	Earned    Outcome = "earned"
	Lost      Outcome = "lost"
	Undecided Outcome = "undecided"
)

// Line is the mark for one rubric line.
type Line struct {
	Title    string  `json:"title"`
	Claim    string  `json:"claim,omitempty"` // where the title is not the claim itself
	With     string  `json:"with,omitempty"`  // the keys that the line replaces
	Hidden   bool    `json:"hidden,omitempty"`
	Manual   bool    `json:"manual,omitempty"`   // a person marks it
	Adjusted bool    `json:"adjusted,omitempty"` // staff have set its score
	Outcome  Outcome `json:"outcome"`
	Tally
	// Detail says what was measured and, for a line not earned, what to fix.
	Detail string `json:"detail,omitempty"`
	// Hint is the instructor's, and is there only if the line is lost.
	Hint    string `json:"hint,omitempty"`
	Comment string `json:"comment,omitempty"` // from staff
}

// Measured is an answer's size and error. Under a sweep each is the largest of any case.
type Measured struct {
	Size     int     `json:"size,omitempty"`
	SizeUnit string  `json:"size_unit,omitempty"` // "nodes" or "degree"; empty if neither applies
	Norm     string  `json:"norm,omitempty"`      // empty if the problem has no target, and so no error
	Error    float64 `json:"error"`
	// Loose means that the true error may be over a tenth more than Error, the best estimate.
	Loose bool `json:"loose,omitempty"`
	// Summary says all this in a sentence, with the evidence and where the error is worst.
	Summary string `json:"-"`
}

// NeedsReview reports whether any of the student's lines is undecided.
func (s Student) NeedsReview() bool {
	return slices.ContainsFunc(s.Problems, func(p Problem) bool { return p.Status == Review })
}

// Messages lists all that a student should read about the problem: faults, lines not earned, notes.
func (p Problem) Messages() []string {
	messages := []string{}
	for _, f := range p.Faults {
		messages = append(messages, f.Error())
	}
	for _, l := range p.Lines {
		if p.Explains(l) {
			messages = append(messages, l.Label()+": "+strings.Join(l.Remarks(), " "))
		}
	}
	messages = append(messages, p.Decisions()...)
	return append(messages, p.Notes...)
}

// Explains reports whether a line has something to tell the student. A missing or invalid answer has one reason for all.
func (p Problem) Explains(l Line) bool {
	return l.Comment != "" || l.Outcome != Earned && (l.Manual || len(p.Faults) == 0)
}

// Decisions lists what staff have decided about the whole problem.
func (p Problem) Decisions() (decisions []string) {
	if p.Adjusted {
		decisions = append(decisions, fmt.Sprintf("Staff have set this problem's points to %s.", p.Score))
	}
	if p.Comment != "" {
		decisions = append(decisions, "From staff: "+p.Comment)
	}
	return decisions
}

// Verdict words the outcome for people, who would not call a manual line undecided, or half its points lost.
func (l Line) Verdict() string {
	switch {
	case l.Manual && l.Outcome == Undecided:
		return "manual"
	case l.Outcome == Lost && l.Score > 0:
		return "partly"
	}
	return string(l.Outcome)
}

// Remarks lists the line's detail, hint and comment, as far as it has them.
func (l Line) Remarks() (remarks []string) {
	if l.Detail != "" {
		remarks = append(remarks, l.Detail)
	}
	if l.Hint != "" {
		remarks = append(remarks, "Hint: "+l.Hint)
	}
	if l.Comment != "" {
		remarks = append(remarks, "From staff: "+l.Comment)
	}
	return remarks
}

// Label returns the line's title with the keys that it replaces.
func (l Line) Label() string {
	if l.With == "" {
		return l.Title
	}
	return l.Title + " (with " + l.With + ")"
}

// Undecided lists the lines that staff must settle.
func (p Problem) Undecided() []Line {
	if p.Adjusted {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Lines), func(l Line) bool { return l.Outcome != Undecided })
}

// Label returns the student's ID, with their name if it is known.
func (s Student) Label() string {
	if s.Name == s.ID {
		return s.ID
	}
	return strings.TrimSpace(s.ID + " " + s.Name)
}

// String returns the file's name and why it is not used.
func (u Unused) String() string { return u.File + " is not graded: " + u.Reason }

// ProblemIDs lists the problems, in the assignment's order.
func (c Class) ProblemIDs() []string {
	var ids []string
	if len(c.Students) > 0 {
		for _, p := range c.Students[0].Problems {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Mean returns the mean of the students' scores.
func (c Class) Mean() Points {
	var tallies []Tally
	for _, s := range c.Students {
		tallies = append(tallies, s.Tally)
	}
	return Mean(tallies)
}

// Mean returns the mean score, or 0 if there are none.
func Mean(tallies []Tally) Points {
	var sum Tally
	for _, t := range tallies {
		sum.Add(t)
	}
	return Round(sum.Score.Float() / float64(max(len(tallies), 1)))
}
