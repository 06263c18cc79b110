package page

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/internal/grade/mark"
	"approx/verify/result"
)

// classOf returns students with these scores out of 10 on one problem. Each has a plot that names them.
func classOf(outcome mark.Outcome, status mark.Status, scores ...float64) (class mark.Class) {
	for i, score := range scores {
		id, tally := fmt.Sprint("s", i), mark.Tally{Score: mark.Round(score), MaxScore: mark.Round(10)}
		p := mark.Problem{ID: "a", Status: status, Tally: tally, Lines: []mark.Line{{Outcome: outcome}}, Plots: []result.Plot{{Caption: "plot of " + id + "."}}}
		class.Students = append(class.Students, mark.Student{ID: id, Tally: tally, Problems: []mark.Problem{p}})
	}
	return class
}

func TestTheTypicalAnswerLosesAVisibleClaim(t *testing.T) {
	class := classOf(mark.Earned, mark.Graded, 10, 10, 10, 10, 10)
	drawn := func() string {
		return regexp.MustCompile(`plot of \w+`).FindString(string(fixture.Must(Class(class, nil))))
	}
	class.Students[0].Problems[0].Lines[0] = mark.Line{Outcome: mark.Lost, Hidden: true}
	if drawn() != "" {
		t.Error("a flawless answer is typical")
	}
	for i, e := range map[int]float64{1: 0.3, 2: 0.9, 3: 0.1} {
		class.Students[i].Problems[0].Lines[0].Outcome = mark.Lost
		class.Students[i].Problems[0].Measured = &mark.Measured{Error: e}
	}
	if drawn() != "plot of s1" {
		t.Errorf("got the %s, want that of the median error", drawn())
	}
}

func TestFailuresAreRankedAndNoneIsLeftOut(t *testing.T) {
	class := classOf(mark.Lost, mark.Graded, make([]float64, 10)...)
	for i := range class.Students {
		class.Students[i].Problems[0].Causes = []string{fmt.Sprint("cause ", min(i, 7))}
	}
	f := rank(class.Students, causesInAll)
	if f.Commonest[0] != (bar{"cause 7", 3, 0.3}) || len(f.Commonest) != 6 || len(f.Rest) != 2 || f.RestStudents != 2 {
		t.Errorf("%+v", f)
	}
}

func TestEveryAnswerToReviewIsListedAndTheFirstAreDrawn(t *testing.T) {
	page := string(fixture.Must(Class(classOf(mark.Undecided, mark.Review, make([]float64, 100)...), nil)))
	if listed, drawn := strings.Count(page, `<li class="undecided">`), strings.Count(page, "<details"); listed != 100 || drawn != mostDrawn {
		t.Errorf("%d are listed and %d drawn", listed, drawn)
	}
}
