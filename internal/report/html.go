package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"slices"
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
		"address": imageAddress, "prose": Prose, "excerpt": Excerpt,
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
	openings       []opening
	rows, sections bytes.Buffer
}

// An opening starts a spec's section. It is written last, once the next failure is known.
type opening struct {
	Status result.Status
	Number int
	Next   int // the number of the next spec that does not pass, or 0
	length int // of the rest of the section
}

// linkFailures sets each opening's Next, and returns the number of the first spec that does not pass, or 0.
func (w *htmlWriter) linkFailures() (next int) {
	for i, o := range slices.Backward(w.openings) {
		w.openings[i].Next = next
		if o.Status != result.Pass {
			next = o.Number
		}
	}
	return next
}

func (w *htmlWriter) Add(r *result.Result) error {
	s := newSection(len(w.openings)+1, r)
	if err := templates().ExecuteTemplate(&w.rows, "row", s); err != nil {
		return err
	}
	start := w.sections.Len()
	err := templates().ExecuteTemplate(&w.sections, "section", s)
	w.openings = append(w.openings, opening{Status: r.Status, Number: s.Number, length: w.sections.Len() - start})
	return err
}

func (w *htmlWriter) Close(s result.Summary) error {
	s.Elapsed = s.Elapsed.Round(time.Millisecond)
	var page bytes.Buffer
	page.Grow(4*w.rows.Len() + w.sections.Len() + 2*len(stylesheet))
	// The sections are copied in whole: a template would hold several more copies of them.
	err := templates().ExecuteTemplate(&page, "top", struct {
		result.Summary
		Rows         template.HTML
		OrphanAdvice string
		First        int
	}{s, template.HTML(w.rows.String()), orphanAdvice, w.linkFailures()})
	if err != nil {
		return err
	}
	for _, o := range w.openings {
		err = templates().ExecuteTemplate(&page, "opening", o)
		if err != nil {
			return err
		}
		page.Write(w.sections.Next(o.length))
	}
	if err := templates().ExecuteTemplate(&page, "bottom", nil); err != nil {
		return err
	}
	return w.save(page.Bytes())
}
