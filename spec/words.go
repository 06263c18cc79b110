package spec

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func equalWords(a, b string) bool { return strings.EqualFold(a, b) }

// Printable replaces each control character by one visible one, so that a user's text stays text in a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Clip shortens a user's text to a length that suits a message.
func Clip(text string) string { return clipTo(text, 60) }

func clipTo(text string, most int) string {
	count := 0
	for i := range text {
		count++
		if count > most {
			return text[:i] + "…"
		}
	}
	return text
}

// Plural returns "1 row" or "2 rows".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Alternatives joins words as in "a, b or c", with the given conjunction.
func Alternatives(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
