package spec

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// People paste weights as Python prints them. One cure serves every form, so a spec gets the
// advice once, and each such value stands in for that one mistake.

const (
	pythonAdvice = "this is how Python shows an array, a tensor or one of their numbers, and a spec takes plain lists; " +
		"print or dump its .tolist() instead, here and wherever else the spec has one"
	commasAdvice = "the items of a list are separated by commas: write %s, and for a difference put a space on both sides of the sign; " +
		"if Python printed this array, print its .tolist() instead, here and wherever else the spec has one"

	// pythonObjectTag starts what yaml.dump writes for an array or one of its numbers.
	pythonObjectTag = "!!python/object"
)

var (
	// pythonPattern matches the start of what NumPy, PyTorch, JAX and TensorFlow print.
	pythonPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[\[(,:]\s*)(?:(?:np|numpy|torch)\.(?:float|u?int|array|tensor)\d*\(|(?:[aA]rray|matrix|tensor)\([\[\d.-]|Parameter containing|<tf\.)`)
	})
	textPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'`) })
	numbersPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\[(?:[\s\[\]]|-?[\d.]+(?:e[-+]?\d+)?)+\]$`)
	})
	// gapPattern matches where two numbers or two rows have no comma between them.
	gapPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\d.\]])\s+([-\d.\[])`) })
)

// startsLikePython reports whether text starts as Python's printing of an array or a number does.
func startsLikePython(text string) bool {
	if !strings.ContainsAny(text, "(<") && !strings.HasPrefix(text, "Parameter") {
		return false
	}
	at := pythonPattern().FindStringIndex(text[:min(len(text), 32)])
	return at != nil && at[0] == 0
}

// mendPython replaces the entry's value by a stand-in, and reports true, if Python printed it.
func (m *mender) mendPython(e entry) bool {
	value := m.lines[m.here][e.start:]
	if strings.IndexAny(value, "[{") != 0 && !startsLikePython(value) {
		return false
	}
	text, last := m.bracketed(e)
	advice := pythonAdvice
	switch {
	case strings.IndexAny(text[len(text)-1:], ")]}>") < 0: // a title may start with such a word, and go on
		return false
	case pythonPattern().MatchString(textPattern().ReplaceAllString(text, "")):
	case !strings.Contains(text, ",") && numbersPattern().MatchString(text) && gapPattern().MatchString(text):
		fixed := gapPattern().ReplaceAllString(gapPattern().ReplaceAllString(text, "$1, $2"), "$1, $2") // matches overlap at a single digit
		advice = fmt.Sprintf(commasAdvice, Clip(fixed))
	default:
		return false
	}
	if m.pythonStandIn == "" {
		m.report(e.start, 1, "%s", advice)
		m.pythonStandIn = fmt.Sprintf("%s%d _", standInTag, len(m.mistakes)-1)
	}
	standIn := m.pythonStandIn
	if e.start == e.indent && len(m.blocks) > 0 { // pasted under its key, perhaps with no indentation
		standIn = strings.Repeat(" ", m.innermost().indent+1) + standIn
	} else {
		m.checkIndent(e)
	}
	m.replace(e, last, standIn)
	m.opens = false
	return true
}

// bracketed returns a value up to the line on which its brackets close. Python indents the later
// lines as if the first began at the margin, so their indentation says nothing.
func (m *mender) bracketed(e entry) (text string, last int) {
	var lines []string
	depth := 0
	for last = m.here; last < len(m.lines); last++ {
		line := m.lines[last]
		if last == m.here {
			line = line[e.start:]
		}
		line = uncommented(" " + line)
		lines = append(lines, line)
		for _, c := range textPattern().ReplaceAllString(line, "") {
			if strings.ContainsRune("([{", c) {
				depth++
			} else if strings.ContainsRune(")]}", c) {
				depth--
			}
		}
		announcesMore := strings.HasSuffix(line, "containing:") || strings.HasSuffix(line, "numpy=")
		if depth <= 0 && !announcesMore {
			return strings.Join(lines, " "), last
		}
	}
	return lines[0], m.here
}
