package report

import (
	"slices"
	"strings"

	"approx/verify/internal/show"
	"approx/verify/result"
)

// table writes a row for each case, then each architecture's fit.
func (w *textWriter) table(r *result.Result) {
	first := r.Cases[0]
	header := []string{"kind"}
	for _, p := range first.Params {
		header = append(header, Clean(p.Name))
	}
	rows := [][]string{append(header, "size", first.Norm+" error", "bound", "evidence")}
	for i := range r.Cases {
		c := &r.Cases[i]
		row := []string{c.Construction}
		for _, p := range c.Params {
			row = append(row, show.Rounded(p.Value, 2*show.Digits))
		}
		rows = append(rows, append(row, Size(c.Size), Error(c), optional("", c.Bound, show.Up), string(c.Evidence)))
	}
	align(rows)
	w.line(indent + w.dim(strings.Join(append(rows[0], "verdict"), "  ")))
	for i, row := range rows[1:] {
		w.line(indent+strings.Join(row, "  "), w.status(r.Cases[i].Status, string(r.Cases[i].Status)))
	}
	for _, fit := range r.Fits {
		w.line(indent + slopes(fit))
	}
}

func slopes(fit result.Fit) string {
	return fit.Construction + ": " + list(optional("rate", fit.Rate, show.Number), optional("decay", fit.Decay, show.Number))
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
