package csvdata

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Unless told not to, pandas and R label rows and columns with numbers, which would pass for data.

// checkColumnNumbers refuses a file whose first line is 0,1,...: pandas writes that as the
// headings of columns that have no names, and it could as well be a row.
func checkColumnNumbers(first row) error {
	if first.line > 1 {
		return nil
	}
	for number, i := range first.filled() {
		if first.cells[i] != strconv.Itoa(number) {
			return nil
		}
	}
	return fmt.Errorf("row 1: %q could be data, or the headings that pandas gives to unnamed columns; if it is data, put headings such as x,y above it; "+
		"otherwise delete it, or save with to_csv(header=False, index=False)", strings.Join(first.cells, ","))
}

// checkRowNames refuses a table whose first column seems to number its rows. The first row of
// numbers is given also as it was written.
func checkRowNames(above []row, first row, written string) error {
	if _, err := strconv.Atoi(first.cell(0)); err != nil {
		return nil
	}
	var headings row
	if len(above) > 0 {
		headings = above[len(above)-1]
	}
	columns := len(first.filled())
	var sign string
	switch {
	case strings.HasPrefix(written, `"`) && strings.Count(written, `"`) == 2:
		sign = "is the only one in quotes"
	case columns > 2 && len(headings.filled()) == columns-1 && (headings.cell(0) == "" || len(headings.cells) == columns-1):
		sign = fmt.Sprintf("has no heading, since row %d is one short", headings.line)
	case slices.Contains([]string{"Unnamed: 0", "...1"}, headings.cell(0)):
		sign = "has a heading that stands for none"
	default:
		return nil
	}
	return fmt.Errorf("row %d, column 1: this column %s, like the row numbers or row names that R and pandas add; "+
		"delete it, or save with row.names = FALSE or index=False; if it is a variable, write it like the others, with a heading", first.line, sign)
}
