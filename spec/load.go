package spec

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"approx/internal/limits"
)

// Documents reads the YAML of a file without checking its keys. There is always at least one document.
func Documents(file string, data []byte) []Document {
	text, err := DecodeText(data)
	src := &source{name: file, text: withoutIdleTabs(text)}
	if err == nil {
		err = src.checkIsText()
	}
	if err != nil {
		return []Document{{Mistakes: AsDiagnostics(err)}}
	}
	var documents []Document
	for _, c := range src.chunks() {
		documents = append(documents, c.load()...)
	}
	if len(documents) == 0 {
		const message = "the file is empty: a spec needs a target, a domain and an architecture; verify new prints one"
		return []Document{{Mistakes: Diagnostics{{File: file, Message: message}}}}
	}
	return documents
}

// A chunk is the text between two lines of ---. Each is parsed alone, so that a
// mistake in one spec does not hide the next.
type chunk struct {
	source      *source
	text        string
	linesBefore int
}

func (s *source) chunks() []chunk {
	var chunks []chunk
	var start, end, lines, linesBefore int
	hasContent := false
	flush := func() {
		if hasContent {
			chunks = append(chunks, chunk{s, s.text[start:end], linesBefore})
		}
		start = end
		linesBefore = lines
		hasContent = false
	}
	for line := range strings.Lines(s.text) {
		rest, hasDashes := strings.CutPrefix(line, "---")
		switch {
		case hasDashes && startsBlank(rest):
			flush()
			hasContent = !isBlank(rest)
		case strings.HasPrefix(line, "%YAML") || strings.HasPrefix(line, "%TAG"):
			flush() // a directive ends the document before it, and means nothing to a spec
		case !isBlank(line):
			hasContent = true
		}
		end += len(line)
		lines++
	}
	flush()
	return chunks
}

// load reads a chunk. If YAML refuses or mangles it, the lines at fault are
// explained and mended, and it is read again to find the mistakes in the rest.
func (c chunk) load() []Document {
	documents, mangled, err := c.decode(nil)
	if err != nil && strings.Contains(c.text, `\`) {
		c.text = withoutJSONEscapes(c.text)
		documents, mangled, err = c.decode(nil)
	}
	if err == nil && !mangled {
		return documents
	}
	mended, mistakes := c.mend()
	if len(mistakes) == 0 {
		if err != nil {
			return []Document{{Mistakes: AsDiagnostics(err)}}
		}
		return documents
	}
	documents, _, err = mended.decode(mistakes)
	if err != nil || len(documents) == 0 {
		documents = []Document{{}}
	}
	mistakes.Add(documents[0].Mistakes.Err())
	documents[0].Mistakes = AsDiagnostics(mistakes.Err())
	return documents
}

// decode parses a chunk, and reports whether YAML seems to have cut a formula up.
func (c chunk) decode(standIns Diagnostics) (documents []Document, mangled bool, err error) {
	text, lists := c.packLists()
	packed := len(lists)
	documents, mangled, err = c.convert(text, lists, standIns)
	if err == nil && packed > 0 && len(lists) > 0 { // what looked like a list was inside some text
		return c.convert(c.text, nil, standIns)
	}
	return documents, mangled, err
}

func (c chunk) convert(text string, lists map[place]*Value, standIns Diagnostics) (documents []Document, mangled bool, err error) {
	if err := c.checkDensity(text); err != nil {
		return nil, false, err
	}
	input := &lineReader{rest: text}
	decoder := yaml.NewDecoder(input)
	v := &converter{chunk: c, cursor: newCursor(text), lists: lists, standIns: standIns, anchors: map[*yaml.Node]*anchor{}}
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, v.mangled, nil
		} else if err != nil {
			return nil, false, c.explain(err, input.lines)
		}
		d := v.document(&node)
		if !d.Root.isEmpty() || d.Mistakes != nil {
			documents = append(documents, d)
		}
	}
}

// checkDensity refuses a file made of millions of tiny values other than plain
// numbers, since each takes yaml.v3 a hundred times its size.
func (c chunk) checkDensity(text string) error {
	values := 0
	for _, mark := range []string{",", "[", "{", "- ", ": "} {
		values += strings.Count(text, mark)
	}
	limit := max(limits.SeparateValues, len(text)/4)
	if values > limit {
		return c.diagnostic(1, 1, 1, fmt.Sprintf("this spec has more than the limit of %d separate values; write long lists as plain numbers, or as one formula in i and j", limit))
	}
	const bytesPerValue = 400 // yaml.v3's node, then a Value
	if err := limits.Process.Check(bytesPerValue * float64(values)); err != nil {
		return WithCause(c.diagnostic(1, 1, 1, fmt.Sprintf("reading this spec would need %v; write long lists as plain numbers", err)), err)
	}
	return nil
}

func (c chunk) diagnostic(line, column, width int, message string) Diagnostic {
	return c.source.diagnostic(c.linesBefore+line, column, width, message)
}

// A lineReader hands over one line at a time, to tell how far a parser got.
type lineReader struct {
	rest  string
	lines int
}

func (r *lineReader) Read(p []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	piece := r.rest[:min(len(p), len(r.rest))]
	end := strings.IndexByte(piece, '\n')
	if end >= 0 {
		piece, r.lines = piece[:end+1], r.lines+1
	}
	r.rest = r.rest[len(piece):]
	return copy(p, piece), nil
}

// explain words an error of yaml.v3 that no known slip accounts for. Its line is
// where the enclosing block starts, give or take one, so the range read is named too.
func (c chunk) explain(err error, linesRead int) error {
	problem, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, scanErr := fmt.Sscanf(problem, "line %d:", &line); scanErr == nil {
		_, problem, _ = strings.Cut(problem, ": ")
		if strings.HasPrefix(problem, "did not find expected") {
			line++ // its parser, unlike its scanner, counts from 0
		}
	}
	line = min(line, max(linesRead, 1))
	where := "this line"
	if linesRead > line {
		where = fmt.Sprintf("lines %d to %d", c.linesBefore+line, c.linesBefore+linesRead)
	}
	return c.diagnostic(line, 1, 1, fmt.Sprintf("this is not valid YAML (%s); check the indentation, brackets and quotes of %s", Clip(problem), where))
}
