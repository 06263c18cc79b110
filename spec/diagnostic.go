package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"approx/internal/limits"
)

// A Diagnostic is a message about a place in a file: a mistake, a finding or a note.
type Diagnostic struct {
	File    string `json:"file,omitempty"`   // in a result, only where it is not the spec's own
	Line    int    `json:"line,omitempty"`   // from 1; 0 if the message is about no place in particular
	Column  int    `json:"column,omitempty"` // likewise, in characters
	Message string `json:"message"`
	Note    bool   `json:"note,omitempty"` // it has no bearing on the verdict

	Source string `json:"-"` // the text of the line, clipped if long and safe to print
	Caret  string `json:"-"` // the line to print under Source

	// Doubt says that nothing is shown to be wrong, and nothing to be right: the verdict is undecided.
	Doubt bool `json:"-"`
	// Cause is set where the file is not at fault, as when the machine has too little memory for it.
	Cause error `json:"-"`
}

// Unwrap returns the Cause.
func (d Diagnostic) Unwrap() error { return d.Cause }

// WithCause returns the mistakes in err, each with that Cause, which must be comparable.
func WithCause(err, cause error) error {
	mistakes := AsDiagnostics(err)
	for i := range mistakes {
		mistakes[i].Cause = cause
	}
	return mistakes.Err()
}

// AsDoubt returns the mistakes in err, each as a Doubt.
func AsDoubt(err error) error {
	doubts := AsDiagnostics(err)
	for i := range doubts {
		doubts[i].Doubt = true
	}
	return doubts.Err()
}

// Place returns "file:line:column", without the parts that are unknown.
func (d Diagnostic) Place() string {
	if d.Line == 0 {
		return d.File
	}
	return strings.TrimPrefix(fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column), ":")
}

// Error returns the place, if it is known, and the message.
func (d Diagnostic) Error() string {
	if d.Place() == "" {
		return d.Message
	}
	return d.Place() + ": " + d.Message
}

// Excerpt returns Source over Caret, or "" if there is no Source.
func (d Diagnostic) Excerpt() string {
	if d.Source == "" {
		return ""
	}
	return d.Source + "\n" + d.Caret
}

// Diagnostics is a list of mistakes, and an error.
type Diagnostics []Diagnostic

// maxDiagnostics keeps a file that is wrong throughout from flooding the terminal.
const maxDiagnostics = 50

// Error returns the mistakes, one on each line.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the mistakes, so that errors.As finds their causes.
func (ds Diagnostics) Unwrap() []error {
	errs := make([]error, len(ds))
	for i, d := range ds {
		errs[i] = d
	}
	return errs
}

// Add records the mistakes in err, if any, but none twice. It reports whether err is nil.
func (ds *Diagnostics) Add(err error) (ok bool) {
	for _, d := range AsDiagnostics(err) {
		if !ds.Full() && !slices.Contains(*ds, d) {
			*ds = append(*ds, d)
		}
	}
	return err == nil
}

// Full reports whether the list takes no more, so that looking further is pointless.
func (ds Diagnostics) Full() bool { return len(ds) >= maxDiagnostics }

// Err returns the mistakes in the order of their lines, or nil if there are none.
func (ds Diagnostics) Err() error {
	if len(ds) == 0 {
		return nil
	}
	return Diagnostics(slices.SortedStableFunc(slices.Values(ds), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	}))
}

// AsDiagnostics returns the mistakes that err holds. Any other error becomes one without a position.
func AsDiagnostics(err error) Diagnostics {
	if err == nil {
		return nil
	}
	if ds, ok := err.(Diagnostics); ok { //nolint:errorlint // one that is wrapped is found below
		return ds
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all Diagnostics
		for _, part := range joined.Unwrap() {
			all.Add(part)
		}
		return all
	}
	if ds, ok := errors.AsType[Diagnostics](err); ok {
		return ds
	}
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return Diagnostics{d}
	}
	if memory, ok := errors.AsType[limits.MemoryError](err); ok {
		return Diagnostics{{Message: err.Error(), Cause: memory}}
	}
	return Diagnostics{{Message: err.Error()}}
}

// Errorf returns a Diagnostic that points at v, which may be nil.
func (v *Value) Errorf(format string, args ...any) error {
	if !v.IsScalar() {
		return v.ErrorAt(0, 1, format, args...)
	}
	return v.ErrorAt(0, len([]rune(v.Text)), format, args...)
}

// ErrorAt returns a Diagnostic that points at width characters of a scalar's text, from offset.
func (v *Value) ErrorAt(offset, width int, format string, args ...any) error {
	if v != nil && v.mistake != nil {
		return *v.mistake
	}
	message := fmt.Sprintf(format, args...)
	if v == nil || v.source == nil {
		return Diagnostic{Message: Printable(message)}
	}
	line, column := v.locate(offset)
	return v.source.diagnostic(line, column, width, message)
}

// Locate places err at v, unless it is nil or has a position already.
func (v *Value) Locate(err error) error {
	var placed Diagnostics
	for _, d := range AsDiagnostics(err) {
		if d.Line == 0 {
			placed.Add(WithCause(v.Errorf("%s", d.Message), d.Cause))
		} else {
			placed.Add(d)
		}
	}
	return placed.Err()
}
