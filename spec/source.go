package spec

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A source is the text of a file, with \n at the end of each line.
type source struct {
	name, text string

	once   sync.Once
	starts []int // of each line; found only when a diagnostic needs them
}

func (s *source) lineStarts() []int {
	s.once.Do(func() {
		s.starts = []int{0}
		for line := range strings.Lines(s.text) {
			s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
		}
	})
	return s.starts
}

// from returns the text from a line and column to the end of the file.
func (s *source) from(line, column int) string {
	starts := s.lineStarts()
	text := s.text[starts[min(max(line, 1), len(starts))-1]:]
	for i, r := range text {
		column--
		if column <= 0 || r == '\n' {
			return text[i:]
		}
	}
	return ""
}

// position returns the line and column of a byte.
func (s *source) position(offset int) (line, column int) {
	line, exact := slices.BinarySearch(s.lineStarts(), offset)
	if exact {
		line++
	}
	return line, 1 + utf8.RuneCountInString(s.text[s.starts[line-1]:offset])
}

// How many characters of a long line are shown before and after a mistake's start.
const shownBefore, shownAfter = 60, 60

// longestMessage keeps a message that quotes an enormous name readable.
const longestMessage = 1000

func (s *source) diagnostic(line, column, width int, message string) Diagnostic {
	text, _, _ := strings.Cut(s.from(line, 1), "\n")
	cut := len(s.from(line, 1)) - len(s.from(line, column))
	before := []rune(strings.ToValidUTF8(text[max(cut-utf8.UTFMax*(shownBefore+2), 0):cut], ""))
	if len(before) > shownBefore {
		before = append([]rune("…"), before[len(before)-shownBefore:]...)
	}
	room := shownAfter + max(shownBefore-len(before), 0)
	after := []rune(strings.TrimRight(text[cut:min(cut+utf8.UTFMax*(room+2), len(text))], " "))
	if len(after) > room {
		after = append(after[:room], '…')
	}
	d := Diagnostic{File: s.name, Line: line, Column: column, Message: Printable(clipTo(message, longestMessage))}
	d.Source = Printable(string(before) + string(after))
	if d.Source != "" {
		d.Caret = strings.Repeat(" ", len(before)) + "^" + strings.Repeat("~", max(min(width, len(after))-1, 0))
	}
	return d
}

// locate returns the line and column of a character of a scalar. It follows the
// scalar's text through the source, past any quotes, escapes and line breaks.
func (v *Value) locate(offset int) (line, column int) {
	line, column = int(v.line), int(v.column)
	if v.Shape != ScalarShape {
		return line, column
	}
	wanted := []rune(v.Text)
	rest, next := v.source.from(line, column), 0
	isBlock := v.quoted && (strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, ">"))
	inHeader := isBlock
	for _, r := range rest[:min(len(rest), 16*len(v.Text)+256)] {
		for next < len(wanted) && unicode.IsSpace(wanted[next]) {
			next++
		}
		if r == '\n' && !isBlock && (next == 0 || !unicode.IsSpace(wanted[next-1])) {
			break // the line was mended, and no longer has this text where YAML saw it
		}
		if next < len(wanted) && r == wanted[next] && !inHeader {
			if next >= offset {
				return line, column
			}
			next++
		}
		column++
		if r == '\n' {
			line = line + 1
			column = 1
			inHeader = false
		}
	}
	return int(v.line), int(v.column)
}

// A cursor turns the line and column that yaml.v3 gives into a byte of the text.
// It only moves forward, so that a whole walk takes linear time.
type cursor struct {
	text                 string
	offset, line, column int
}

func newCursor(text string) cursor { return cursor{text: text, line: 1, column: 1} }

func (c *cursor) seek(line, column int) int {
	for ; c.line < line; c.line, c.column = c.line+1, 1 {
		end := strings.IndexByte(c.text[c.offset:], '\n')
		if end < 0 {
			return len(c.text)
		}
		c.offset += end + 1
	}
	for c.line == line && c.column < column && c.offset < len(c.text) && c.text[c.offset] != '\n' {
		c.step()
	}
	return c.offset
}

// advance moves to a byte.
func (c *cursor) advance(offset int) {
	for c.offset < offset {
		c.step()
	}
}

func (c *cursor) step() {
	r, size := utf8.DecodeRuneInString(c.text[c.offset:])
	c.offset, c.column = c.offset+size, c.column+1
	if r == '\n' {
		c.line, c.column = c.line+1, 1
	}
}
