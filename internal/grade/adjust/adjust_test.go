package adjust

import (
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
)

// adjusted applies a file to one student, who has a proof of two unmarked lines, worth 4 and 6.
func adjusted(t *testing.T, text string) (mark.Student, error) {
	const homework = "problems: [{id: proof, rubric: [{manual: true, points: 4}, {manual: true, points: 6}]}]"
	a := fixture.Must(assignment.Parse(t.Context(), "hw.yaml", []byte(homework), nil))
	p := mark.Problem{ID: "proof", AnswerStatus: mark.Graded}
	for _, l := range a.Problems[0].Lines {
		p.Lines = append(p.Lines, mark.Line{Manual: true, Outcome: mark.Undecided, Tally: mark.Tally{MaxScore: l.Points}})
	}
	p.Sum()
	class := mark.Class{Students: []mark.Student{{ID: "s1", Name: "Student One", Problems: []mark.Problem{p}}}}
	rows, err := Parse("marks.csv", []byte(text))
	if err == nil {
		err = Apply(rows, a, &class)
	}
	return class.Students[0], err
}

const header = "student,problem,line,points,comment\n"

func TestRowsSetAndAdd(t *testing.T) {
	for text, want := range map[string]string{
		header + "s1,proof,1,3,":                                     "3 review",
		header + "s1,proof,1,3,\ns1,proof,2,0,":                      "3 graded",
		header + "s1,proof,,8,\ns1,proof,1,1,":                       "8 graded",
		header + "s1,,,-1,\ns1,proof,,8,\ns1,,,-0.5,":                "6.5 graded",
		header + "s1,proof,,2,\ns1,,,-5,":                            "0 graded",
		header + "s1,proof,1,,Only a remark":                         "0 review",
		header + "student one, PROOF, 2.0, 6\n,,,,\n":                "6 review",
		"\ufeffPoints;Marker;Student;Problem\r\n7,5;me;s1;proof\r\n": "7.5 graded",
	} {
		s, err := adjusted(t, text)
		if got := s.Score.String() + " " + string(s.Problems[0].Status); err != nil || got != want {
			t.Errorf("%q: got %s and %v, want %s", text, got, err, want)
		}
	}
}

func TestWrongRowsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		header + "s1,proof,1,5,":                "marks.csv:2:1: this row sets the points to 5, but they run from 0 to 4",
		header + "s1,proof,,-1,":                "leave problem and line empty",
		header + "s1,proof,1,1,\ns1,proof,1,2,": "marks.csv:3:1: line 2 of this file already sets",
		header + "s1,,1,1,":                     "a line but no problem",
		header + "s1,proof,0,1,":                "counted from 1",
		header + "s1,proof,1,NaN,":              "want a number",
		header + "s1,proof,1,1,Good, but short": "between quotes",
		header + ",proof,1,1,":                  "no student",
		"student,problem,lines,points\n":        "did you mean line?",
		"s1,proof,1,1,\n":                       "must name the columns",
	} {
		_, err := adjusted(t, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
