package report

import (
	"strings"
	"unicode"
)

// Clean returns text as one line that cannot steer a terminal or a CI log.
// Every character keeps its place, so a caret under the text still points true.
//
// GitHub's runner obeys "##[" anywhere in a line, and "::" at its start.
func Clean(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case steers(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", "∶:", 1)
	}
	return strings.ReplaceAll(text, "##[", "#＃[")
}

// CleanLines is Clean for text of several lines, which it keeps.
func CleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return strings.Join(lines, "\n")
}

// steers reports whether r moves the cursor, reorders the text around it or makes XML unreadable.
func steers(r rune) bool {
	return unicode.IsControl(r) || r == 0xfffe || r == 0xffff || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
