package gradebook

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/report"
)

// A comment that has both of these ends is one that Fill wrote, and nobody has added to.
const (
	commentOpening = "Your mark: "
	commentClosing = "<br>(Written by verify.)"
)

// isOurComment reports whether replacing a cell of comments would lose nobody's words.
func isOurComment(text string) bool {
	return text == "" || strings.HasPrefix(text, commentOpening) && strings.HasSuffix(text, commentClosing)
}

// formulaStart matches where a spreadsheet that splits at semicolons would see a formula.
var formulaStart = regexp.MustCompile(`;[ =+@-]*[=+@-]`)

// commentCell returns a student's feedback as a quoted cell. Moodle shows it as HTML.
func commentCell(s mark.Student) string {
	lines := []string{fmt.Sprintf("%s%s of %s points.", commentOpening, s.Score, s.MaxScore)}
	for _, a := range s.Adjustments {
		lines = append(lines, a.String())
	}
	for _, p := range s.Problems {
		lines = append(lines, fmt.Sprintf("%s: %s/%s", p.ID, p.Score, p.MaxScore))
		for _, message := range p.Messages() {
			lines = append(lines, "• "+message)
		}
	}
	text := html.EscapeString(report.CleanLines(strings.Join(lines, "\n")))
	text = formulaStart.ReplaceAllStringFunc(text, strings.NewReplacer("=", "&#61;", "+", "&#43;", "-", "&#45;", "@", "&#64;").Replace)
	return `"` + strings.ReplaceAll(text, "\n", "<br>") + commentClosing + `"` // escaping has left no quote
}
