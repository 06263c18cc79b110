package csvdata

import (
	"fmt"
	"strings"

	"approx/spec"
)

// parseNumber reads a number with a decimal point or a decimal comma.
func parseNumber(cell string) (float64, bool) {
	if x, ok := spec.ParseNumber(cell); ok {
		return x, true
	}
	return spec.ParseNumber(strings.ReplaceAll(strings.Replace(cell, ",", ".", 1), "−", "-"))
}

// A sighting is the first cell with a point, or with a comma.
type sighting struct {
	cell         string
	line, column int
	decimal      bool // some cell with this mark cannot be read as thousands
}

// A numberReader reads cells, and notes whether 1,234 and 1.234 can be told from 1234.
type numberReader struct {
	separator    rune
	point, comma sighting
}

func (n *numberReader) read(cell string, line, position int) (float64, bool) {
	x, ok := parseNumber(cell)
	mark := strings.IndexAny(cell, ".,")
	if ok && mark >= 0 {
		seen := &n.point
		if cell[mark] == ',' {
			seen = &n.comma
		}
		if seen.cell == "" {
			*seen = sighting{cell: cell, line: line, column: position + 1}
		}
		seen.decimal = seen.decimal || !mayBeThousands(cell[:mark], cell[mark+1:])
	}
	return x, ok
}

func mayBeThousands(before, after string) bool {
	before = strings.TrimLeft(before, "+-−")
	return len(after) == 3 && !strings.ContainsAny(after, "eE") && 1 <= len(before) && len(before) <= 3 && before[0] != '0'
}

// ambiguity refuses a file whose marks could as well separate thousands. Semicolons
// go with decimal commas, and any other separator with decimal points.
func (n *numberReader) ambiguity() error {
	usual, unusual := n.point, n.comma
	if n.separator == ';' {
		usual, unusual = unusual, usual
	}
	switch {
	case unusual.cell == "":
		return nil
	case usual.cell != "":
		return fmt.Errorf("row %d, column %d: %q has another decimal mark than %q in row %d; use one mark throughout, and no thousands separators",
			unusual.line, unusual.column, unusual.cell, usual.cell, usual.line)
	case !unusual.decimal:
		return fmt.Errorf("row %d, column %d: %q could have a decimal mark or a thousands separator; save the file with commas between cells, decimal points and no thousands separators",
			unusual.line, unusual.column, unusual.cell)
	}
	return nil
}
