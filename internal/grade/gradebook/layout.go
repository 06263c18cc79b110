package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"approx/internal/grade/submission"
)

// layout says which column holds what. A column that is absent is -1.
type layout struct {
	platform submission.Platform
	id, name int
	aliases  []int // other identifiers, which the folders of a plain class may be named after
	team     int   // Moodle's, where students hand in as groups
	marks    int
	maximum  int // Moodle's; Canvas has a row for it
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
		platform: submission.Moodle,
		team:     header.column("Group"),
		id:       header.column("Identifier"),
		name:     header.column("Full name"),
		aliases:  []int{header.column("ID number"), header.column("Email address")},
		marks:    header.column("Grade"),
		maximum:  header.column("Maximum Grade"),
	}, nil
}

func canvasLayout(header row, title, chosen string) (layout, error) {
	marks, err := canvasColumn(header, title, chosen)
	return layout{
		platform: submission.Canvas,
		id:       header.column("ID"),
		name:     max(header.column("Student"), header.column("LastName")),
		aliases:  []int{header.column("SIS User ID"), header.column("SIS Login ID"), header.column("Integration ID")},
		team:     -1,
		marks:    marks,
		maximum:  -1,
	}, err
}

// canvasColumn finds the column "Title (id)" that was chosen, else the one with the
// assignment's title, else the only one. It adds none: Canvas would make a new assignment of it.
func canvasColumn(header row, title, chosen string) (int, error) {
	pattern := regexp.MustCompile(`^(.*?) ?\((\d+)\)$`)
	totals := regexp.MustCompile(`(Current|Final|Override) (Score|Points|Grade)`) // Canvas reads no marks from these
	want := title
	if chosen != "" {
		want = chosen
	}
	var all, matching []int
	var names []string
	for i, c := range header.cells {
		if totals.MatchString(c.text) {
			continue
		}
		parts := pattern.FindStringSubmatch(c.text)
		if parts != nil {
			all, names = append(all, i), append(names, fmt.Sprintf("%q", c.text))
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
		return 0, errors.New(`no column is an assignment's, such as "Homework 3 (1234)"; create the assignment in Canvas and export the gradebook again`)
	}
	return 0, fmt.Errorf("%d columns are named %q; give --column one of %s", len(matching), want, strings.Join(names, ", "))
}

// studentID returns the platform's number in the row, or "" if the row is no student's.
func (l layout) studentID(r row) string {
	id := r.text(l.id)
	if l.platform == submission.Moodle {
		return id[len(strings.TrimRight(id, "0123456789")):] // "Participant 12"
	}
	return id
}

// maximumIn returns the points possible, if the row states them.
func (l layout) maximumIn(r row) string {
	if strings.EqualFold(r.text(l.name), "Points Possible") {
		return r.text(l.marks)
	}
	return r.text(l.maximum)
}
