package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// cell is a field of the CSV, with the bytes that it takes up in the file.
type cell struct {
	written    string
	text       string // as plain gives it
	start, end int
}

type row struct {
	line  int
	cells []cell
}

// cell returns the cell in a column, or an empty one where the row or the layout has no such column.
func (r row) cell(column int) cell {
	if column < 0 || column >= len(r.cells) {
		return cell{}
	}
	return r.cells[column]
}

func (r row) text(column int) string { return r.cell(column).text }

// plain evens out spaces, accents and full-width letters, so that text can be compared.
func plain(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), " ") }

// readRows parses data and keeps each cell's place, so that marks can be spliced in
// and the rest stays byte for byte. On an error it also returns the rows before it.
func readRows(data []byte, separator rune) ([]row, error) {
	body := bytes.TrimPrefix(data, []byte("\ufeff"))
	offset := len(data) - len(body)
	if !bytes.Contains(body, []byte("\n")) {
		body = bytes.ReplaceAll(body, []byte("\r"), []byte("\n"))
	}
	lineStarts := []int{offset}
	for line := range bytes.Lines(body) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(bytes.NewReader(body))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	var rows []row
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		r := row{cells: make([]cell, len(record))}
		end := offset + len(bytes.TrimRight(body[:reader.InputOffset()], "\r\n"))
		for i := len(record) - 1; i >= 0; i-- {
			line, column := reader.FieldPos(i)
			start := lineStarts[line-1] + column - 1
			r.line = line
			r.cells[i] = cell{record[i], plain(record[i]), start, end}
			end = start - 1
		}
		rows = append(rows, r)
	}
}
