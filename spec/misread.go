package spec

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// YAML reads some text without complaint, but not as it was meant. These functions recognise it.

const backslashAdvice = `between double quotes a backslash starts an escape, so that \t is a tab; a formula is not LaTeX and needs none, as in tan(x), and a path is written with /`

// hasCommand reports whether a double-quoted scalar has a backslash and a word, as LaTeX and Windows paths do.
func hasCommand(raw string) bool {
	for i := strings.IndexByte(raw, '"') + 1; i+2 < len(raw) && raw[i] != '"'; i++ {
		if raw[i] == '\\' {
			i++
			if !strings.ContainsRune("nuUx", rune(raw[i])) && unicode.IsLetter(rune(raw[i])) && unicode.IsLetter(rune(raw[i+1])) {
				return true
			}
		}
	}
	return false
}

// linesOf returns the lines over which a plain scalar is written, without their indentation.
func linesOf(text, raw string) (lines []string) {
	left := len(text)
	for line := range strings.Lines(raw) {
		line = uncommented(line)
		lines = append(lines, line)
		left -= len(line) + 1
		if left <= 0 {
			break
		}
	}
	return lines
}

// swallowedItem returns how many lines down a plain scalar goes on with what looks like a list's item, or 0.
func swallowedItem(text, raw string) int {
	if !strings.Contains(text, " - ") {
		return 0
	}
	return 1 + slices.IndexFunc(linesOf(text, raw)[1:], func(line string) bool { return strings.HasPrefix(line, "- ") })
}

// lacksSpaces reports whether a plain scalar is several lines that all start with a dash.
func lacksSpaces(text, raw string) bool {
	if !strings.HasPrefix(text, "-") || !strings.Contains(text, " -") {
		return false
	}
	lines := linesOf(text, raw)
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "-") })
}

// decimalCommas matches [0,5, 1,5], whose spacing makes pairs of the numbers, and [0,01].
var decimalCommas = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[ *(-?\d+,\d*[1-9](, +-?\d+,\d*[1-9])+ *\]|[-\d., ]*\d,0\d)`)
})

// hasDecimalCommas reports whether a list in brackets is spaced as if some commas were decimal marks.
func hasDecimalCommas(raw string) bool {
	start, _, _ := strings.Cut(raw[:min(len(raw), 200)], "]")
	return strings.Count(start, ",") > strings.Count(start, ", ") && decimalCommas().MatchString(start+"]")
}

// lacksCommas reports whether text is several numbers, such as "1 -2", which would pass for a difference.
func lacksCommas(text string) bool {
	if !strings.Contains(text, " ") {
		return false
	}
	for word := range strings.FieldsSeq(text) {
		if _, ok := ParseNumber(word); !ok && word != "..." { // NumPy's mark of entries left out
			return false
		}
	}
	return true
}

// wordsAfter returns the word after each mark in text: & for anchors, * for aliases.
func wordsAfter(mark, text string) map[string]bool {
	names := map[string]bool{}
	for _, rest := range strings.Split(text, mark)[1:] {
		end := strings.IndexAny(rest+" ", " \t\n,]}")
		names[rest[:end]] = true
	}
	return names
}

// startsWithKey reports whether the first word of text is a key of a spec.
func startsWithKey(text string) bool {
	_, isKey := Find(Keys(nil), firstWord(text))
	return isKey
}

func firstWord(text string) string { return text[:strings.IndexAny(text+" ", " ;:=")] }
