package report

import (
	"fmt"
	"slices"
	"strings"

	"approx/internal/show"
	"approx/verify/result"
)

// A longer run of cases with one architecture and one verdict is shown by its ends alone.
const longestRun, runEnds = 24, 8

// table writes a row for each case, then each architecture's fit.
func (w *textWriter) table(r *result.Result) {
	first := r.Cases[0]
	header := []string{"kind"}
	for _, p := range first.Params {
		header = append(header, Clean(p.Name))
	}
	rows := [][]string{append(header, "size", first.NormName()+" error", "bound", "evidence")}
	for i := range r.Cases {
		c := &r.Cases[i]
		row := []string{Clean(c.Name())}
		for _, p := range c.Params {
			row = append(row, show.Rounded(p.Value, 2*show.Digits))
		}
		rows = append(rows, append(row, Size(c.Size), Error(c), optional("", c.Bound, show.Up), string(c.Evidence)))
	}
	align(rows)
	w.line(indent + w.dim(strings.Join(append(rows[0], "verdict"), gap)))
	for start, end := 0, 0; start < len(r.Cases); start = end {
		c := &r.Cases[start]
		for end < len(r.Cases) && r.Cases[end].Architecture == c.Architecture && r.Cases[end].Status == c.Status {
			end++
		}
		w.run(rows[start+1:end+1], c.Status)
	}
	for _, fit := range r.Fits {
		w.line(indent + slopes(r, fit))
	}
}

// run writes rows that share a verdict.
func (w *textWriter) run(rows [][]string, status result.Status) {
	if len(rows) > longestRun && w.Detail != Verbose {
		w.run(rows[:runEnds], status)
		w.line(indent + w.dim(fmt.Sprintf("and %d more with this verdict; -v lists them", len(rows)-2*runEnds)))
		rows = rows[len(rows)-runEnds:]
	}
	for _, row := range rows {
		w.line(indent+strings.Join(row, gap), w.status(status, string(status)))
	}
}

func slopes(r *result.Result, fit result.Fit) string {
	name := fit.Construction
	i := slices.IndexFunc(r.Cases, func(c result.Case) bool { return c.Architecture == fit.Architecture })
	if i >= 0 {
		name = Clean(r.Cases[i].Name())
	}
	return name + ": " + list(optional("rate", fit.Rate, show.Number), optional("decay", fit.Decay, show.Number))
}

// align pads the columns to one width each, and drops those with only a heading.
func align(rows [][]string) {
	for column := len(rows[0]) - 1; column >= 0; column-- {
		widest := 0
		for _, row := range rows[1:] {
			widest = max(widest, width(row[column]))
		}
		heading := width(rows[0][column])
		for i, row := range rows {
			if widest == 0 {
				rows[i] = slices.Delete(row, column, column+1)
			} else {
				row[column] = pad(row[column], max(widest, heading))
			}
		}
	}
}
