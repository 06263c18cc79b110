package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"approx/internal/limits"
)

// A Diagnostic is one mistake in a file.
type Diagnostic struct {
	File         string
	Line, Column int // from 1, in characters; 0 if unknown
	Message      string

	// Source is the line, clipped if long and safe to print. The mistake starts
	// Offset characters into it and covers Width characters.
	Source        string
	Offset, Width int

	// Cause is set where the file is not at fault, as when the machine has too little memory for it.
	Cause error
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

// Error returns "file:line:column: message", without the parts that are unknown.
func (d Diagnostic) Error() string {
	place := d.File
	if d.Line > 0 {
		place = strings.TrimPrefix(fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column), ":")
	}
	if place == "" {
		return d.Message
	}
	return place + ": " + d.Message
}

// Caret returns the line to print under Source, or "" if there is no Source.
func (d Diagnostic) Caret() string {
	if d.Source == "" {
		return ""
	}
	return strings.Repeat(" ", d.Offset) + "^" + strings.Repeat("~", max(d.Width-1, 0))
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
