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
	textPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'`) })
	// numbersPattern matches brackets and numbers, with no comma among them.
	numbersPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\[(?:[\s\[\]]|-?[\d.]+(?:e[-+]?\d+)?)+\]`)
	})
	// numberPattern matches one number as NumPy 2 and PyTorch print it.
	numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`np\.(?:float|u?int)\d+\(|\btensor\(-?\d+\.`) })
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
	printed, advice := findPython(textPattern().ReplaceAllString(text, ""))
	endsAtBracket := strings.ContainsAny(text[len(text)-1:], ")]}>") // a title may start with such a word, and go on
	if printed == "" || !endsAtBracket {
		return false
	}
	if m.pythonStandIn == "" {
		written := strings.Join(m.lines[m.here:last+1], "\n")[e.start:]
		m.report(e.start+max(strings.Index(written, strings.Fields(printed)[0]), 0), 1, "%s", advice)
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

// findPython returns the start of the first thing in text that Python printed, if any, and the advice on it.
func findPython(text string) (printed, advice string) {
	printed = pythonPattern().FindString(text)
	if printed != "" {
		return strings.TrimLeft(printed, "[(,: \t"), pythonAdvice
	}
	for _, list := range numbersPattern().FindAllString(text, -1) {
		if gapPattern().MatchString(list) {
			fixed := gapPattern().ReplaceAllString(list, "$1, $2")
			fixed = gapPattern().ReplaceAllString(fixed, "$1, $2") // matches overlap at a single digit
			return list, fmt.Sprintf(commasAdvice, Clip(fixed))
		}
	}
	return "", ""
}

// withoutPythonNumber returns a number or formula, or a stand-in if Python printed a number into it.
func (c *checker) withoutPythonNumber(v *Value) *Value {
	mayHaveOne := strings.Contains(v.Text, "np.") || strings.Contains(v.Text, "tensor(")
	if !mayHaveOne || !numberPattern().MatchString(v.Text) {
		return v
	}
	if c.python == nil {
		c.python = *c.refuse(v, pythonAdvice).mistake
	}
	return v.broken(c.python)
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
