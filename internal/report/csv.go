package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"approx/internal/show"
	"approx/verify/result"
)

// NewCSV returns a Writer of a table with a row for each case. The header names every swept name of
// the run, so nothing is written until the end. A spec that has no cases gets one row, for its status.
func NewCSV(out io.Writer) Writer { return &csvWriter{out: out} }

type csvWriter struct {
	out   io.Writer
	swept []string
	rows  []csvRow
}

type csvRow struct {
	file   string
	params result.Params
	cells  []string // under csvColumns
}

var csvColumns = []string{
	"construction", "status", "evidence", "nodes", "hidden_layers", "width", "parameters", "degree", "pieces", "size", "error", "lower", "upper", "bound",
}

func (w *csvWriter) Add(r *result.Result) error {
	cases := r.Cases
	if len(cases) == 0 {
		cases = []result.Case{{Status: r.Status}}
	}
	for _, c := range cases {
		for _, p := range c.Params {
			if !slices.Contains(w.swept, p.Name) {
				w.swept = append(w.swept, p.Name)
			}
		}
		w.rows = append(w.rows, csvRow{r.File, c.Params, csvCells(c)})
	}
	return nil
}

func csvCells(c result.Case) []string {
	cells := []string{c.Construction, string(c.Status), string(c.Evidence)}
	s := c.Size
	for _, count := range [...]*int{s.Nodes, s.HiddenLayers, s.Width, s.Parameters, s.Degree, s.Pieces, s.Size} {
		cells = append(cells, "")
		if count != nil {
			cells[len(cells)-1] = strconv.Itoa(*count)
		}
	}
	var e result.Enclosure
	if c.Error != nil {
		e = *c.Error
	}
	for _, number := range [...]result.Number{e.Value, e.Lower, e.Upper, c.Bound} {
		cells = append(cells, "")
		value, known := number.Get()
		if known {
			cells[len(cells)-1] = show.Exact(value)
		}
	}
	return cells
}

func (w *csvWriter) Close(result.Summary) error {
	table := [][]string{slices.Concat([]string{"file"}, w.swept, csvColumns)}
	for _, row := range w.rows {
		values := make([]string, len(w.swept))
		for _, p := range row.params {
			values[slices.Index(w.swept, p.Name)] = show.Exact(p.Value)
		}
		table = append(table, slices.Concat([]string{SpreadsheetText(row.file)}, values, row.cells))
	}
	return csv.NewWriter(w.out).WriteAll(table)
}

// SpreadsheetText keeps a terminal from obeying a cell, and a spreadsheet from running it as a formula, whichever separator it splits at.
func SpreadsheetText(cell string) string {
	parts := strings.Split(Clean(cell), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
