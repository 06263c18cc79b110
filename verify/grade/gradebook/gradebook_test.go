package gradebook

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/verify/grade/mark"
)

const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 3 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.00,(read only)
"One, S",11,0011,s1,"A
B",4.00,$1,80
"Two, S",12,0012,s2,A,,,
"Three, S",13,0013,s3,A,,,
"Four, S",14,0014,s4,A,,EX,
"Five, S",15,0015,s5,A,,$5,
`

func student(id string, score float64, status mark.Status) mark.Student {
	return mark.Student{ID: id, Tally: mark.Tally{Score: mark.Round(score)}, Problems: []mark.Problem{{Status: status}}}
}

func fill(t *testing.T, text string, students ...mark.Student) (string, []string) {
	t.Helper()
	book, err := Parse([]byte(text), "homework 3", "")
	if err != nil {
		t.Fatal(err)
	}
	filled, notes, err := book.Fill(mark.Class{MaxScore: mark.Round(15), Students: students})
	if err != nil {
		t.Fatal(err)
	}
	return string(filled), notes
}

func TestCanvasChangesOnlyTheMarks(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"clean":         func(s string) string { return s },
		"BOM and CRLF":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"semicolons":    func(s string) string { return strings.ReplaceAll(s, ",", ";") },
		"a title":       func(s string) string { return "Marks\n\n" + s },
		"no last break": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"Latin-1":       func(s string) string { return strings.ReplaceAll(s, "Quiz", "Pr\xfcfung") },
	} {
		t.Run(name, func(t *testing.T) {
			got, notes := fill(t, saved(strings.NewReplacer("$1", "", "$5", `"3.00"`).Replace(canvas)),
				student("11", 7.5, mark.Graded), student("12", 4, mark.Review), student("14", 1, mark.Graded),
				student("S5", 0, mark.Invalid), student("99", 15, mark.Graded))
			if diff := cmp.Diff(saved(strings.NewReplacer("$1", "7.5", "$5", "0").Replace(canvas)), got); diff != "" {
				t.Error(diff)
			}
			for i, want := range []string{"99: not in the gradebook", "needs review", "no submission", "excused", "replaces the earlier mark 3.00"} {
				if len(notes) != 5 || !strings.Contains(notes[i], want) {
					t.Fatalf("notes are %q; want %q at %d", notes, want, i)
				}
			}
		})
	}
}

func TestMoodle(t *testing.T) {
	const head = "\ufeffIdentifier,\"Full name\",\"Maximum Grade\",\"Last modified (grade)\",Grade\r\n"
	got, notes := fill(t, head+"\"Participant 7\",\"S One\",100.00,-,\r\n\"Participant 77\",\"S Two\",100.00,-,", student("77", 12.25, mark.Graded))
	if want := head + "\"Participant 7\",\"S One\",100.00,-,\r\n\"Participant 77\",\"S Two\",100.00,-,12.25"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !strings.Contains(notes[0], "out of 100 and the assignment is out of 15") {
		t.Errorf("the different maximum goes unmentioned: %q", notes)
	}
}

func TestChoosesTheColumn(t *testing.T) {
	for _, column := range []string{"Quiz", "7", "quiz (7)"} {
		if book, err := Parse([]byte(canvas), "Homework 3", column); err != nil || book.marks != 5 {
			t.Errorf("column %q: %v", column, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2\n":                                  "found no header",
		"\xff\xfeS\x00t\x00":                          "UTF-16",
		"Student,ID,Section\n":                        "create the assignment",
		"Student,ID,Section,A (1),B (2)\n":            `--column one of "A (1)", "B (2)"`,
		"Student,ID,Section,A (1)\nOne, S,11,A,3\n":   "line 2 has 5 cells",
		"Student,ID,Section,A (1)\n\"One,11,A,\n":     "line 2",
		"Identifier,Grade\nParticipant 1,\n":          "Last modified (grade)",
		"Student,ID,Section,A (1)\nS One,11,Monday\n": "line 2 has 3 cells",
	} {
		if _, err := Parse([]byte(text), "Homework 3", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestRefusesMarksThatCouldLandOnAnotherStudent(t *testing.T) {
	book, err := Parse([]byte(canvas), "Homework 3", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, students := range [][]mark.Student{{{ID: "11", Platform: "Moodle"}}, {{ID: "11"}, {ID: "s1"}}} {
		if _, _, err := book.Fill(mark.Class{Students: students}); err == nil {
			t.Errorf("%v was accepted", students)
		}
	}
}
