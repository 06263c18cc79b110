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
	file    *io.SectionReader
	decoded io.Reader
	head    *strings.Builder // what has been read, until this is set to nil
}

func newText(file *io.SectionReader) *text {
	return &text{file: file, decoded: spec.NewTextReader(fromStart(file)), head: new(strings.Builder)}
}

func fromStart(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

// byteCounts counts each byte that is written to it.
type byteCounts [256]int

func (c *byteCounts) Write(p []byte) (int, error) {
	for _, b := range p {
		c[b]++
	}
	return len(p), nil
}

func countBytes(file *io.SectionReader) *byteCounts {
	counts := new(byteCounts)
	_, _ = io.Copy(counts, fromStart(file)) // reading the rows reports a failure
	return counts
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
	counts := countBytes(t.file)
	lines := max(counts['\n'], counts['\r'])
	return 1 + min(lines, int(t.file.Size())/(2*columns))
}
