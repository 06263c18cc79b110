package spec

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

func (m *mender) mendPlain(e entry) {
	text := uncommented(m.lines[m.here][e.start:])
	if blockHeaderPattern().MatchString(text) {
		m.here = m.continuation(e, nil)
		return
	}
	last := m.continuation(e, func(line string) bool {
		at := entryPattern().FindStringSubmatchIndex(line[:min(len(line), 512)])
		return at[6] >= 0 && !strings.Contains(text, "?")
	})
	words := []string{text}
	for _, line := range m.lines[m.here+1 : last+1] {
		words = append(words, uncommented(" "+line))
	}
	text = strings.Join(words, " ")
	colon := strings.Index(text+" ", ": ")
	switch {
	case text[0] == '|':
		m.giveUp(e, last, 0, "bars are not part of a formula, and YAML reads a leading | as the start of a block of text; write abs(x) for |x|")
	case text[0] == '`':
		m.giveUp(e, last, 0, "backticks are Markdown's, and no part of a value; remove them")
	case text[0] == ']':
		m.giveUp(e, last, 0, "%s", closedInterval)
	case text[0] == '*' && !m.anchors[text[1:]]:
		m.giveUp(e, last, 0, "YAML reads a leading * as an alias, but no anchor has this name; a formula needs a value before its *")
	case colon >= 0 && e.key != "" && !strings.Contains(text[:colon], "?") && joinedKeyPattern().MatchString(text):
		m.giveUp(e, last, colon, "a map inside a key goes in braces, or on indented lines below it: write %s: {%s}", e.key, Clip(text))
	case colon >= 0:
		colon = strings.Index(strings.Join(m.lines[m.here:last+1], " ")[e.start:]+" ", ": ")
		m.needsQuotes(e, max(colon, 0), `YAML reads ": " as the end of a key`, quote(text))
		m.replace(e, last, quote(text))
	case strings.ContainsRune("%@>,}", rune(text[0])) || strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "? "):
		m.needsQuotes(e, 0, fmt.Sprintf("YAML gives a leading %c a meaning of its own", text[0]), quote(text))
		m.replace(e, last, quote(text))
	default:
		m.here = last
	}
}

func (m *mender) mendQuoted(e entry) {
	last := m.continuation(e, nil)
	text := strings.Join(m.lines[m.here:last+1], "\n")[e.start:]
	end := closingQuote(text)
	if end < 0 {
		m.giveUp(e, last, 0, "this quote is never closed; add %c at the end of the formula", text[0])
		return
	}
	last = m.here + strings.Count(text[:end], "\n")
	after, _, _ := strings.Cut(text[end+1:], "\n")
	switch {
	case text[0] == '"' && (hasCommand(text) || badEscapePattern().MatchString(text[:end])):
		m.giveUp(e, last, strings.IndexByte(text, '\\'), "%s", backslashAdvice)
	case !isBlank(after):
		m.giveUp(e, last, end+1, "nothing may follow the closing quote; put the quotes around the whole formula")
	default:
		m.here = last
	}
}

var badEscapePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\\])\\([^nuUx"\\/ \n]|[uUx][^[:xdigit:]])`) })

// closingQuote returns where the quoted scalar at the start of text ends, or -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i
		}
	}
	return -1
}
