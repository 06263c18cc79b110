package assignment

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approx/internal/resolve"
)

// A drawnFile holds rows that a problem draws at random, for students to fit.
type drawnFile struct {
	name  string
	where string // the keys and swept values that the rows are for; "" for the problem as stated
	rows  *resolve.Case
}

// drawnFiles lists each set of rows that the problem's visible settings draw.
func (p *Problem) drawnFiles() (files []drawnFile) {
	for _, s := range p.Settings {
		if s.Hidden || !s.Keys.Get("data").IsMap() {
			continue
		}
		for _, c := range s.Cases {
			if slices.ContainsFunc(files, func(f drawnFile) bool { return sameRows(f.rows.Data, c.Data) }) {
				continue
			}
			name := p.ID + ".drawn.csv"
			if len(files) > 0 {
				name = fmt.Sprintf("%s.drawn-%d.csv", p.ID, len(files)+1)
			}
			where := Inline(s.Changes)
			for _, swept := range c.Swept {
				where += fmt.Sprintf(", %s = %g", swept.Name, swept.Value)
			}
			files = append(files, drawnFile{name, strings.TrimPrefix(where, ", "), c})
		}
	}
	return files
}

func sameRows(a, b *resolve.Data) bool {
	return slices.Equal(a.Outputs, b.Outputs) && slices.EqualFunc(a.Inputs, b.Inputs, slices.Equal)
}

// csv writes the rows with every digit, under the names of the variables.
func (f drawnFile) csv() []byte {
	var text bytes.Buffer
	c := f.rows
	headings := slices.Clone(c.AllVariables)
	for k := 1; k <= c.Outputs(); k++ {
		headings = append(headings, "target["+strconv.Itoa(k)+"]")
	}
	if c.Outputs() == 1 {
		headings[len(headings)-1] = "target"
	}
	text.WriteString(strings.Join(headings, ",") + "\n")
	for i := range c.Data.Len() {
		var cells []string
		for _, x := range append(c.WholeDomain.Complete(c.Data.Point(i)), c.Data.Outputs[i*c.Outputs():][:c.Outputs()]...) {
			cells = append(cells, strconv.FormatFloat(x, 'g', -1, 64))
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.Bytes()
}
