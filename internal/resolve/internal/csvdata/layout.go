package csvdata

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"approx/spec"
)

// separators are those that a file may use, in the order in which they are tried.
// A comma comes late, since it may be a decimal one.
const separators = "\t;,| "

// mostAbove is how many lines may come before the first row of numbers.
const mostAbove = 1000

// separatorOf returns the separator that makes numbers of the earliest line, or else the first that the file has.
func separatorOf(file *io.SectionReader) rune {
	lines := bufio.NewScanner(newText(file))
	lines.Buffer(nil, math.MaxInt)
	for tried := 0; tried < mostAbove && lines.Scan(); tried++ {
		line := lines.Text()
		for _, separator := range separators {
			if !strings.ContainsRune(line, separator) {
				continue
			}
			if cells, err := newCSV(strings.NewReader(line), separator).Read(); err == nil && isNumeric(row{cells: cells}) {
				return separator
			}
		}
	}
	counts := countBytes(file)
	for _, separator := range separators {
		if counts[separator] > 0 {
			return separator
		}
	}
	return ','
}

// isNumeric reports whether a row has two or more numbers and nothing else.
func isNumeric(r row) bool {
	count := 0
	for _, cell := range r.cells {
		cell = strings.TrimSpace(cell)
		if cell != "" {
			if _, ok := parseNumber(cell); !ok {
				return false
			}
			count++
		}
	}
	return count >= 2
}

// looksLikeData reports whether a cell is a number, or a failed attempt at one.
func looksLikeData(cell string) bool {
	word := strings.TrimLeft(strings.ToLower(cell), "+-−.$€£'( ")
	missing := []string{"", "?", "nan", "na", "n/a", "inf", "infinity", "null", "none"}
	return slices.Contains(missing, word) || unicode.IsDigit(rune(word[0])) || word[0] == '#' && cell == strings.ToUpper(cell)
}

// isDamaged reports whether a row above the first good one is data too, and not a title or headings.
func (r row) isDamaged(isLast bool) bool {
	filled := r.filled()
	first := r.cells[filled[0]]
	if len(filled) == 1 { // a title may well start with a year
		return isLast && looksLikeData(first) && !strings.ContainsFunc(first, func(c rune) bool { return unicode.IsLetter(c) && c != 'e' && c != 'E' })
	}
	return looksLikeData(first) || isLast && slices.ContainsFunc(filled, func(i int) bool { return looksLikeData(r.cells[i]) })
}

// start reads up to the first row of numbers, and settles the table's columns.
func (r *reader) start() error {
	var above []row
	for len(above) <= mostAbove {
		offset := r.csv.InputOffset()
		next, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		next.cells = slices.Clone(next.cells)
		if isNumeric(next) {
			r.begin(above, next)
			written := strings.TrimSpace(r.text.head.String()[offset:r.csv.InputOffset()])
			r.text.head = nil
			return cmp.Or(checkColumnNumbers(next), checkRowNames(above, next, written))
		}
		above = append(above, next)
	}
	return noNumbers(above)
}

func noNumbers(rows []row) error {
	for _, r := range rows {
		filled := r.filled()
		empty := slices.Index(r.cells, "")
		if len(filled) == 1 && empty >= 0 && r.isDamaged(true) {
			return badCell(r, empty)
		}
		if len(filled) > 1 && r.isDamaged(true) {
			i := filled[slices.IndexFunc(filled, func(i int) bool { _, ok := parseNumber(r.cells[i]); return !ok })]
			if !slices.ContainsFunc(rows, func(r row) bool { return r.cell(i) != "" && looksLikeData(r.cell(i)) }) {
				return fmt.Errorf("row %d, column %d: %q is not a number, nor is any other cell of its column; delete the column, and keep only the inputs and the output", r.line, i+1, spec.Clip(r.cells[i]))
			}
			return badCell(r, i)
		}
	}
	return errors.New("there are no rows of numbers; each needs two or more columns, the inputs and then the output, separated by commas, semicolons or tabs")
}

func (r *reader) begin(above []row, first row) {
	r.used = first.filled()
	damaged := r.firstDamaged(above)
	if damaged > 0 {
		r.takeHeadings(above[damaged-1])
	}
	r.table.Columns = make([][]float64, len(r.used))
	rows := r.text.mostRows(len(r.used))
	for j := range r.table.Columns {
		r.table.Columns[j] = make([]float64, 0, rows)
	}
	for _, bad := range above[damaged:min(len(above), damaged+mostMistakes)] {
		r.add(bad)
	}
	if damaged < len(above) && len(r.mistakes) > 0 {
		last := len(r.mistakes) - 1
		r.mistakes[last] = fmt.Errorf(`%w (if it is a title or a note, start it with "# ")`, r.mistakes[last])
	}
	r.add(first)
}

// firstDamaged returns where the title and headings end, among the rows above the first good one.
func (r *reader) firstDamaged(above []row) int {
	isFull := func(i int) bool { return len(above[i].filled()) == len(r.used) }
	headings := -1
	for i, candidate := range above {
		isLast := i == len(above)-1 || above[i+1].isDamaged(true)
		// Text straight under headings could be a row of data gone wrong, so it is not passed over.
		underHeadings := headings >= 0 && (isLast && !isFull(i) || isFull(i) && candidate.line == above[headings].line+1)
		if underHeadings {
			return headings + 1
		}
		if candidate.isDamaged(isLast) {
			return i
		}
		if isFull(i) && !slices.ContainsFunc(candidate.cells, func(cell string) bool { return cell != "" && looksLikeData(cell) }) {
			headings = i
		}
	}
	return len(above)
}

// takeHeadings lets the row above the numbers name their columns, unless it is a title.
func (r *reader) takeHeadings(candidate row) {
	filled := candidate.filled()
	if len(filled) < 2 || r.csv.Comma == ' ' && len(filled) != len(r.used) {
		return
	}
	r.used = filled
	for _, i := range filled {
		r.table.Headings = append(r.table.Headings, candidate.cells[i])
	}
}
