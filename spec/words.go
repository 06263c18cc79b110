package spec

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func equalWords(a, b string) bool { return strings.EqualFold(a, b) }

// Nearest returns the candidate that word is probably a misspelling of, or "".
func Nearest(word string, candidates []string) string {
	simplify := func(s string) []rune {
		return []rune(strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(s)))
	}
	typed := simplify(Clip(word))
	best, bestDistance := "", (len(typed)+1)/3+1
	if len(typed) <= 2 {
		bestDistance = 1 // any short name is one edit from another
	}
	for _, candidate := range candidates {
		other := simplify(Clip(candidate))
		distance := editDistance(typed, other)
		if len(typed) >= 3 && len(other) >= 3 && distance > 1 && sharePrefix(typed, other) {
			distance = min(distance, (len(typed)+1)/3)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// sharePrefix reports whether one word is an abbreviation of the other.
func sharePrefix(a, b []rune) bool {
	n := min(len(a), len(b))
	return string(a[:n]) == string(b[:n])
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b []rune) int {
	var rows [3][]int // the current one and the two before it
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
	}
	for i := 0; i <= len(a); i++ {
		rows[0], rows[1], rows[2] = rows[2], rows[0], rows[1]
		for j := 0; j <= len(b); j++ {
			if i == 0 || j == 0 {
				rows[0][j] = i + j
				continue
			}
			substitution := rows[1][j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			rows[0][j] = min(substitution, rows[1][j]+1, rows[0][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[0][j] = min(rows[0][j], rows[2][j-2]+1)
			}
		}
	}
	return rows[0][len(b)]
}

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
func Clip(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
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
