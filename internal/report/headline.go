package report

import (
	"strings"

	"approx/verify/result"
)

const (
	widestName    = 48
	evidenceWidth = len(result.Proved)
	goldenWidth   = len("golden " + result.GoldenMissing)
)

// columns are the widths of a spec's line. Lines are written as they come, so
// these are chosen beforehand, and a longer cell borrows from the next.
type columns struct{ status, name, kind, size, error int }

func (c columns) width() int {
	return c.status + c.name + c.kind + c.size + c.error + evidenceWidth + 5*len(gap)
}

// layout is how a spec's line is set.
type layout struct {
	columns
	folded bool // what was measured goes on a second line
	terse  bool // the golden's state is left to the diagnostics and the total
}

// layout returns the roomiest that the terminal holds.
func (w *textWriter) layout() layout {
	roomy, tight := columns{len(result.Undecided), w.nameWidth, 13, 12, 26}, columns{len(result.Pass), w.nameWidth, 9, 9, 21}
	for _, c := range []columns{roomy, tight} {
		spare := w.Width - c.width()
		if spare >= 0 || w.Width == 0 {
			return layout{columns: c, terse: w.Width > 0 && spare < len(gap)+goldenWidth}
		}
	}
	tight.status = roomy.status
	return layout{columns: tight, folded: true, terse: true}
}

// headline writes the spec's one line.
func (w *textWriter) headline(r *result.Result) {
	name := Clean(r.Name())
	w.nameWidth = max(w.nameWidth, min(width(name), widestName))
	l, d := w.layout(), digestOf(r)
	var line ruler
	line.add(string(r.Status), w.status(r.Status, string(r.Status)), l.status)
	line.add(name, name, l.name)
	if d != (digest{}) {
		if l.folded {
			w.line(line.String())
			line = ruler{}
			line.add("", "", l.status)
		}
		line.add(d.Kind, d.Kind, l.kind)
		line.add(d.Size, d.Size, l.size)
		line.add(d.Error, d.Error, l.error)
		line.add(d.Evidence, d.Evidence, evidenceWidth)
	}
	unsaid := r.Golden == result.GoldenMatch || l.terse
	if r.Golden != "" && r.Golden != result.GoldenOff && (!unsaid || w.Detail == Verbose) {
		note := "golden " + string(r.Golden)
		line.add(note, w.dim(note), goldenWidth)
	}
	w.line(line.String())
}

// ruler sets cells in columns. Those after one that overflows return to their places as soon as they can.
type ruler struct {
	strings.Builder
	used, next int // where the text ends, and where the next column starts
}

func (r *ruler) add(plain, painted string, room int) {
	start := r.next
	if r.used > 0 {
		start = max(start, r.used+len(gap))
	}
	r.next += room + len(gap)
	if plain != "" {
		r.WriteString(strings.Repeat(" ", start-r.used) + painted)
		r.used = start + width(plain)
	}
}
