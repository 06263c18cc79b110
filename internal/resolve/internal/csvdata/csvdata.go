// Package csvdata reads a table of numbers from CSV, as spreadsheets and people save it.
//
// The first line that is all numbers settles the separator and the columns (layout.go). Above it
// there may be a title and a row of headings. From there on every row that is not empty or a
// comment is either read or reported: none is dropped. Where a file could be read in two ways, it
// is refused: for a mark that could be decimal or separate thousands (number.go), and for numbers
// that could be labels of rows or columns (labels.go).
package csvdata

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"approx/spec"
)

// A Table has at least one row and two columns, all finite numbers.
type Table struct {
	Headings []string // one for each column, or nil
	Columns  [][]float64
}

// mostMistakes is how many bad cells are named.
const mostMistakes = 10

// A row is a record with its cells trimmed.
type row struct {
	line  int
	cells []string
}

// filled returns the positions of the cells that are not empty.
func (r row) filled() []int {
	var positions []int
	for i, cell := range r.cells {
		if cell != "" {
			positions = append(positions, i)
		}
	}
	return positions
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// isSkipped reports whether a row is empty or a comment. A spreadsheet's #N/A is neither.
func (r row) isSkipped() bool {
	first := r.cell(0)
	return first == "#" || strings.HasPrefix(first, "# ") || !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" })
}

type reader struct {
	csv      *csv.Reader
	text     *text
	numbers  numberReader
	used     []int // the positions of the table's columns in a row
	table    Table
	mistakes []error
}

// Parse reads a table. Its error joins one for each mistake, which names the row and column.
// It goes through the file several times, and holds only a block of it.
func Parse(file *io.SectionReader) (*Table, error) {
	separator := separatorOf(file)
	text := newText(file)
	r := &reader{csv: newCSV(text, separator), text: text, numbers: numberReader{separator: separator}}
	if err := r.start(); err != nil {
		return nil, err
	}
	for len(r.mistakes) < mostMistakes {
		next, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		r.add(next)
	}
	if err := errors.Join(append(r.mistakes, r.numbers.ambiguity())...); err != nil {
		return nil, err
	}
	return new(r.table), nil // a pointer into r would keep its buffers alive
}

func newCSV(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}

// next returns the next row that counts. Its cells last until the next call.
func (r *reader) next() (row, error) {
	for {
		cells, err := r.csv.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			return row{}, fmt.Errorf(`row %d has a stray or unclosed quote; remove it, or write "" inside a quoted cell`, syntax.StartLine)
		} else if err != nil {
			return row{}, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		line, _ := r.csv.FieldPos(0)
		next := (row{line, cells})
		if !next.isSkipped() {
			return next, nil
		}
	}
}

func (r *reader) add(next row) {
	column := 0
	for i := range max(len(next.cells), r.used[len(r.used)-1]+1) {
		cell := next.cell(i)
		if column == len(r.used) || r.used[column] != i {
			if cell != "" {
				r.mistakes = append(r.mistakes, r.extraCell(next, i))
				return
			}
			continue
		}
		x, ok := r.numbers.read(cell, next.line, i)
		if !ok {
			r.mistakes = append(r.mistakes, badCell(next, i))
		}
		r.table.Columns[column] = append(r.table.Columns[column], x)
		column++
	}
}

func (r *reader) extraCell(at row, i int) error {
	advice := "every row needs the same columns"
	switch {
	case r.table.Headings != nil && i < r.used[0]:
		advice = "if it holds row numbers delete that column, and otherwise give it a heading"
	case r.csv.Comma == ',':
		advice += ", and between commas a number needs a decimal point"
	}
	return fmt.Errorf("row %d, column %d: %q is outside the table's %d columns; %s", at.line, i+1, spec.Clip(at.cells[i]), len(r.used), advice)
}

func badCell(at row, i int) error {
	cell := at.cell(i)
	problem := fmt.Sprintf("%q is not a finite number; correct it, or delete the row", spec.Clip(cell))
	switch {
	case cell == "":
		problem = "the cell is empty or missing; fill it in, or delete the row"
	case strings.HasPrefix(cell, "```"):
		problem = "this is Markdown's fence around the table, and no part of it; remove it"
	case strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") || len(cell) > 1 && strings.HasSuffix(cell, "-"):
		problem = fmt.Sprintf("%q is not a plain number; format the column so that a negative number starts with a minus sign", spec.Clip(cell))
	case strings.Trim(cell, "0123456789+-.,' ") == "" && strings.ContainsAny(cell, ",' "):
		problem = fmt.Sprintf("%q is not a plain number; save the file without thousands separators, and with one separator between all cells", spec.Clip(cell))
	case strings.ContainsAny(cell, "%$€£"):
		problem = fmt.Sprintf("%q is not a plain number; format the column as numbers, without a unit or a percent sign", spec.Clip(cell))
	}
	return fmt.Errorf("row %d, column %d: %s", at.line, i+1, problem)
}
