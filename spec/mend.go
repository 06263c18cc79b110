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
	blocks   []block // those that are open
	opens    bool    // the last entry has no value yet, so a deeper block may follow
	hadTabs  bool
	anchors  map[string]bool
	mistakes Diagnostics

	pythonStandIn string // for every value that Python printed, once there has been one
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
	m := &mender{chunk: c, lines: strings.Split(c.text, "\n"), opens: true, anchors: wordsAfter("&", c.text)}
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
	if isBlank(line) || strings.HasPrefix(line, "...") || strings.HasPrefix(line, "---") && startsBlank(line[3:]) {
		return
	}
	e := m.entry()
	if m.mendPython(e) {
		return
	}
	if e.key == "" && !m.isFreeValue(e) {
		m.mendKeyless(e)
	}
	if isBlank(m.lines[m.here]) {
		return
	}
	e = m.entry()
	m.checkIndent(e)
	value := m.lines[m.here][e.start:]
	m.opens = isBlank(value)
	if m.opens {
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

// mendKeyless mends a line that should have a key or a dash, or else blanks it.
func (m *mender) mendKeyless(e entry) {
	line := m.lines[m.here]
	text, mended := line[e.inner:], ""
	at := joinedKeyPattern().FindStringSubmatchIndex(text[:min(len(text), 512)])
	switch {
	case at != nil:
		key, value := text[:at[3]], text[at[4]:]
		m.report(e.inner+at[3], 1, joinedKeyAdvice, key, Clip(value))
		mended = line[:e.inner] + key + ": " + value
	case startsWithKey(text) || firstWord(text) == "kind":
		word := firstWord(text)
		value := strings.TrimLeft(text[len(word):], " ;")
		m.report(e.inner+len(word), 1, joinedKeyAdvice, word, Clip(value))
		mended = line[:e.inner] + word + ": " + value
	case strings.HasPrefix(text, "```"):
		m.report(e.inner, 3, "this line is Markdown's fence around a spec, and no part of it; remove it")
	case strings.HasPrefix(text, "<<<<<<<") || strings.HasPrefix(text, "=======") || strings.HasPrefix(text, ">>>>>>>"):
		m.report(e.inner, 7, "this line marks a merge conflict; keep one side of it, and remove the marks")
	case strings.Trim(text, "-–— ") == "":
		m.report(e.inner, len(text), "specs are separated by a line of exactly three dashes, not indented: ---")
	case text[0] == '-':
		m.report(e.inner, 1, "a list's item needs a space after its dash: write - %s", Clip(text[1:]))
	default:
		m.report(e.inner, len(text), `this line is not of the form key: value; start a comment with #, a list's item with "- ", and indent a formula that goes on from the line above`)
	}
	m.lines[m.here] = mended
}

const joinedKeyAdvice = "a key needs a colon and then a space: write %s: %s"

// isFreeValue reports whether a line without a key may well be a value: a list's item, or that of the key above.
func (m *mender) isFreeValue(e entry) bool {
	text := m.lines[m.here][e.inner:]
	at := joinedKeyPattern().FindStringSubmatchIndex(text[:min(len(text), 512)])
	if at != nil {
		return e.inner > e.indent && !strings.HasPrefix(text[at[3]:], ":")
	}
	if len(m.blocks) == 0 {
		return e.inner > e.indent || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	}
	return e.inner > e.indent || m.opens && e.indent > m.innermost().indent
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
	text := uncommented(m.lines[m.here][e.start:])
	if equalWords(e.key, "title") {
		m.needsQuotes(e, offset, "YAML gives a meaning to a character of this title", quote(text))
	} else {
		m.report(e.start+offset, 1, format, args...)
	}
	m.replace(e, last, fmt.Sprintf("%s%d _", standInTag, len(m.mistakes)-1))
}

// needsQuotes reports a line that YAML mangles, and shows it as it should be.
func (m *mender) needsQuotes(e entry, offset int, cause, fixed string) {
	line := strings.TrimLeft(m.lines[m.here][:e.start], " ") + strings.Join(strings.Fields(fixed), " ")
	runes := []rune(line)
	if len(runes) > 200 {
		line = string(runes[:200]) + "…"
	}
	m.report(e.start+offset, 1, "%s; put it in quotes: %s", cause, line)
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
