package page

import (
	"cmp"
	"fmt"
	"slices"

	"approx/internal/grade/mark"
)

const (
	bins        = 10 // of a histogram, besides the one for full marks
	mostDrawn   = 30 // how many of the answers to review have their plots
	mostColumns = 10 // how many problems fit across a printed page
)

type classView struct {
	mark.Class
	Median    mark.Points
	Spread    []bar
	Failures  failures
	Problems  []problemView
	Rows      []rowView
	Tables    []span // of the problems in each table of marks
	Review    int    // students
	Unmarked  []unmarkedView
	Doubts    []answerView
	Invalid   []rowView // the students with an invalid answer
	HasUnused bool
}

type span struct{ From, To int }

// answerView is one student's answer to one problem.
type answerView struct {
	Row     rowView
	Problem mark.Problem
}

type rowView struct {
	mark.Student
	Number int
	Link   string // to the feedback page, or ""
}

type unmarkedView struct {
	mark.Unmarked
	Rows []rowView
}

type problemView struct {
	mark.Problem // the first student's, for what all have in common
	Mean         mark.Points
	Spread       []bar
	Failures     failures
	LinesLost    []bar
	Twins        [][]rowView
	Typical      *answerView // nil if no answer with plots loses a visible claim
}

// A bar counts students. Length is relative to the longest that the bar could be.
type bar struct {
	Label  string
	Count  int
	Length float64
}

// Class returns the page for staff. links holds the address of each student's feedback page, or is nil.
func Class(class mark.Class, links []string) ([]byte, error) {
	view := classView{Class: class, Failures: rank(class.Students, causesInAll), HasUnused: len(class.Strays) > 0}
	var totals []mark.Tally
	for i, s := range class.Students {
		row := rowView{Student: s, Number: i + 1}
		if links != nil {
			row.Link = links[i]
		}
		view.add(row)
		totals = append(totals, s.Tally)
	}
	view.Spread = histogram(totals)
	view.Median = median(totals)
	for _, u := range class.Unmarked() {
		view.Unmarked = append(view.Unmarked, unmarkedView{u, view.rowsAt(u.Students)})
	}
	count := len(class.ProblemIDs())
	for i := range count {
		view.Problems = append(view.Problems, view.summarise(i))
	}
	for from := 0; from < count; from += mostColumns {
		view.Tables = append(view.Tables, span{from, min(from+mostColumns, count)})
	}
	return render("class.html", view)
}

// add lists a student wherever they belong.
func (v *classView) add(row rowView) {
	v.Rows = append(v.Rows, row)
	v.HasUnused = v.HasUnused || len(row.Unused) > 0
	if row.NeedsReview() {
		v.Review++
	}
	if slices.ContainsFunc(row.Problems, func(p mark.Problem) bool { return p.AnswerStatus == mark.Invalid }) {
		v.Invalid = append(v.Invalid, row)
	}
	for _, p := range row.Problems {
		if len(v.Doubts) >= mostDrawn {
			p.Plots = nil
		}
		if slices.ContainsFunc(p.Undecided(), func(l mark.Line) bool { return !l.Manual }) {
			v.Doubts = append(v.Doubts, answerView{row, p})
		}
	}
}

func (v *classView) rowsAt(students []int) (rows []rowView) {
	for _, i := range students {
		rows = append(rows, v.Rows[i])
	}
	return rows
}

func (v *classView) summarise(problem int) problemView {
	var tallies []mark.Tally
	for _, s := range v.Students {
		tallies = append(tallies, s.Problems[problem].Tally)
	}
	view := problemView{
		Problem: v.Students[0].Problems[problem], Mean: mark.Mean(tallies), Spread: histogram(tallies),
		Failures:  rank(v.Students, func(s mark.Student) []string { return causesOf(s.Problems[problem]) }),
		LinesLost: linesLost(v.Students, problem), Typical: typical(v.Rows, problem),
	}
	for _, group := range v.Twins(problem) {
		view.Twins = append(view.Twins, v.rowsAt(group))
	}
	return view
}

// histogram counts scores by tenths of the maximum, with full marks on their own.
func histogram(tallies []mark.Tally) []bar {
	bars := make([]bar, bins+1)
	tallest := 1
	for _, t := range tallies {
		b := &bars[min(bins*t.Score/max(t.MaxScore, 1), bins)] // a bonus can pass the maximum
		b.Count++
		tallest = max(tallest, b.Count)
	}
	for i := range bars {
		bars[i].Label = fmt.Sprint(100 * i / bins)
		bars[i].Length = float64(bars[i].Count) / float64(tallest)
	}
	return bars
}

func median(tallies []mark.Tally) mark.Points {
	sorted := slices.SortedFunc(slices.Values(tallies), func(a, b mark.Tally) int { return cmp.Compare(a.Score, b.Score) })
	return mark.Mean(sorted[(len(sorted)-1)/2 : min(len(sorted)/2+1, len(sorted))])
}
