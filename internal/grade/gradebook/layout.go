package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"approx/internal/grade/submission"
)

// layout says which column holds what. A column that is absent is -1.
type layout struct {
	platform      submission.Platform
	id, name      int
	aliases       []int // other identifiers, which the folders of a plain class may be named after
	team          int   // Moodle's, where students hand in as groups
	marks         int
	comments      int    // Moodle's, if that sort of feedback is on
	maximum       int    // Moodle's; Canvas has a row for it
	changeable    int    // Moodle's, which says "No" for a locked grade
	statedMaximum string // Blackboard's, from the header
}

func (r row) column(title string) int {
	return slices.IndexFunc(r.cells, func(c cell) bool { return strings.EqualFold(c.text, title) })
}

// platformOf returns the platform whose header the row is, or "".
func platformOf(r row) submission.Platform {
	switch {
	case r.column("Identifier") >= 0 && r.column("Grade") >= 0:
		return submission.Moodle
	case r.column("ID") >= 0 && max(r.column("Student"), r.column("LastName")) >= 0:
		return submission.Canvas
	case r.column("Username") >= 0 && r.column("Last Name") >= 0:
		return submission.Blackboard
	}
	return ""
}

func moodleLayout(header row) (layout, error) {
	if header.column("Last modified (grade)") < 0 {
		return layout{}, errors.New(`the column "Last modified (grade)" is missing, and Moodle takes no worksheet without it; download the grading worksheet again`)
	}
	if header.column("Scale") >= 0 {
		return layout{}, errors.New(`the assignment is graded on a scale, so Moodle would ignore points; set its grade type to "Point" and download the grading worksheet again`)
	}
	return layout{
		platform:   submission.Moodle,
		team:       header.column("Group"),
		id:         header.column("Identifier"),
		name:       header.column("Full name"),
		aliases:    []int{header.column("ID number"), header.column("Email address")},
		marks:      header.column("Grade"),
		comments:   header.column("Feedback comments"),
		maximum:    header.column("Maximum Grade"),
		changeable: header.column("Grade can be changed"),
	}, nil
}

func canvasLayout(header row, title, chosen string) (layout, error) {
	marks, err := assignmentColumn(header, regexp.MustCompile(`^(.*?) ?\((\d+)\)$`), "Homework 3 (1234)", title, chosen)
	return layout{
		platform:   submission.Canvas,
		id:         header.column("ID"),
		name:       max(header.column("Student"), header.column("LastName")),
		aliases:    []int{header.column("SIS User ID"), header.column("SIS Login ID"), header.column("Integration ID")},
		team:       -1,
		marks:      marks,
		comments:   -1,
		maximum:    -1,
		changeable: -1,
	}, err
}

func blackboardLayout(header row, title, chosen string) (layout, error) {
	// A total says "up to" before its points, and takes no marks.
	marks, err := assignmentColumn(header, regexp.MustCompile(`^(.*?) ?\[Total Pts: \d[^]]*\] ?\|(\d+)$`), "Homework 3 [Total Pts: 100 Score] |1234", title, chosen)
	_, points, _ := strings.Cut(header.text(marks), "[Total Pts: ")
	points, _, _ = strings.Cut(strings.ReplaceAll(points, "]", " "), " ")
	return layout{
		platform:      submission.Blackboard,
		id:            header.column("Username"),
		name:          header.column("Last Name"),
		aliases:       []int{header.column("Student ID")},
		team:          -1,
		marks:         marks,
		comments:      -1,
		maximum:       -1,
		changeable:    -1,
		statedMaximum: points,
	}, err
}

// assignmentColumn finds the column that was chosen, else the one with the assignment's title, else the only one.
// It adds none: the platform would make a new assignment of it. The pattern takes the title and id from a heading like the example.
func assignmentColumn(header row, pattern *regexp.Regexp, example, title, chosen string) (int, error) {
	totals := regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade)`) // Canvas reads no marks from these
	want := plain(cmp.Or(chosen, title))
	var all, matching []int
	var names []string
	for i, c := range header.cells {
		if totals.MatchString(c.text) {
			continue
		}
		parts := pattern.FindStringSubmatch(c.text)
		if parts != nil {
			all = append(all, i)
			names = append(names, fmt.Sprintf("%q", c.text))
		}
		if strings.EqualFold(c.text, want) || slices.ContainsFunc(parts, func(p string) bool { return strings.EqualFold(p, want) }) {
			matching = append(matching, i)
		}
	}
	switch {
	case len(matching) == 1:
		return matching[0], nil
	case len(all) == 1 && chosen == "":
		return all[0], nil
	case len(all) == 0:
		return 0, fmt.Errorf("no column is an assignment's, such as %q; create the assignment and export the gradebook again", example)
	}
	return 0, fmt.Errorf("%d columns are named %q; give --column one of %s", len(matching), want, strings.Join(names, ", "))
}

// studentID returns the platform's number in the row, or "" if the row is no student's.
func (l layout) studentID(r row) string {
	id := r.text(l.id)
	switch l.platform {
	case submission.Moodle:
		return id[len(strings.TrimRight(id, "0123456789")):] // "Participant 12"
	case submission.Canvas:
		return strings.TrimSuffix(id, ".0")
	}
	return id
}

// maximumIn returns the points possible, if the row states them.
func (l layout) maximumIn(r row) string {
	if strings.EqualFold(r.text(l.name), "Points Possible") {
		return r.text(l.marks)
	}
	return cmp.Or(l.statedMaximum, r.text(l.maximum))
}
