package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"approx/internal/grade/mark"
)

const (
	bins        = 10 // of a histogram, besides the one for full marks
	mostFailure = 6  // how many of the commonest failures are shown
	mostDrawn   = 30 // how many of the answers to review have their plots
)

type classView struct {
	mark.Class
	Median   mark.Points
	Spread   []bar
	Problems []problemView
	Rows     []rowView
	Review   int // students
	Doubts   []answerView
}

// answerView is one student's answer to one problem.
type answerView struct {
	Row     rowView
	Problem mark.Problem
}

type rowView struct {
	mark.Student
	Link string // to the feedback page, or ""
}

type problemView struct {
	mark.Problem // the first student's, for what all have in common
	Mean         mark.Points
	Spread       []bar
	Failures     []bar
	Typical      *answerView // nil if no answer has plots
}

// A bar counts students. Length is relative to the longest that the bar could be.
type bar struct {
	Label  string
	Count  int
	Length float64
}

// Class returns the page for staff. links holds the address of each student's feedback page, or is nil.
func Class(class mark.Class, links []string) ([]byte, error) {
	view := classView{Class: class}
	var totals []mark.Tally
	for i, s := range class.Students {
		view.Rows = append(view.Rows, rowView{Student: s})
		if links != nil {
			view.Rows[i].Link = links[i]
		}
		if s.NeedsReview() {
			view.Review++
		}
		for _, p := range s.Problems {
			if len(view.Doubts) >= mostDrawn {
				p.Plots = nil
			}
			if p.Status == mark.Review {
				view.Doubts = append(view.Doubts, answerView{view.Rows[i], p})
			}
		}
		totals = append(totals, s.Tally)
	}
	view.Spread, view.Median = histogram(totals), median(totals)
	for i := range class.ProblemIDs() {
		view.Problems = append(view.Problems, summarise(class, i))
		view.Problems[i].Typical = typical(view.Rows, i)
	}
	return render("class.html", view)
}

func summarise(class mark.Class, problem int) problemView {
	var tallies []mark.Tally
	failures := map[string]int{}
	for _, s := range class.Students {
		p := s.Problems[problem]
		tallies = append(tallies, p.Tally)
		for failure := range failuresOf(p) {
			failures[failure]++
		}
	}
	view := problemView{Problem: class.Students[0].Problems[problem], Mean: mark.Mean(tallies), Spread: histogram(tallies)}
	commonest := slices.SortedFunc(maps.Keys(failures), func(a, b string) int { return cmp.Or(failures[b]-failures[a], cmp.Compare(a, b)) })
	for _, failure := range commonest[:min(len(commonest), mostFailure)] {
		view.Failures = append(view.Failures, bar{failure, failures[failure], float64(failures[failure]) / float64(len(tallies))})
	}
	return view
}

// typical returns the median of the answers that lose points, or else of all, among those with plots.
func typical(rows []rowView, problem int) *answerView {
	var answers []answerView
	for _, row := range rows {
		p := row.Problems[problem]
		if p.Plots != nil {
			answers = append(answers, answerView{row, p})
		}
	}
	if answers == nil {
		return nil
	}
	slices.SortStableFunc(answers, func(a, b answerView) int { return cmp.Compare(a.Problem.Score, b.Problem.Score) })
	full := slices.IndexFunc(answers, func(a answerView) bool { return a.Problem.Score == a.Problem.MaxScore })
	if full > 0 {
		answers = answers[:full]
	}
	return &answers[len(answers)/2]
}

func failuresOf(p mark.Problem) map[string]bool {
	switch p.Status {
	case mark.Missing:
		return map[string]bool{"No answer": true}
	case mark.Invalid:
		return map[string]bool{"Invalid: " + p.Faults[0].Message: true}
	}
	failures := map[string]bool{}
	for _, l := range p.Lines {
		if l.Outcome == mark.Lost {
			failures["Lost: "+l.Label()] = true
		}
	}
	return failures
}

// histogram counts scores by tenths of the maximum, with full marks on their own.
func histogram(tallies []mark.Tally) []bar {
	bars := make([]bar, bins+1)
	tallest := 1
	for _, t := range tallies {
		b := &bars[bins*t.Score/max(t.MaxScore, 1)]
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
