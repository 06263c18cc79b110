package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"
	"time"

	"approx/verify/result"
)

var (
	//go:embed page.css
	stylesheet string
	//go:embed page.html
	pageSource string
)

// templates are parsed when first needed, which most runs never do.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet": Stylesheet, "clean": CleanLines, "total": Total, "statuses": result.Statuses,
		"address": imageAddress,
	}).Parse(pageSource))
})

// imageAddress holds the image itself. As an image, an SVG file can run no script and load nothing.
func imageAddress(image result.Image) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(image.SVG))
}

// Stylesheet returns the rules that all of verify's pages share.
func Stylesheet() template.CSS { return template.CSS(stylesheet) }

// Plots returns plots as part of a page that has the [Stylesheet].
func Plots(plots []result.Plot) (template.HTML, error) {
	var part strings.Builder
	err := templates().ExecuteTemplate(&part, "plots", plots)
	return template.HTML(part.String()), err
}

// NewHTML returns a Writer that hands save one page, which needs no other file:
// a summary, and then each spec with its plots.
func NewHTML(save func([]byte) error) Writer { return &htmlWriter{save: save} }

type htmlWriter struct {
	save           func([]byte) error
	count          int
	rows, sections bytes.Buffer
}

func (w *htmlWriter) Add(r *result.Result) error {
	w.count++
	s := newSection(w.count, r)
	if err := templates().ExecuteTemplate(&w.rows, "row", s); err != nil {
		return err
	}
	return templates().ExecuteTemplate(&w.sections, "section", s)
}

func (w *htmlWriter) Close(s result.Summary) error {
	s.Elapsed = s.Elapsed.Round(time.Millisecond)
	var page bytes.Buffer
	page.Grow(2*w.rows.Len() + w.sections.Len() + 2*len(stylesheet))
	// The sections are copied in whole: a template would hold several more copies of them.
	err := templates().ExecuteTemplate(&page, "top", struct {
		result.Summary
		Rows         template.HTML
		OrphanAdvice string
	}{s, template.HTML(w.rows.String()), orphanAdvice})
	if err != nil {
		return err
	}
	page.Write(w.sections.Bytes())
	if err := templates().ExecuteTemplate(&page, "bottom", nil); err != nil {
		return err
	}
	return w.save(page.Bytes())
}
