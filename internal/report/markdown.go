package report

import (
	"fmt"
	"strings"

	"approx/verify/result"
)

// MarkdownLimit is the most bytes of a Markdown report: what GitHub takes as a step's summary.
const MarkdownLimit = 1 << 20

// NewMarkdown returns a Writer that hands save a report in GitHub's Markdown.
// It leaves out what would take it past limit bytes, passing specs first.
func NewMarkdown(limit int, save func([]byte) error) Writer {
	const frame = 1 << 10 // more than the headings take
	return &markdownWriter{save: save, room: limit - frame}
}

type markdownWriter struct {
	save                     func([]byte) error
	room                     int
	others, details, passing excerpt
}

// excerpt is the first items of a list, as many as a report could hold.
type excerpt struct {
	items        []string
	count, bytes int
}

func (e *excerpt) add(item string) {
	e.count++
	if e.bytes < MarkdownLimit {
		e.items, e.bytes = append(e.items, item), e.bytes+len(item)
	}
}

func (w *markdownWriter) Add(r *result.Result) error {
	d, name := digestOf(r), slashed(r.Name())
	row := tableRow(verdictCell(r.Status), codeCell(name), d.Kind, d.Size, strings.NewReplacer("<=", "≤", ">", "&gt;").Replace(d.Error), d.Evidence, string(r.Golden))
	if r.Status == result.Pass {
		w.passing.add(row)
		return nil
	}
	w.others.add(row)
	text := explanation(r)
	fence := backticks(text, 3)
	w.details.add(fmt.Sprintf("\n#### %s\n\n%stext\n%s%s\n", codeSpan(name), fence, text, fence))
	return nil
}

func (w *markdownWriter) Close(s result.Summary) error {
	for _, path := range s.Orphans {
		w.others.add(tableRow(verdictSign(s.OrphanStatus)+" orphan", codeCell(slashed(path)), "", "", "", "", orphanAdvice))
	}
	var page strings.Builder
	fmt.Fprintf(&page, "### %s verify: %s\n", verdictSign(s.Status), Total(s))
	page.WriteString(table(w.take(&w.others, "rows")))
	page.WriteString(w.take(&w.details, "explanations"))
	rows := table(w.take(&w.passing, "rows"))
	if rows != "" && w.others.count > 0 {
		fmt.Fprintf(&page, "\n<details><summary>%d more that pass</summary>\n%s\n</details>\n", w.passing.count, rows)
	} else {
		page.WriteString(rows)
	}
	return w.save([]byte(page.String()))
}

// take returns the items that there is still room for, and says how many are not.
func (w *markdownWriter) take(e *excerpt, noun string) string {
	var text strings.Builder
	left := e.count
	for _, item := range e.items {
		if len(item) <= w.room {
			text.WriteString(item)
			w.room, left = w.room-len(item), left-1
		}
	}
	if left > 0 {
		fmt.Fprintf(&text, "\nThere is no room for %d more %s.\n", left, noun)
	}
	return text.String()
}

func table(rows string) string {
	if rows == "" {
		return ""
	}
	return "\n" + tableRow("verdict", "spec", "kind", "size", "error", "evidence", "golden") + "|" + strings.Repeat("---|", 7) + "\n" + rows
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func verdictCell(s result.Status) string { return verdictSign(s) + " " + string(s) }

func verdictSign(s result.Status) string {
	switch s {
	case result.Fail, result.Invalid:
		return "❌"
	case result.Undecided:
		return "❔"
	}
	return "✅"
}

// codeSpan quotes one line. Unlike escapes, it also keeps mentions, links and emoji from forming.
func codeSpan(line string) string {
	fence := backticks(line, 1)
	if len(fence) > 1 {
		line = " " + line + " "
	}
	return fence + line + fence
}

// codeCell is a codeSpan for a table, whose cells end at a bar even inside one.
func codeCell(line string) string { return strings.ReplaceAll(codeSpan(line), "|", `\|`) }

// backticks returns at least that many backticks, and more than any run of them in text.
func backticks(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
