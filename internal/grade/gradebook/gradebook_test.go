package gradebook

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/internal/fixture"
	"approx/internal/grade/mark"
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
	fixture.NoError(t, err)
	filled, notes, err := book.Fill(mark.Class{MaxScore: mark.Round(15), Students: students})
	fixture.NoError(t, err)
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
			for i, want := range []string{"99: not in the gradebook", "Homework 3 (8)", "needs review", "no submission", "excused", "replaces the earlier mark 3.00"} {
				if len(notes) != 6 || !strings.Contains(notes[i], want) {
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

// Moodle names a group's folder after the group and its number, which here is also a participant's.
func TestMoodleGroupsShareTheirMark(t *testing.T) {
	const sheet = "Identifier,Group,Grade,Last modified (grade)\nParticipant 1,Team_A: red,%s,-\nParticipant 2,Team_A: red,%[1]s,-\nParticipant 3,Team B,%s,-\n"
	team := student("3", 9, mark.Graded)
	team.Name, team.Platform = "Team A red", "Moodle"
	if got, _ := fill(t, fmt.Sprintf(sheet, "", ""), team); got != fmt.Sprintf(sheet, "9", "") {
		t.Errorf("got %s", got)
	}
}

func fromMoodle(name string) mark.Student {
	const id = "3"
	s := student(id, 9, mark.Graded)
	s.Name, s.Platform = name, "Moodle"
	return s
}

func TestMoodleGroupsByTheirCleanedNames(t *testing.T) {
	const sheet = "Identifier,Full name,Group,Grade,Last modified (grade)\nParticipant 1,S One,%s,%s,-\nParticipant 3,S Three,RD,,-\n"
	for group, folder := range map[string]string{
		"R&D": "Ramp;D", "R&amp;D": "Ramp;D", "Why?": "Why_", "A* (b)": "A_ (b)", "Default group": "Default group", "R D": "R D",
		"x < y": "x lt; y", "<b>Bold</b>": "Bold", "L'équipe 1/2": "Le\u0301quipe 12", "C++": "C++", "一班：甲": "一班：甲",
	} {
		if got, _ := fill(t, fmt.Sprintf(sheet, group, ""), fromMoodle(folder)); got != fmt.Sprintf(sheet, group, "9") {
			t.Errorf("the folder %q gives\n%s", folder, got)
		}
	}
}

func TestMoodleParticipantsByNumberAndName(t *testing.T) {
	const sheet = "Identifier,Full name,Group,Grade,Last modified (grade)\nParticipant 3,Zoé O'Three,A,%s,-\n"
	for _, folder := range []string{"Zoe\u0301 OThree", "OThree, Zoé", "A-Zoé OThree", "Participant"} {
		if got, _ := fill(t, fmt.Sprintf(sheet, ""), fromMoodle(folder)); got != fmt.Sprintf(sheet, "9") {
			t.Errorf("the folder %q gives\n%s", folder, got)
		}
	}
}

func TestLeavesACellThatIsInDoubtAndSaysWhy(t *testing.T) {
	const (
		moodleHead = "Identifier,Grade,Last modified (grade),"
		canvasHead = "Student,ID,SIS User ID,A (1)\n"
	)
	anonymous := student("12345", 9, mark.Graded)
	anonymous.Platform, anonymous.Anonymous = "Canvas", true
	for _, test := range []struct {
		sheet   string
		student mark.Student
		note    string
	}{
		{moodleHead + "Full name,Group\nParticipant 3,,-,S Three,B\n", fromMoodle("Team A"), "no group has this name"},
		{moodleHead + "Full name\nParticipant 3,,-,S Three\n", fromMoodle("Team A"), "no group has this name"},
		{moodleHead + "Group\nParticipant 3,,-,B\n", fromMoodle("Team A"), "no group has this name"},
		{moodleHead + "Group\nParticipant 1,,-,A?\nParticipant 2,,-,A*\n", fromMoodle("A_"), "this one name"},
		{moodleHead + "Grade can be changed\nParticipant 3,,-,No\n", fromMoodle("S Three"), "locked"},
		{canvasHead + "S,11,,N/A\n", student("11", 9, mark.Graded), "Canvas would drop the mark, 9"},
		{canvasHead + "S,11,12,\nT,12,13,\n", student("12", 9, mark.Graded), "fits both"},
		{canvasHead + "S,12345,,\n", anonymous, "anonymous"},
	} {
		got, notes := fill(t, test.sheet, test.student)
		if got != test.sheet || !strings.Contains(strings.Join(notes, "\n"), test.note) {
			t.Errorf("got %s with the notes %q; want no mark, and %q", got, notes, test.note)
		}
	}
}

func TestReadsIDsAsOtherProgramsSaveThem(t *testing.T) {
	const sheet = "Student,ID,A (1)\nPoints Possible,,NaN\nS,%s,%s\n"
	for id, wantNotes := range map[string]int{"11": 1, "１１": 1, "11.0": 2} {
		got, notes := fill(t, fmt.Sprintf(sheet, id, ""), student("11", 9, mark.Graded))
		if got != fmt.Sprintf(sheet, id, "9") || len(notes) != wantNotes {
			t.Errorf("got %s with the notes %q", got, notes)
		}
	}
}

func TestBlackboard(t *testing.T) {
	const sheet = `"Last Name","Username","Total [Total Pts: up to 20 Score] |1","HW [Total Pts: 20 Score] |2"` + "\n\"One\",\"s_one\",\"\",%s\n"
	s := student("s_one", 9, mark.Graded)
	s.Platform = "Blackboard"
	got, notes := fill(t, fmt.Sprintf(sheet, `"Needs Grading"`), s)
	if got != fmt.Sprintf(sheet, "9") || !strings.Contains(notes[0], "out of 20") {
		t.Errorf("got %s with the notes %q", got, notes)
	}
}

// FuzzFill checks that any file is refused, or else changes only in one student's mark.
func FuzzFill(f *testing.F) {
	f.Add(canvas)
	f.Add("\ufeffIdentifier;Grade;Last modified (grade)\r\n\"Participant 11\";\"1,5\";-\r\n")
	f.Add("ID\tStudent\tA (1)\r11\tS\t\r")
	f.Fuzz(func(t *testing.T, text string) {
		before, err := Parse([]byte(text), "Homework 3", "")
		if err != nil {
			return
		}
		filled, notes, err := before.Fill(mark.Class{Students: []mark.Student{student("11", 7.5, mark.Graded)}})
		fixture.NoError(t, err)
		after, err := Parse(filled, "Homework 3", "")
		fixture.NoError(t, err)
		if len(after.rows) != len(before.rows) {
			t.Fatalf("%d rows became %d", len(before.rows), len(after.rows))
		}
		for i, r := range before.rows {
			for column := range max(len(r.cells), len(after.rows[i].cells)) {
				want := r.text(column)
				if column == before.marks && before.studentID(r) == "11" && !strings.EqualFold(want, "EX") {
					want = "7.5"
				}
				alias := column == before.marks && slices.ContainsFunc(before.aliases, func(c int) bool { return r.text(c) == "11" })
				withheld := column == before.marks && after.rows[i].text(column) == r.text(column) &&
					slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "7.5") })
				if got := after.rows[i].text(column); got != want && !alias && !withheld {
					t.Fatalf("line %d, column %d holds %q, want %q", r.line, column+1, got, want)
				}
			}
		}
	})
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
		"a,b\n1,2\n":                                     "found no header",
		"\xff\xfeS\x00t\x00":                             "UTF-16",
		"Student,ID,Section\n":                           "create the assignment",
		"Student,ID,Section,A (1),B (2)\n":               `--column one of "A (1)", "B (2)"`,
		"Student,ID,Section,A (1)\nOne, S,11,A,3\n":      "line 2 has 5 cells",
		"Student,ID,Section,A (1)\n\"One,11,A,\n":        "line 2",
		"Identifier,Grade\nParticipant 1,\n":             "Last modified (grade)",
		"Identifier,Grade,Scale,Last modified (grade)\n": "on a scale",
		"Student,ID,Section,Override Score (2027)\n":     "create the assignment",
		"Student,ID,Section,A (1)\nS One,11,Monday\n":    "line 2 has 3 cells",
	} {
		if _, err := Parse([]byte(text), "Homework 3", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestRefusesMarksThatCouldLandOnAnotherStudent(t *testing.T) {
	book, err := Parse([]byte(canvas), "Homework 3", "")
	fixture.NoError(t, err)
	for _, students := range [][]mark.Student{{{ID: "11", Platform: "Moodle"}}, {{ID: "11"}, {ID: "s1"}}} {
		if _, _, err := book.Fill(mark.Class{Students: students}); err == nil {
			t.Errorf("%v was accepted", students)
		}
	}
}
