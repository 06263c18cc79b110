// Package publish writes marks as text, JSON and CSV, and as the results that
// Gradescope and PrairieLearn read.
//
// Each [Format] turns a finished [mark.Class] into bytes, and decides no mark. Names and messages
// come from students, so each format escapes them for whatever will show it.
package publish

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"time"

	"approx/internal/grade/mark"
	"approx/internal/report"
	"approx/verify/result"
)

// Format is one way to write marks.
type Format struct {
	Name string
	// OneStudent says that the format holds one student's marks, and is shown to them.
	OneStudent bool
	// TimeLimit is how long grading may take if the platform is to get a result under its default limit; 0 for any time.
	TimeLimit time.Duration
	Write     func(io.Writer, mark.Class) error
}

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{
		{"text", false, 0, writeText},
		{"json", false, 0, writeJSON},
		{"csv", false, 0, writeCSV},
		{"gradescope", true, 8 * time.Minute, writeGradescope},      // of 10 minutes
		{"prairielearn", true, 20 * time.Second, writePrairieLearn}, // of 30 seconds
	}
}

func encode(w io.Writer, document any) error {
	data, err := report.MarshalSafely(document)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, append(data, '\n'), "", "  ")
	if err != nil {
		return err
	}
	_, err = indented.WriteTo(w)
	return err
}

func writeJSON(w io.Writer, class mark.Class) error {
	type problem struct {
		mark.Problem
		Messages []string `json:"messages"`
	}
	type student struct {
		mark.Student
		Problems []problem `json:"problems"`
		SameAs   []string  `json:"same_as,omitempty"`
	}
	students := make([]student, len(class.Students))
	sameAs := class.SameAs()
	for i, s := range class.Students {
		students[i].Student = s
		students[i].SameAs = sameAs[i]
		for _, p := range s.Problems {
			students[i].Problems = append(students[i].Problems, problem{p, p.Messages()})
		}
	}
	return encode(w, struct {
		Format int `json:"format"`
		mark.Class
		Students []student `json:"students"`
	}{result.Format, class, students})
}

func writeCSV(w io.Writer, class mark.Class) error {
	header := []string{"id", "name", "score", "max_score"}
	for _, id := range class.ProblemIDs() {
		header = append(header, report.SpreadsheetText(id), report.SpreadsheetText(id+" status"))
	}
	rows := [][]string{header}
	for _, s := range class.Students {
		row := []string{report.SpreadsheetText(s.ID), report.SpreadsheetText(s.Name), s.Score.String(), s.MaxScore.String()}
		for _, p := range s.Problems {
			row = append(row, p.Score.String(), string(p.Status))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// remarks lists what a student should read that belongs to no rubric line.
func remarks(s mark.Student) []string {
	var lines []string
	for _, p := range s.Problems {
		for _, f := range p.Faults {
			lines = append(lines, p.ID+": "+f.Error())
		}
		if p.Status == mark.Review {
			lines = append(lines, p.ID+": some of it could not be checked, and scores 0 only for now. Ask the course staff to review it.")
		}
		for _, note := range append(p.Decisions(), p.Notes...) {
			lines = append(lines, p.ID+": "+note)
		}
	}
	for _, a := range s.Adjustments {
		lines = append(lines, a.String())
	}
	for _, u := range s.Unused {
		lines = append(lines, u.String())
	}
	return lines
}
