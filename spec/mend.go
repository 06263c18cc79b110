package spec

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// yaml.v3 stops at its first error, in its own terms and often on the wrong line.
// When it fails, a mender goes through the lines for the slips that people make,
// explains each, and rewrites it so that the rest of the spec can still be checked.

// standInTag, with a mistake's number, replaces a value that cannot be mended.
const standInTag = "!unreadable-"

type mender struct {
	chunk
	lines    []string
	here     int
	indents  []int // of the blocks that are open
	opens    bool  // the last entry has no value yet, so a deeper block may follow
	hadTabs  bool
	mistakes Diagnostics
}

// An entry is a line of a block: its indentation, any dashes and key, and its value.
type entry struct {
	indent int // where the line's text starts
	inner  int // where it goes on after any dashes
	key    string
	start  int // where the value starts
}

var (
	entryPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^( *)((?:-(?: +|$))*)(?:([\pL_][\pL\d_() -]{0,60}|<<|"[^"]*"|'[^']*'):(?:[ \t]+|$))?(?:&[\w-]+(?: +|$))?`)
	})
	joinedKeyPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\pL_][\w-]*) *(?:[:：]|=) *([^=].*|)$`)
	})
	blockHeaderPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[|>][-+1-9]{0,2}(?:\s+#.*|\s*)$`) })
)

// mend returns the mended chunk, and its mistakes in the order in which stand-ins number them.
func (c chunk) mend() (chunk, Diagnostics) {
	m := &mender{chunk: c, lines: strings.Split(c.text, "\n"), opens: true}
	for ; m.here < len(m.lines) && !m.mistakes.Full(); m.here++ {
		m.mendLine()
	}
	c.text = strings.Join(m.lines, "\n")
	return c, m.mistakes
}

// report records a mistake so many bytes after the start of this line.
func (m *mender) report(offset, width int, format string, args ...any) {
	line := m.here
	for ; offset > len(m.lines[line]) && line+1 < len(m.lines); line++ {
		offset -= len(m.lines[line]) + 1
	}
	column := 1 + utf8.RuneCountInString(m.lines[line][:min(offset, len(m.lines[line]))])
	m.mistakes = append(m.mistakes, m.diagnostic(line+1, column, width, fmt.Sprintf(format, args...)))
}

func (m *mender) mendLine() {
	m.mendTabs()
	line := m.lines[m.here]
	switch {
	case isBlank(line) || strings.HasPrefix(line, "---") || strings.HasPrefix(line, "..."):
		return
	case strings.HasPrefix(line, "```"):
		m.report(0, 3, "this line is Markdown's fence around a spec, and no part of it; remove it")
		m.lines[m.here] = ""
		return
	}
	e := m.entry()
	if e.key == "" && m.mendKey(e) {
		e = m.entry()
	}
	m.checkIndent(e)
	value := m.lines[m.here][e.start:]
	if m.opens = isBlank(value); m.opens {
		return
	}
	switch value[0] {
	case '[', '{':
		m.mendFlow(e)
	case '"', '\'':
		m.mendQuoted(e)
	default:
		m.mendPlain(e)
	}
}

func (m *mender) entry() entry {
	line := m.lines[m.here]
	at := entryPattern().FindStringSubmatchIndex(line[:min(len(line), 512)])
	e := entry{indent: at[3], inner: at[5], start: at[1]}
	if at[6] >= 0 {
		e.key = line[at[6]:at[7]]
	}
	return e
}

func (m *mender) mendTabs() {
	line := m.lines[m.here]
	text := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(text)]
	tab := strings.IndexByte(indent, '\t')
	if tab < 0 {
		return
	}
	if !m.hadTabs {
		m.report(tab, 1, "YAML does not allow a tab in indentation; indent with spaces, here and on any later lines")
	}
	m.hadTabs, m.lines[m.here] = true, strings.ReplaceAll(indent, "\t", "    ")+text
}

// mendKey mends "key:value" and "key = value", and reports whether it did.
func (m *mender) mendKey(e entry) bool {
	line := m.lines[m.here]
	if m.isFreeValue(e) {
		return false
	}
	at := joinedKeyPattern().FindStringSubmatchIndex(line[e.inner:min(len(line), e.inner+512)])
	switch {
	case at != nil:
		key, value := line[e.inner:e.inner+at[3]], line[e.inner+at[4]:]
		m.report(e.inner+at[3], 1, "a key needs a colon and then a space: write %s: %s", key, Clip(value))
		m.lines[m.here] = line[:e.inner] + key + ": " + value
	case e.inner == e.indent:
		m.report(e.indent, len(line), `this line is not of the form key: value; start a comment with #, a list's item with "- ", and indent a formula that goes on from the line above`)
		m.lines[m.here] = ""
	}
	return at != nil
}

// isFreeValue reports whether a line without a key may well be a value: a list's item, or that of the key above.
func (m *mender) isFreeValue(e entry) bool {
	text := m.lines[m.here][e.inner:]
	if at := joinedKeyPattern().FindStringSubmatchIndex(text[:min(len(text), 512)]); at != nil {
		return e.inner > e.indent && !strings.HasPrefix(text[at[3]:], ":")
	}
	if len(m.indents) == 0 {
		return e.inner > e.indent || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	}
	return e.inner > e.indent || m.opens && e.indent > m.indents[len(m.indents)-1]
}

// checkIndent checks that a line starts a block or lines up with one.
func (m *mender) checkIndent(e entry) {
	if m.lines[m.here] == "" || e.key == "" && e.inner == e.indent {
		return
	}
	closed := -1
	for len(m.indents) > 0 && m.indents[len(m.indents)-1] > e.indent {
		closed, m.indents = m.indents[len(m.indents)-1], m.indents[:len(m.indents)-1]
	}
	switch last := len(m.indents) - 1; {
	case last >= 0 && m.indents[last] == e.indent:
	case closed >= 0 && !m.hadTabs:
		m.report(e.indent, 1, "this line is indented by %s, which lines up with no line above; indent it by %d, or as far as another key of its map", Plural(e.indent, "space"), closed)
		m.indents = append(m.indents, e.indent)
	case !m.opens && last >= 0 && !m.hadTabs:
		m.report(e.indent, 1, "this line is indented further than the one above, which already has a value; indent it by %s, or give the key above only a block, as in architecture: and then kind: relu below it", Plural(m.indents[last], "space"))
		m.indents = append(m.indents, e.indent)
	default:
		m.indents = append(m.indents, e.indent)
	}
	if e.inner > e.indent && (e.key != "" || e.inner-e.indent > 2) {
		m.indents = append(m.indents, e.inner)
	}
}

// continuation returns the last line of a value: those below it that are indented further than its key or dash.
func (m *mender) continuation(e entry, stop func(line string) bool) int {
	indent := e.indent
	if e.key != "" {
		indent = e.inner
	} else if e.inner == e.indent {
		indent--
	}
	last := m.here
	for next := m.here + 1; next < len(m.lines); next++ {
		line := m.lines[next]
		if isBlank(line) {
			continue
		}
		if len(line)-len(strings.TrimLeft(line, " ")) <= indent || stop != nil && stop(line) {
			break
		}
		last = next
	}
	return last
}

// replace puts text in place of the value that starts on this line and ends on the last, and moves on to that.
func (m *mender) replace(e entry, last int, text string) {
	m.lines[m.here] = m.lines[m.here][:e.start] + text
	for m.here < last {
		m.here++
		m.lines[m.here] = ""
	}
}

// giveUp reports a mistake at a byte of the value, and puts a stand-in in its place.
func (m *mender) giveUp(e entry, last, offset int, format string, args ...any) {
	m.report(e.start+offset, 1, format, args...)
	m.replace(e, last, fmt.Sprintf("%s%d _", standInTag, len(m.mistakes)-1))
}

// needsQuotes reports a line that YAML mangles, and shows it as it should be.
func (m *mender) needsQuotes(e entry, offset int, cause, fixed string) {
	line := strings.TrimLeft(m.lines[m.here][:e.start], " ") + strings.Join(strings.Fields(fixed), " ")
	if runes := []rune(line); len(runes) > 200 {
		line = string(runes[:200]) + "…"
	}
	m.report(e.start+offset, 1, "%s; put the formula in quotes: %s", cause, line)
}

func quote(text string) string {
	if strings.ContainsAny(text, `"\`) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return `"` + text + `"`
}

func uncommented(line string) string {
	line, _, _ = strings.Cut(line, " #")
	return strings.TrimSpace(line)
}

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
	case text[0] == ']':
		m.giveUp(e, last, 0, "%s", closedInterval)
	case text[0] == '*' && !strings.Contains(m.text, "&"+strings.TrimPrefix(text, "*")):
		m.giveUp(e, last, 0, "YAML reads a leading * as an alias, but no anchor has this name; a formula needs a value before its *")
	case colon >= 0 && e.key != "" && !strings.Contains(text[:colon], "?") && e.key != "title" && joinedKeyPattern().MatchString(text):
		m.giveUp(e, last, colon, "a map inside a key goes in braces, or on indented lines below it: write %s: {%s}", e.key, Clip(text))
	case colon >= 0:
		colon = strings.Index(strings.Join(m.lines[m.here:last+1], " ")[e.start:]+" ", ": ")
		m.needsQuotes(e, max(colon, 0), `YAML reads ": " as the end of a key`, quote(text))
		m.replace(e, last, quote(text))
	case strings.ContainsRune("%@`>,}", rune(text[0])) || strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "? "):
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
	switch after, _, _ := strings.Cut(text[end+1:], "\n"); {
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
