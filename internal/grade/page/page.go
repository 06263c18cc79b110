// Package page renders marks as self-contained HTML: a feedback page for each
// student, and the class at a glance for staff.
//
// The pages are the html/template files beside this one, which escape students' text. Styles and
// plots are inlined and there is no script, so a page can be sent on as one file.
package page

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"
	"unicode"

	"approx/internal/grade/mark"
	"approx/internal/report"
	"approx/spec"
)

//go:embed *.html *.css
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet": report.Stylesheet, "plots": report.Plots, "prose": report.Prose, "excerpt": report.Excerpt,
		"clean": report.Clean, "plural": spec.Plural,
		"ordinal": func(index int) int { return index + 1 },
		"signed":  func(p mark.Points) string { return fmt.Sprintf("%+g", p.Float()) },
		"percent": func(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) },
	}).ParseFS(files, "*"))
})

func render(name string, data any) ([]byte, error) {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	return page.Bytes(), err
}

// Feedback returns the page for one student.
func Feedback(title string, s mark.Student) ([]byte, error) {
	return render("feedback.html", struct {
		Title string
		mark.Student
	}{title, s})
}

// FileNames returns a name for each student's page: the ID and ".html", unless the ID
// is no safe name on every system. The names differ by more than letter case.
func FileNames(students []mark.Student) []string {
	names := make([]string, len(students))
	taken := map[string]bool{}
	// Safe IDs choose first, so that no odd ID can take a classmate's name.
	for _, wantSafe := range []bool{true, false} {
		for i, s := range students {
			stem := safeStem(s.ID)
			if (stem == s.ID) != wantSafe {
				continue
			}
			names[i] = stem + ".html"
			for n := 2; taken[strings.ToLower(names[i])]; n++ {
				names[i] = fmt.Sprintf("%s~%d.html", stem, n)
			}
			taken[strings.ToLower(names[i])] = true
		}
	}
	return names
}

func safeStem(id string) string {
	const longest = 200 // bytes
	stem := strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("-_.@ ", c) {
			return c
		}
		return '_'
	}, id)
	stem = strings.ToValidUTF8(stem[:min(len(stem), longest)], "")
	first, _, _ := strings.Cut(strings.ToUpper(stem), ".")
	isDevice := slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, first) ||
		len(first) == 4 && unicode.IsDigit(rune(first[3])) && (first[:3] == "COM" || first[:3] == "LPT")
	if first == "" || isDevice {
		return "_" + stem
	}
	return stem
}
