package adjust

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/spec"
)

// Apply changes the marks as the rows say. If there is an error, which is spec.Diagnostics, the marks are not to be used.
func Apply(rows []Row, a *assignment.Assignment, class *mark.Class) error {
	d := decider{assignment: a, byID: map[string]*mark.Student{}, byAlias: map[string][]*mark.Student{}, setBy: map[place]int{}}
	for i := range class.Students {
		s := &class.Students[i]
		d.byID[s.ID] = s
		for _, alias := range slices.Compact([]string{folded(s.ID), folded(s.Name)}) {
			d.byAlias[alias] = append(d.byAlias[alias], s)
		}
	}
	delete(d.byAlias, "")
	var mistakes spec.Diagnostics
	for _, r := range rows {
		mistakes.Add(d.apply(r))
	}
	return mistakes.Err()
}

func folded(name string) string { return strings.ToLower(norm.NFKC.String(name)) }

type decider struct {
	assignment *assignment.Assignment
	byID       map[string]*mark.Student
	byAlias    map[string][]*mark.Student // by ID or name, in any letter case
	setBy      map[place]int              // the line of the file that has set the points
}

// A place is a student's problem, or one of its lines.
type place struct {
	problem *mark.Problem
	line    int
}

func (d decider) student(r Row) (*mark.Student, error) {
	if d.byID[r.student] != nil {
		return d.byID[r.student], nil
	}
	found := d.byAlias[folded(r.student)]
	switch len(found) {
	case 0:
		return nil, r.errorf("no student %q has handed in work: use an id that `verify grade --format csv` lists", spec.Clip(r.student))
	case 1:
		return found[0], nil
	}
	return nil, r.errorf("%q could be %s or %s: use the id", r.student, found[0].ID, found[1].ID)
}

func (d decider) apply(r Row) error {
	s, err := d.student(r)
	if err != nil {
		return err
	}
	defer s.Sum()
	if r.problem == "" {
		addToTotal(r, s)
		return nil
	}
	stated := d.assignment.Problem(r.problem)
	if stated == nil {
		return r.errorf("there is no problem %q; %s", spec.Clip(r.problem), spec.Suggest(r.problem, d.assignment.ProblemIDs()))
	}
	p := &s.Problems[slices.Index(d.assignment.Problems, stated)]
	defer p.Sum()
	if r.line > len(p.Lines) {
		return r.errorf("%s has no line %d: its rubric has %s", p.ID, r.line, spec.Plural(len(p.Lines), "line"))
	}
	err = d.checkPoints(r, p)
	switch {
	case err != nil:
		return err
	case r.line == 0:
		setProblem(r, p)
	default:
		setLine(r, &p.Lines[r.line-1], stated.Lines[r.line-1].Hint)
	}
	return nil
}

// checkPoints refuses points that the line or problem cannot have, or that an earlier row has set.
func (d decider) checkPoints(r Row, p *mark.Problem) error {
	if r.points == nil {
		return nil
	}
	worth := p.MaxScore
	if r.line > 0 {
		worth = p.Lines[r.line-1].MaxScore
	}
	if *r.points < 0 || *r.points > worth {
		return r.errorf("this row sets the points to %s, but they run from 0 to %s; to add a bonus or a penalty to the total, leave problem and line empty", *r.points, worth)
	}
	at := place{p, r.line}
	if d.setBy[at] > 0 {
		return r.errorf("line %d of this file already sets these points: keep one of the two rows", d.setBy[at])
	}
	d.setBy[at] = r.lineInFile
	return nil
}

func addToTotal(r Row, s *mark.Student) {
	change := mark.Adjustment{Comment: r.comment}
	if r.points != nil {
		change.Points = *r.points
	}
	if change != (mark.Adjustment{}) {
		s.Adjustments = append(s.Adjustments, change)
	}
}

func setProblem(r Row, p *mark.Problem) {
	p.Comment = strings.TrimSpace(p.Comment + "\n" + r.comment)
	if r.points == nil {
		return
	}
	p.Score = *r.points
	p.Adjusted = true
	for i, l := range p.Lines {
		if l.Outcome == mark.Undecided {
			p.Lines[i].Detail = "Staff have marked the problem as a whole."
		}
	}
}

func setLine(r Row, l *mark.Line, hint string) {
	l.Comment = strings.TrimSpace(l.Comment + "\n" + r.comment)
	if r.points == nil {
		return
	}
	l.Score = *r.points
	l.Adjusted = true
	if l.Outcome == mark.Lost && l.Score < l.MaxScore {
		l.Detail += " Marked by staff." // what the answer lacks still holds
	} else {
		l.Detail = "Marked by staff."
	}
	l.Outcome = mark.Lost
	l.Hint = hint
	if l.Score == l.MaxScore {
		l.Outcome = mark.Earned
		l.Hint = ""
	}
}
