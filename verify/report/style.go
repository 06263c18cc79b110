package report

import (
	"strings"
	"unicode/utf8"

	"approx/verify/result"
)

// palette paints text if it is true.
type palette bool

func (p palette) paint(code, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p palette) bold(text string) string { return p.paint("1", text) }
func (p palette) dim(text string) string  { return p.paint("2", text) }

func (p palette) status(s result.Status, text string) string {
	switch s {
	case result.Pass:
		return p.paint("32", text)
	case result.Undecided:
		return p.paint("1;33", text)
	}
	return p.paint("1;31", text)
}

func width(text string) int { return utf8.RuneCountInString(text) }

func pad(text string, to int) string { return text + strings.Repeat(" ", max(to-width(text), 0)) }
