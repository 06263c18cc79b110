package publish

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"approx/internal/grade/mark"
	"approx/internal/report"
	"approx/spec"
)

// text gathers lines. Those with tabs are aligned as a table.
type text struct{ strings.Builder }

func (t *text) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = report.Clean(cell)
	}
	t.WriteString(strings.Join(cells, "\t") + "\n")
}

// writeText shows one student's marks line by line, and a class's as a table.
func writeText(w io.Writer, class mark.Class) error {
	var t text
	t.line(class.Title)
	below := strays(class)
	if len(class.Students) == 1 {
		t.student(class.Students[0])
	} else {
		t.table(class)
		below = Attention(class)
	}
	for _, line := range below {
		t.line(line)
	}
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(aligned, t.String())
	if err != nil {
		return err
	}
	return aligned.Flush()
}

func (t *text) student(s mark.Student) {
	for _, p := range s.Problems {
		t.line()
		t.problem(p)
	}
	t.line()
	for _, u := range s.Unused {
		t.line("note: " + u.String())
	}
	for _, a := range s.Adjustments {
		t.line(strings.Join(strings.Fields(a.String()), " "))
	}
	t.line(fmt.Sprintf("%s: %s of %s points", s.Label(), s.Score, s.MaxScore))
	if s.Withheld > 0 {
		t.line(withheld(s.Tally))
	}
}

func withheld(t mark.Tally) string {
	if t.Withheld == mark.Round(1) {
		return "1 more point is checked only later, after you hand in."
	}
	return t.Withheld.String() + " more points are checked only later, after you hand in."
}

func (t *text) problem(p mark.Problem) {
	t.line(fmt.Sprintf("%s: %s/%s, %s", p.ID, p.Score, p.MaxScore, p.Status))
	for _, f := range p.Faults {
		t.line("  " + f.Error())
		for line := range strings.Lines(f.Excerpt()) {
			t.line("    | " + strings.TrimSuffix(line, "\n"))
		}
	}
	if p.Measured != nil {
		t.line("  " + p.Measured.Summary)
	}
	for _, l := range p.Lines {
		if len(p.Faults) > 0 && !l.Manual && !l.Adjusted && !p.Explains(l) {
			continue
		}
		t.line("  "+l.Verdict(), l.Score.String()+"/"+l.MaxScore.String(), l.Label())
		if p.Explains(l) {
			for remark := range strings.Lines(strings.Join(l.Remarks(), "\n")) {
				t.line("", "", strings.TrimSpace(remark))
			}
		}
	}
	for decision := range strings.Lines(strings.Join(p.Decisions(), "\n")) {
		t.line("  " + strings.TrimSpace(decision))
	}
	for _, note := range p.Notes {
		t.line("  note: " + note)
	}
}

func (t *text) table(class mark.Class) {
	t.line()
	t.line(append(append([]string{"student"}, class.ProblemIDs()...), "total")...)
	for _, s := range class.Students {
		cells := []string{s.Label()}
		for _, p := range s.Problems {
			cells = append(cells, cell(p))
		}
		t.line(append(cells, s.Score.String()+"/"+s.MaxScore.String())...)
	}
	t.line()
}

func cell(p mark.Problem) string {
	switch {
	case p.Status == mark.Graded:
		return p.Score.String()
	case p.Status == mark.Review || p.Score > 0:
		return p.Score.String() + " " + string(p.Status)
	}
	return string(p.Status)
}

// Attention lists what staff may have to act on, and then sums the class up.
func Attention(class mark.Class) (lines []string) {
	review := 0
	for _, s := range class.Students {
		for _, p := range s.Problems {
			if p.AnswerStatus == mark.Invalid && !p.Adjusted {
				lines = append(lines, fmt.Sprintf("invalid  %s, %s: %s", s.ID, p.ID, p.Faults[0]))
			}
			for i, l := range p.Lines {
				if l.Outcome == mark.Undecided && !l.Manual && !p.Adjusted {
					lines = append(lines, fmt.Sprintf("review   %s, %s: %s: %s (line %d)", s.ID, p.ID, l.Label(), l.Detail, i+1))
				}
			}
		}
		for _, u := range s.Unused {
			lines = append(lines, fmt.Sprintf("unused   %s: %s", s.ID, u))
		}
		if s.NeedsReview() {
			review++
		}
	}
	for _, u := range class.Unmarked() {
		lines = append(lines, fmt.Sprintf("manual   %s, line %d: %s to be marked with --adjust", u.Problem, u.Number, spec.Plural(len(u.Students), "student")))
	}
	lines = append(lines, strays(class)...)
	return append(lines, fmt.Sprintf("%s, mean %s of %s, %d to review", spec.Plural(len(class.Students), "student"), class.Mean(), class.MaxScore, review))
}

func strays(class mark.Class) (lines []string) {
	for _, file := range class.Strays {
		lines = append(lines, "unused   "+file+" belongs to no student")
	}
	return lines
}
