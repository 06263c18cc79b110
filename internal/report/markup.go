package report

import (
	"html/template"
	"regexp"
	"strings"
	"sync"

	"approx/spec"
)

var scientific = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d[\d.]{0,24}e[-+]\d{1,3}`) })

// Prose returns text for a page. A browser may end a line after any hyphen, so each number with an exponent is kept whole.
func Prose(text string) template.HTML {
	text = CleanLines(text)
	var page strings.Builder
	copied := 0
	for _, at := range scientific().FindAllStringIndex(text, -1) {
		page.WriteString(template.HTMLEscapeString(text[copied:at[0]]))
		page.WriteString(`<span class="number">` + text[at[0]:at[1]] + `</span>`)
		copied = at[1]
	}
	page.WriteString(template.HTMLEscapeString(text[copied:]))
	return template.HTML(page.String())
}

// The columns of a line of code that fit on a desk's screen, and on a phone's.
const roomyColumns, tightColumns = 80, 32

// Excerpt returns the line of a mistake over its caret, for a page that has the [Stylesheet].
// The line is cut to the part around the caret, more closely for a narrow screen.
func Excerpt(d spec.Diagnostic) template.HTML {
	if d.Source == "" {
		return ""
	}
	block := func(class string, columns int) string {
		source, caret := aroundCaret(Clean(d.Source), d.Caret, columns)
		return `<pre class="excerpt ` + class + `">` + template.HTMLEscapeString(source) + "\n<b>" + template.HTMLEscapeString(caret) + "</b></pre>"
	}
	return template.HTML(block("roomy", roomyColumns) + block("tight", tightColumns))
}

// aroundCaret cuts a line, and the line of carets under it, to so many columns.
func aroundCaret(source, caret string, columns int) (shortSource, shortCaret string) {
	letters := []rune(source)
	indent := len(caret) - len(strings.TrimLeft(caret, " "))
	start := max(min(indent-columns/2, max(len(letters), indent+1)-columns), 0)
	start = min(start, len(letters))
	end := min(start+columns, len(letters))
	shown := letters[start:end]
	if start > 0 && len(shown) > 0 {
		shown[0] = '…'
	}
	if end < len(letters) {
		shown[len(shown)-1] = '…'
	}
	return string(shown), caret[start:min(start+columns, len(caret))]
}
