package mark

import (
	"fmt"
	"slices"
)

// Sum sets the problem's tally and status from its lines. A score that staff have set stays.
func (p *Problem) Sum() {
	sum := Tally{Withheld: p.Withheld}
	for _, l := range p.Lines {
		sum.Add(l.Tally)
	}
	if p.Adjusted {
		sum.Score = p.Score
	}
	p.Tally = sum
	p.Status = p.AnswerStatus
	if len(p.Undecided()) > 0 {
		p.Status = Review
	}
}

// Sum sets the student's tally from the problems and adjustments. No penalty takes it below 0.
func (s *Student) Sum() {
	s.Tally = Tally{}
	for _, p := range s.Problems {
		s.Add(p.Tally)
	}
	for _, a := range s.Adjustments {
		s.Score += a.Points
	}
	s.Score = max(s.Score, 0)
}

// Conceal leaves each hidden line with only its points, its outcome, and what staff wrote for the student.
func (p *Problem) Conceal() {
	count := 0
	for i, l := range p.Lines {
		if !l.Hidden {
			continue
		}
		count++
		p.Lines[i] = Line{
			Title: fmt.Sprintf("Hidden check %d", count), Detail: hiddenDetail(l), Hint: l.Hint, Comment: l.Comment,
			Hidden: true, Manual: l.Manual, Adjusted: l.Adjusted, Outcome: l.Outcome, Tally: l.Tally,
		}
	}
}

func hiddenDetail(l Line) string {
	switch {
	case l.Adjusted:
		return "Marked by staff."
	case l.Manual: // the detail says only who marks the line
		return l.Detail
	case l.Outcome == Earned:
		return "The answer passes this check."
	case l.Outcome == Undecided:
		return "This check is undecided. Staff will review it."
	}
	return "The answer does not pass this check, whose details are not shown."
}

// Concealed returns a copy of the marks that students may see.
func (c Class) Concealed() Class { return c.edited((*Problem).Conceal) }

// WithoutManual returns a copy of the marks without the lines that a person marks.
func (c Class) WithoutManual() Class {
	c = c.edited(func(p *Problem) {
		p.Lines = slices.DeleteFunc(p.Lines, func(l Line) bool { return l.Manual })
		p.Sum()
	})
	for i := range c.Students {
		c.Students[i].Sum()
		c.MaxScore = c.Students[i].MaxScore
	}
	return c
}

// edited returns a copy of the marks in which edit has changed each problem.
func (c Class) edited(edit func(*Problem)) Class {
	c.Students = slices.Clone(c.Students)
	for i := range c.Students {
		problems := slices.Clone(c.Students[i].Problems)
		for j := range problems {
			problems[j].Lines = slices.Clone(problems[j].Lines)
			edit(&problems[j])
		}
		c.Students[i].Problems = problems
	}
	return c
}

// Twins lists the groups of students, by index, who handed in the same architecture for a problem and lost points with it.
func (c Class) Twins(problem int) (groups [][]int) {
	places := map[string]int{}
	for i, s := range c.Students {
		fingerprint := s.Problems[problem].Fingerprint
		if fingerprint == "" {
			continue
		}
		_, seen := places[fingerprint]
		if !seen {
			places[fingerprint] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[fingerprint]] = append(groups[places[fingerprint]], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}

// SameAs lists, for each student, the IDs of the others who are among their [Class.Twins] in any problem.
func (c Class) SameAs() [][]string {
	others := make([][]int, len(c.Students))
	for problem := range c.ProblemIDs() {
		for _, group := range c.Twins(problem) {
			for _, i := range group {
				others[i] = append(others[i], group...)
			}
		}
	}
	ids := make([][]string, len(c.Students))
	for i := range others {
		slices.Sort(others[i])
		for _, other := range slices.Compact(others[i]) {
			if other != i {
				ids[i] = append(ids[i], c.Students[other].ID)
			}
		}
	}
	return ids
}

// An Unmarked is a manual line that still awaits staff.
type Unmarked struct {
	Problem  string
	Number   int // in the rubric, from 1
	Line     Line
	Students []int // by index
}

// Unmarked lists the manual lines that staff have yet to mark for some student.
func (c Class) Unmarked() (all []Unmarked) {
	for problem, id := range c.ProblemIDs() {
		for line, l := range c.Students[0].Problems[problem].Lines {
			l.Score = 0 // the first student's may be marked
			u := Unmarked{Problem: id, Number: line + 1, Line: l}
			for i, s := range c.Students {
				p := s.Problems[problem]
				if l.Manual && !p.Adjusted && p.Lines[line].Outcome == Undecided {
					u.Students = append(u.Students, i)
				}
			}
			if len(u.Students) > 0 {
				all = append(all, u)
			}
		}
	}
	return all
}
