package page

import (
	"fmt"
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

func TestTheTypicalAnswerIsTheMedianOfThoseThatLosePoints(t *testing.T) {
	for want, scores := range map[string][]float64{"plot of s3.": {10, 8, 10, 5, 10, 0, 10}, "plot of s1.": {10, 10, 10}} {
		page := string(fixture.Must(Class(classOf(mark.Lost, mark.Graded, scores...), nil)))
		if strings.Count(page, "plot of") != 1 || !strings.Contains(page, want) {
			t.Errorf("scores %v: want only the %s", scores, want)
		}
	}
}

func TestEveryAnswerToReviewIsListedAndTheFirstAreDrawn(t *testing.T) {
	page := string(fixture.Must(Class(classOf(mark.Undecided, mark.Review, make([]float64, 100)...), nil)))
	if listed, drawn := strings.Count(page, `<li class="undecided">`), strings.Count(page, "<details"); listed != 100 || drawn != mostDrawn {
		t.Errorf("%d are listed and %d drawn", listed, drawn)
	}
}
