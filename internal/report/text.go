package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"approx/spec"
	"approx/verify/result"
)

// Detail is how much a text report says.
type Detail int

// The levels of detail.
const (
	Quiet   Detail = -1 // only specs that do not pass, and the total
	Normal  Detail = 0  // a line for each spec
	Verbose Detail = 1  // also enclosures, samples and every claim
)

// TextOptions adjust a text report.
type TextOptions struct {
	Detail Detail
	Colour bool
	// Width is the columns of the terminal, or 0 if lines may have any length.
	Width int
	// Files are those to come. The column of names is made wide enough for them.
	Files []string
}

const indent, gap = "    ", "  "

// NewText returns a Writer of the report for people.
func NewText(out io.Writer, options TextOptions) Writer {
	w := &textWriter{out: out, TextOptions: options, palette: palette(options.Colour)}
	for _, file := range options.Files {
		w.nameWidth = max(w.nameWidth, min(width(file), widestName))
	}
	if len(options.Files) > 1 {
		w.nameWidth += len("#1") // any of them may prove to hold several specs
	}
	return w
}

type textWriter struct {
	TextOptions
	palette
	out       io.Writer
	nameWidth int
	lines     []string
}

// line adds a line, in which users' text must be clean already.
func (w *textWriter) line(parts ...string) {
	w.lines = append(w.lines, strings.TrimRight(strings.Join(parts, gap), " ")+"\n")
}

func (w *textWriter) flush() error {
	text := strings.Join(w.lines, "")
	w.lines = nil
	if text == "" {
		return nil
	}
	_, err := io.WriteString(w.out, text)
	return err
}

func (w *textWriter) Add(r *result.Result) error {
	if w.Detail == Quiet && r.Status == result.Pass {
		return nil
	}
	w.headline(r)
	if len(r.Cases) > 1 && slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Error != nil }) {
		w.table(r)
	}
	if w.Detail == Verbose {
		w.particulars(r)
	}
	for _, d := range r.Diagnostics {
		w.diagnostic(r, d)
	}
	w.goldenDiff(r.GoldenDiff)
	return w.flush()
}

// placeOf returns what leads a diagnostic, such as "a.yaml:3:9: ", or "".
func placeOf(r *result.Result, d result.Diagnostic) string {
	if d.Line > 0 {
		return fmt.Sprintf("%s:%d:%d: ", cmp.Or(d.File, r.File), d.Line, d.Column)
	} else if d.File != "" {
		return d.File + ": "
	}
	return ""
}

func (w *textWriter) diagnostic(r *result.Result, d result.Diagnostic) {
	place := placeOf(r, d)
	lines, style := strings.Split(d.Message, "\n"), w.bold
	if d.Note {
		place, style = place+"note: ", w.dim
	}
	for i, line := range wrap(place+lines[0], w.Width-len(indent+gap)) {
		w.line(indent + strings.Repeat(gap, min(i, 1)) + style(Clean(line)))
	}
	if d.Source != "" && !d.Note {
		number := strconv.Itoa(d.Line)
		w.line(indent + w.dim("  "+number+" | ") + Clean(d.Source))
		w.line(indent + w.dim("  "+pad("", len(number))+" | ") + w.status(r.Status, d.Caret))
	}
	for _, paragraph := range lines[1:] {
		for _, line := range wrap(paragraph, w.Width-len(indent+gap)) {
			w.line(indent, Clean(line))
		}
	}
}

func (w *textWriter) goldenDiff(lines []string) {
	const most = 12
	for i, line := range lines {
		if i == most && w.Detail != Verbose {
			w.line(indent, fmt.Sprintf("and %d more; -v lists them", len(lines)-most))
			return
		}
		w.line(indent, Clean(line))
	}
}

func (w *textWriter) Close(s result.Summary) error {
	for _, path := range s.Orphans {
		w.line(w.status(result.Undecided, pad("orphan", w.layout().status)), Clean(path), orphanAdvice)
	}
	if w.Detail != Quiet && s.Total() > 0 {
		w.line()
	}
	w.line(w.status(s.Status, Total(s)) + w.dim(" ("+s.Elapsed.Round(time.Millisecond).String()+")"))
	missing := s.Goldens[result.GoldenMissing]
	if missing > 0 && w.Detail != Quiet && s.Status == result.Pass {
		w.line(w.dim(spec.Plural(missing, "spec") + " without a golden: --update records one"))
	}
	return w.flush()
}
