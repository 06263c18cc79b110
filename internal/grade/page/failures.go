package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"approx/internal/grade/mark"
)

// mostFailures is how many of the commonest failures are shown before the rest is folded away.
const mostFailures = 6

// failures ranks what went wrong by how many students it cost points.
type failures struct {
	Commonest, Rest []bar
	RestStudents    int // who have one of the Rest
}

// rank counts the students who have each failure. of lists a student's.
func rank(students []mark.Student, of func(mark.Student) []string) (f failures) {
	who := map[string][]int{}
	for i, s := range students {
		for _, failure := range slices.Compact(slices.Sorted(slices.Values(of(s)))) {
			who[failure] = append(who[failure], i)
		}
	}
	order := func(a, b string) int { return cmp.Or(len(who[b])-len(who[a]), cmp.Compare(a, b)) }
	rest := map[int]bool{}
	for place, failure := range slices.SortedFunc(maps.Keys(who), order) {
		b := bar{failure, len(who[failure]), float64(len(who[failure])) / float64(len(students))}
		if place < mostFailures {
			f.Commonest = append(f.Commonest, b)
			continue
		}
		f.Rest = append(f.Rest, b)
		for _, i := range who[failure] {
			rest[i] = true
		}
	}
	f.RestStudents = len(rest)
	return f
}

// causesOf lists why an answer lost points.
func causesOf(p mark.Problem) []string {
	if p.AnswerStatus == mark.Invalid && len(p.Causes) > 0 {
		return []string{"Invalid: " + p.Causes[0]}
	}
	return p.Causes
}

// causesInAll lists why a student lost points in any problem.
func causesInAll(s mark.Student) (causes []string) {
	for _, p := range s.Problems {
		causes = append(causes, causesOf(p)...)
	}
	return causes
}

// linesLost returns a bar for each line of a problem's rubric that some valid answer loses, in the rubric's order.
func linesLost(students []mark.Student, problem int) (bars []bar) {
	for i, l := range students[0].Problems[problem].Lines {
		count := 0
		for _, s := range students {
			p := s.Problems[problem]
			if p.Lines[i].Outcome == mark.Lost && (len(p.Faults) == 0 || l.Manual) {
				count++
			}
		}
		if count > 0 {
			bars = append(bars, bar{fmt.Sprintf("%d. %s", i+1, l.Label()), count, float64(count) / float64(len(students))})
		}
	}
	return bars
}

// typical returns an answer with plots that loses the lines that are most often lost together, or nil.
// Only visible claims count, since the plots of an answer that loses no other would show no flaw.
func typical(rows []rowView, problem int) *answerView {
	alike := map[string][]answerView{}
	for _, row := range rows {
		p := row.Problems[problem]
		var lost []int
		for i, l := range p.Lines {
			if isShownLost(l) {
				lost = append(lost, i)
			}
		}
		if p.Plots != nil && lost != nil {
			alike[fmt.Sprint(lost)] = append(alike[fmt.Sprint(lost)], answerView{row, p})
		}
	}
	var commonest []answerView
	for _, lines := range slices.Sorted(maps.Keys(alike)) {
		if len(alike[lines]) > len(commonest) {
			commonest = alike[lines]
		}
	}
	if commonest == nil {
		return nil
	}
	slices.SortStableFunc(commonest, func(a, b answerView) int { return cmp.Compare(a.error(), b.error()) })
	return &commonest[len(commonest)/2]
}

func isShownLost(l mark.Line) bool {
	return l.Outcome == mark.Lost && !l.Hidden && !l.Manual && !l.Adjusted
}

func (a answerView) error() float64 {
	if a.Problem.Measured == nil {
		return 0
	}
	return a.Problem.Measured.Error
}

// Lost lists the visible claims that the answer loses.
func (a answerView) Lost() []mark.Line {
	return slices.DeleteFunc(slices.Clone(a.Problem.Lines), func(l mark.Line) bool { return !isShownLost(l) })
}
