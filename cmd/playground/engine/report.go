package engine

import (
	"strings"

	"approx/internal/report"
	"approx/spec"
)

// A Report is the verdict on one spec of a file.
type Report struct {
	report.Outline
	Spec      int       `json:"spec"`      // its place in the file, from 0
	Specs     int       `json:"specs"`     // how many the file has
	Enclosure string    `json:"enclosure"` // of the only case, as in "in [0.1, 0.2]"
	Messages  []Message `json:"messages,omitempty"`
	Sizes     []Size    `json:"sizes,omitempty"`
}

// A Message is a diagnostic, with the stretch of the editor's text that it is about.
type Message struct {
	Text   string `json:"text"`
	Note   bool   `json:"note"`   // it has no bearing on the verdict
	Line   int    `json:"line"`   // from 1; 0 if it is about no place in the editor
	Column int    `json:"column"` // from 1, in characters
	Width  int    `json:"width"`
}

// A Size is an option that sizes an architecture, and its value in the last case.
type Size struct {
	Architecture int    `json:"architecture"` // from 0
	Option       string `json:"option"`
	Value        int    `json:"value"`
	Least        int    `json:"least"`
}

func (s *checkedSpec) report(file string, index, count int) *Report {
	r := &Report{Outline: report.NewOutline(&s.result), Spec: index, Specs: count, Sizes: s.sizes()}
	cases := s.result.Cases
	if len(cases) == 1 && cases[0].Error != nil {
		r.Enclosure = cases[0].Error.String()
	}
	for _, d := range s.result.Diagnostics {
		r.Messages = append(r.Messages, newMessage(d, file))
	}
	return r
}

// newMessage places a diagnostic in the editor, which holds the named file.
func newMessage(d spec.Diagnostic, file string) Message {
	if d.File != "" && d.File != file {
		return Message{Text: d.Error(), Note: d.Note}
	}
	return Message{Text: d.Message, Note: d.Note, Line: d.Line, Column: d.Column, Width: len(strings.TrimSpace(d.Caret))}
}

// sizes lists the sizes that a slider could set: those that are the same in all the cases of their architecture.
func (s *checkedSpec) sizes() (sizes []Size) {
	if s.plan == nil || len(s.plan.Cases) != len(s.result.Cases) {
		return nil
	}
	cases := s.result.Cases
	for first, next := 0, 0; first < len(cases); first = next {
		size := cases[first].Size.Size
		isFixed := size != nil
		for ; next < len(cases) && cases[next].Architecture == cases[first].Architecture; next++ {
			other := cases[next].Size.Size
			isFixed = isFixed && other != nil && *other == *size
		}
		planned := s.plan.Cases[first]
		if !isFixed || planned.Construction == nil {
			continue
		}
		kind := planned.Construction
		_, isDeclared := spec.Find(planned.Spec.Architectures[planned.Architecture].Kind.Options, kind.Size)
		isImplied := planned.Size.Stated && !planned.Options.Has(kind.Size)
		if isDeclared && !isImplied {
			sizes = append(sizes, Size{Architecture: planned.Architecture, Option: kind.Size, Value: *size, Least: kind.Least})
		}
	}
	return sizes
}
