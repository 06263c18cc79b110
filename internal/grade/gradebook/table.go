package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// cell is a field of the CSV, with the bytes that it takes up in the file.
type cell struct {
	text       string
	start, end int
}

type row struct {
	line  int
	cells []cell
}

// text returns the text in a column, or "" where the row or the layout has no such column.
func (r row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text
}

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
	reader.Comma, reader.FieldsPerRecord = separator, -1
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
			r.line, r.cells[i] = line, cell{strings.Join(strings.Fields(record[i]), " "), start, end}
			end = start - 1
		}
		rows = append(rows, r)
	}
}
