// Package publish writes marks as text, JSON and CSV, and as the results that
// Gradescope and PrairieLearn read.
package publish

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/report"
	"approx/verify/result"
)

// Format is one way to write marks.
type Format struct {
	Name string
	// OneStudent says that the format holds one student's marks, and is shown to them.
	OneStudent bool
	Write      func(io.Writer, mark.Class) error
}

// Formats lists the formats, the default first.
func Formats() []Format {
	return []Format{
		{"text", false, writeText},
		{"json", false, writeJSON},
		{"csv", false, writeCSV},
		{"gradescope", true, writeGradescope},
		{"prairielearn", true, writePrairieLearn},
	}
}

func encode(w io.Writer, document any) error {
	data, err := report.MarshalSafely(document)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, append(data, '\n'), "", "  "); err != nil {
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
	}
	students := make([]student, len(class.Students))
	for i, s := range class.Students {
		students[i].Student = s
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
		header = append(header, asText(id), asText(id+" status"))
	}
	rows := [][]string{header}
	for _, s := range class.Students {
		row := []string{asText(s.ID), asText(s.Name), s.Score.String(), s.MaxScore.String()}
		for _, p := range s.Problems {
			row = append(row, p.Score.String(), string(p.Status))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from running a cell as a formula, whichever separator it splits at.
func asText(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@\t\r") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// remarks lists what a student should read that belongs to no rubric line.
func remarks(s mark.Student) []string {
	var lines []string
	for _, p := range s.Problems {
		for _, f := range p.Faults {
			lines = append(lines, p.ID+": "+f.String())
		}
		for _, note := range p.Notes {
			lines = append(lines, p.ID+": "+note)
		}
	}
	for _, u := range s.Unused {
		lines = append(lines, u.String())
	}
	return lines
}
