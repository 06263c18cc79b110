package spec

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText returns the text of a file in UTF-8, or in UTF-16 with a byte order mark,
// with plain spaces and line ends.
func DecodeText(data []byte) (string, error) {
	text, _, err := transform.Bytes(newDecoder(), data)
	return plainSpaces(string(text)), err
}

func newDecoder() transform.Transformer { return encoding.BOMOverride(encoding.UTF8.NewDecoder()) }

// NewTextReader reads what [DecodeText] returns, but holds only a block of it at a time.
func NewTextReader(file io.Reader) io.Reader {
	blocks := bufio.NewScanner(transform.NewReader(file, newDecoder()))
	blocks.Split(wholeCharacters)
	return &textReader{blocks: blocks}
}

type textReader struct {
	blocks *bufio.Scanner
	unread string
}

func (r *textReader) Read(p []byte) (int, error) {
	for r.unread == "" {
		if !r.blocks.Scan() {
			return 0, cmp.Or(r.blocks.Err(), io.EOF)
		}
		r.unread = plainSpaces(r.blocks.Text())
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// wholeCharacters ends a block of UTF-8 neither inside a character nor inside \r\n.
func wholeCharacters(data []byte, atEOF bool) (advance int, block []byte, err error) {
	end := len(data)
	if !atEOF {
		end--
		for end > 0 && (!utf8.RuneStart(data[end]) || data[end-1] == '\r' && data[end] == '\n') {
			end--
		}
	}
	if end <= 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// plainSpaces makes every line end in \n, and undoes the invisible characters that come with pasted text.
func plainSpaces(text string) string {
	for _, pair := range [][2]string{
		{"\r\n", "\n"}, {"\r", "\n"}, {"\u0085", "\n"}, {"\u2028", "\n"}, {"\u2029", "\n"},
		{"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u3000", " "},
		{"\u200b", ""}, {"\ufeff", ""},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// withoutIdleTabs removes the tabs that YAML refuses although they indent nothing.
func withoutIdleTabs(text string) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if isBlank(line) {
			line = strings.ReplaceAll(line, "\t", " ")
		}
		out.WriteString(line)
	}
	return out.String()
}

func (s *source) checkIsText() error {
	if strings.HasPrefix(s.text, `{\rtf`) {
		return s.diagnostic(1, 1, 5, "this is rich text (RTF); save the file as plain text")
	}
	offset := strings.IndexFunc(s.text, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF
	})
	if offset < 0 {
		return nil
	}
	line, column := s.position(offset)
	return s.diagnostic(line, column, 1, fmt.Sprintf(
		"this is not a plain text file: it has the control character %U; save it as text, in UTF-8", []rune(Clip(s.text[offset:]))[0]))
}

func startsBlank(text string) bool {
	return text == "" || text[0] == ' ' || text[0] == '\t' || text[0] == '\n'
}

// isBlank reports whether a line holds at most a comment.
func isBlank(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line == "" || line[0] == '\n' || line[0] == '#'
}
