// Package adjust applies the decisions of staff to a class's marks.
//
// The decisions live in a CSV file, so they survive a regrade. [Parse] reads its rows, and
// [Apply] makes each set a line's points, set a problem's, or add to a total. A row that
// matches nothing is an error: staff would never notice a decision that had no effect.
package adjust

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"approx/internal/grade/mark"
	"approx/spec"
)

// A Row is one decision.
type Row struct {
	student, problem string
	line             int          // of the rubric, from 1; 0 for none
	points           *mark.Points // nil leaves them as they are
	comment          string

	file       string
	lineInFile int
}

func (r Row) errorf(format string, args ...any) error {
	return spec.Diagnostic{File: r.file, Line: r.lineInFile, Column: 1, Message: spec.Printable(fmt.Sprintf(format, args...))}
}

var columns = []string{"student", "problem", "line", "points", "comment"}

// Parse reads the rows of a file as a spreadsheet saves it. The error is spec.Diagnostics.
func Parse(file string, data []byte) ([]Row, error) {
	text, err := spec.DecodeText(data)
	if err != nil {
		return nil, spec.Diagnostic{File: file, Message: err.Error()}
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separatorOf(text)
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	var header []string
	var rows []Row
	var mistakes spec.Diagnostics
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, mistakes.Err()
		} else if err != nil {
			return nil, spec.Diagnostic{File: file, Message: err.Error() + `; put such a cell between quotes, and double any " in it`}
		}
		row := Row{file: file}
		row.lineInFile, _ = reader.FieldPos(0)
		switch {
		case strings.TrimSpace(strings.Join(record, "")) == "":
		case header == nil:
			header, err = readHeader(row, record)
			if err != nil {
				return nil, err
			}
		case mistakes.Add(row.read(header, record)):
			rows = append(rows, row)
		}
	}
}

// separatorOf returns the first separator in the header. Where the comma is decimal, spreadsheets use a semicolon.
func separatorOf(text string) rune {
	at := strings.IndexAny(text, ",;\t")
	if at < 0 {
		return ','
	}
	return rune(text[at])
}

// readHeader returns the columns' names. Staff may keep other columns for themselves.
func readHeader(at Row, record []string) (header []string, err error) {
	for _, cell := range record {
		name := strings.ToLower(strings.TrimSpace(cell))
		nearest := spec.Nearest(name, columns)
		switch {
		case slices.Contains(columns, name) && slices.Contains(header, name):
			return nil, at.errorf("there are two columns named %s: keep one", name)
		case !slices.Contains(columns, name) && nearest != "":
			return nil, at.errorf("unknown column %q; did you mean %s?", cell, nearest)
		}
		header = append(header, name)
	}
	if !slices.Contains(header, "student") || !slices.Contains(header, "points") && !slices.Contains(header, "comment") {
		return nil, at.errorf("the first row must name the columns, as in %s", strings.Join(columns, ","))
	}
	return header, nil
}

func (r *Row) read(header, record []string) error {
	if len(record) > len(header) && strings.Join(record[len(header):], "") != "" {
		return r.errorf("this row has %d cells where the header has %d: put a comment with a comma in it between quotes", len(record), len(header))
	}
	cell := func(name string) string {
		at := slices.Index(header, name)
		if at < 0 || at >= len(record) {
			return ""
		}
		return strings.TrimSpace(record[at])
	}
	r.student = cell("student")
	r.problem = cell("problem")
	r.comment = cell("comment")
	return cmp.Or(r.readLine(cell("line")), r.readPoints(cell("points")))
}

func (r *Row) readLine(text string) error {
	if text == "" {
		return nil
	}
	line, err := strconv.Atoi(strings.TrimSuffix(text, ".0")) // pandas writes 2.0 in a column with gaps
	if err != nil || line < 1 {
		return r.errorf("line is %q: want the number of a line of the rubric, counted from 1", spec.Clip(text))
	}
	if r.problem == "" {
		return r.errorf("this row has a line but no problem: say whose line %d it is", line)
	}
	r.line = line
	return nil
}

func (r *Row) readPoints(text string) error {
	const most = 1e6
	if text == "" {
		return nil
	}
	points, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(text), 64)
	if err != nil || !(math.Abs(points) <= most) {
		return r.errorf("points is %q: want a number, such as 2.5 or -10", spec.Clip(text))
	}
	r.points = new(mark.Round(points))
	return nil
}
