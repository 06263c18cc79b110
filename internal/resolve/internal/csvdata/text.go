package csvdata

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"approx/spec"
)

// A text decodes a file as it is read, so that a large one is never copied.
type text struct {
	data    []byte
	decoded io.Reader
	head    *strings.Builder // what has been read, until this is set to nil
}

func newText(data []byte) *text {
	return &text{data: data, decoded: spec.NewTextReader(data), head: new(strings.Builder)}
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.decoded.Read(p)
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, errors.New("this is not a text file; in a spreadsheet, save it as CSV in UTF-8")
	}
	if t.head != nil {
		t.head.Write(p[:n])
	}
	return n, err
}

// mostRows estimates, from above, the rows of so many columns. A cell takes at least two bytes.
func (t *text) mostRows(columns int) int {
	lines := max(bytes.Count(t.data, []byte("\n")), bytes.Count(t.data, []byte("\r")))
	return 1 + min(lines, len(t.data)/(2*columns))
}
