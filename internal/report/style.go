package report

import (
	"strings"
	"unicode"

	eastasian "golang.org/x/text/width"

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

// width returns how many columns of a terminal text takes.
func width(text string) (columns int) {
	for _, r := range text {
		if r <= unicode.MaxLatin1 {
			columns++
			continue
		}
		kind := eastasian.LookupRune(r).Kind()
		if kind == eastasian.EastAsianWide || kind == eastasian.EastAsianFullwidth {
			columns += 2
		} else if !unicode.Is(unicode.Mn, r) { // a Mac stores the accents of a file's name apart
			columns++
		}
	}
	return columns
}

func pad(text string, to int) string { return text + strings.Repeat(" ", max(to-width(text), 0)) }

// wrap breaks text at spaces into lines of at most that many columns, if that is positive.
func wrap(text string, columns int) (lines []string) {
	start, end, used := 0, 0, 0
	for word := range strings.SplitAfterSeq(text, " ") {
		if columns > 0 && used > 0 && used+width(strings.TrimSuffix(word, " ")) > columns {
			lines = append(lines, text[start:end-1])
			start = end
			used = 0
		}
		end, used = end+len(word), used+width(word)
	}
	return append(lines, text[start:])
}
