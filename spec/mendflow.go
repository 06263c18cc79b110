package spec

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

const closedInterval = "an interval includes both its ends, and is written in square brackets: [a, b]"

var (
	flowKeyPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_][\pL\d_-]* *:(\s|$|[\[{"'])`) })
	colonlessPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_]\w* +[\[{].*,`) })
	tuplePattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\([^()]*,[^()]*\)$`) })
	innerKeyPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^?]*\s([\pL_]\w*):\s`) })
)

// A flowReader reads a value in [] or {} as its writer meant it: unlike YAML, it
// keeps a formula together across the commas and brackets inside it.
type flowReader struct {
	text   string
	next   int
	fixed  strings.Builder // text up to copied, with the quotes that it needs
	copied int

	cause   string // why quotes are needed, or ""
	problem string // what no quotes can mend, or ""
	at      int    // of the problem, or else of the first cause
}

func (m *mender) mendFlow(e entry) {
	last := m.continuation(e, nil)
	next := last + 1
	if next < len(m.lines) && strings.IndexAny(strings.TrimSpace(m.lines[next]), "]}") == 0 {
		last = next
	}
	r := &flowReader{text: strings.Join(m.lines[m.here:last+1], "\n")[e.start:]}
	r.read()
	if r.problem != "" && len(m.blocks) == 0 {
		m.here = last // a whole document in braces is left to yaml.v3's own message
		return
	}
	if r.problem != "" {
		m.giveUp(e, last, r.at, "%s", r.problem)
		return
	}
	last = m.here + strings.Count(r.text[:r.next], "\n")
	if r.cause != "" {
		fixed := r.fixed.String() + r.text[r.copied:r.next]
		m.needsQuotes(e, r.at, r.cause, fixed)
		m.replace(e, last, strings.ReplaceAll(fixed, "\n", " "))
	}
	m.here = last
}

func (r *flowReader) fail(at int, problem string) {
	if r.problem == "" {
		r.at, r.problem = at, problem
	}
}

func (r *flowReader) read() {
	var open []int
	for r.problem == "" && r.next < len(r.text) {
		c := r.text[r.next]
		switch c {
		case '[', '{':
			open = append(open, r.next)
			r.next++
		case ']', '}':
			opener := r.text[open[len(open)-1]]
			if c != opener+2 { // ] and } are two after [ and { in ASCII
				r.fail(open[len(open)-1], "this "+string(opener)+" is closed by "+string(c)+"; close it with "+string(opener+2))
			}
			r.next++
			open = open[:len(open)-1]
			if len(open) == 0 {
				r.checkEnd()
				return
			}
			r.checkSeparated()
		default:
			r.readInner(c)
		}
	}
	opener := open[len(open)-1]
	r.fail(opener, "this "+r.text[opener:opener+1]+" is never closed; add "+string(r.text[opener]+2))
}

func (r *flowReader) readInner(c byte) {
	switch c {
	case ',':
		if r.startsItem() {
			r.fail(r.next, "a value is missing before this comma")
		}
		r.next++
	case ':':
		if r.startsItem() {
			r.fail(r.next, "this colon has no key before it; add the key, or remove the colon")
		}
		r.next++
	case ' ', '\t', '\n':
		r.next++
	case '#':
		line, _, _ := strings.Cut(r.text[r.next:], "\n")
		r.next += len(line)
	case '"', '\'':
		end := closingQuote(r.text[r.next:])
		if end < 0 {
			r.fail(r.next, "this quote is never closed")
		} else if c == '"' && badEscapePattern().MatchString(r.text[r.next:r.next+end]) {
			r.fail(r.next, backslashAdvice)
		}
		r.next += end + 1
		if end >= 0 && !strings.HasPrefix(strings.TrimLeft(r.text[r.next:], " "), ":") {
			r.checkSeparated()
		}
	default:
		r.readPlain()
	}
}

func (r *flowReader) startsItem() bool {
	before := strings.TrimRight(r.text[:r.next], " \n")
	return strings.ContainsRune(",[{", rune(before[len(before)-1]))
}

// checkSeparated looks at what follows an inner list, map or quote.
func (r *flowReader) checkSeparated() {
	rest := strings.TrimLeft(r.text[r.next:], " \t\n")
	switch {
	case strings.HasPrefix(rest, "^"):
		r.fail(r.next, "an interval has no powers: write domain: [a, b] with dim: d")
	case rest != "" && !strings.ContainsRune(",]}#", rune(rest[0])):
		r.fail(r.next, "a comma is missing here")
	}
}

// checkEnd looks at what follows the last bracket.
func (r *flowReader) checkEnd() {
	after, _, _ := strings.Cut(r.text[r.next:], "\n")
	after = strings.TrimSpace(after)
	switch {
	case isBlank(after):
	case strings.IndexAny(after, "^²³") == 0 || strings.HasPrefix(after, "**"):
		r.fail(r.next, "an interval has no powers: for a square or a cube write domain: [a, b], and on the next line dim: 2 or dim: 3")
	case strings.IndexAny(after, "x×*,[") == 0 && strings.Contains(after, "["):
		r.fail(r.next, "several lists go inside one more pair of brackets: write [[a, b], [c, d]]")
	case strings.IndexAny(after, ",;.") == 0:
		r.fail(r.next, "a line needs no "+after[:1]+" at its end; remove it")
	case strings.IndexAny(after, "]}") == 0:
		r.fail(r.next, "this bracket closes nothing; remove it")
	default:
		r.fail(r.next, "YAML reads a leading bracket as a list or map, and nothing may follow its end; in a formula group with ( )")
	}
}

func (r *flowReader) readPlain() {
	rest := r.text[r.next:]
	key := flowKeyPattern().FindString(rest[:min(len(rest), 80)])
	if key != "" {
		name, after, _ := strings.Cut(key, ":")
		if after == "[" || after == "{" {
			r.fail(r.next+len(name), fmt.Sprintf(joinedKeyAdvice, name, after+"..."))
		}
		r.next += len(name) + 1
		return
	}
	start := r.next
	end, stray := formulaEnd(rest)
	text := strings.TrimRight(rest[:end], " \t\n")
	r.next += max(end, 1)
	_, isNumber := ParseNumber(text)
	switch {
	case isNumber:
	case stray:
		r.fail(start+end, "this bracket does not match the one that opens the list; "+closedInterval)
	case innerKeyPattern().MatchString(text):
		r.fail(start, "a comma is missing before the key "+innerKeyPattern().FindStringSubmatch(text)[1])
	case colonlessPattern().MatchString(text):
		key, value, _ := strings.Cut(text, " ")
		r.fail(start+len(key), fmt.Sprintf(joinedKeyAdvice, key, Clip(value)))
	case strings.HasPrefix(text, "|"):
		r.fail(start, "bars are not part of a formula: write abs(x) for |x|")
	case tuplePattern().MatchString(text):
		r.fail(start, "a list goes in square brackets: write ["+Clip(text[1:len(text)-1])+"]")
	case strings.HasPrefix(text, "- "):
		r.fail(start, `YAML reads "- " as the start of an item; write a minus sign with no space after it`)
	case strings.ContainsAny(text, ",[]{}?") || strings.Contains(text, ": ") || strings.IndexAny(text, "%@`>") == 0:
		if r.cause == "" {
			r.at, r.cause = start, "inside [] or {} YAML cuts a formula up at its commas, brackets, ? and :"
		}
		r.fixed.WriteString(r.text[r.copied:start] + quote(text))
		r.copied = start + len(text)
	}
}

// formulaEnd returns the length of the formula at the start of text, and whether it
// ends at a bracket that only an open interval would have.
func formulaEnd(text string) (end int, stray bool) {
	var open []byte
	for i := range len(text) {
		c := text[i]
		switch {
		case c == '[' && len(open) == 0 && isBlank(text[i+1:]):
			return i, true
		case c == '(' || c == '[' || c == '{':
			open = append(open, c)
		case c == ')' && len(open) == 0:
			return i, isBlank(text[i+1:]) || strings.ContainsRune(",}", rune(text[i+1]))
		case c == ')' || c == ']' || c == '}':
			if len(open) == 0 || c != ')' && open[len(open)-1] == '(' {
				return i, false
			}
			open = open[:len(open)-1]
		case c == ',' && len(open) == 0, c == '#' && i > 0 && text[i-1] == ' ':
			return i, false
		}
	}
	return len(text), false
}
