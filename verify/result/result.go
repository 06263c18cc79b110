// Package result holds the plain types that describe the outcome of a spec.
// Goldens, reports and grading all read them, and their JSON form is the
// output of `verify --format json`.
//
// A [Result] is one spec. It has a [Case] for each architecture at each point of
// the sweep, and a case has a [Claim] for each thing that was to be shown. Each has
// a [Status]. A measured value is an [Enclosure]: an estimate, and the bounds that
// were found for it.
package result

import (
	"slices"
	"strconv"
	"time"

	"approx/spec"
)

// Format is the version of the JSON output.
const Format = 1

// Result is the outcome of one spec.
type Result struct {
	File        string       `json:"file"`
	Title       string       `json:"title"`
	Status      Status       `json:"status"`
	Golden      GoldenState  `json:"golden,omitempty"`
	GoldenDiff  []string     `json:"golden_diff,omitempty"` // what drifted, a line per number
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	Fits        []Fit        `json:"fits,omitempty"`
	Cases       []Case       `json:"cases,omitempty"`

	Line    int           `json:"-"` // where the spec starts in its file
	Index   int           `json:"-"` // the spec's place in its file, from 0
	Hash    string        `json:"-"` // of the spec's meaning; set only when asked for
	Target  string        `json:"-"` // the formula as written, if there is one
	Plots   []Plot        `json:"-"` // set only when asked for
	Several bool          `json:"-"` // the file holds other specs too
	Elapsed time.Duration `json:"-"`
	// Interrupted means the run was cancelled, and Cases holds only those that finished.
	Interrupted bool `json:"interrupted,omitempty"`
}

// Name tells the spec from all others: its file, and its place there if it shares it.
func (r *Result) Name() string {
	if r.Several {
		return r.File + "#" + strconv.Itoa(r.Index+1)
	}
	return r.File
}

// Evidence returns the weakest that any of the cases has, or "" if none was measured.
func (r *Result) Evidence() Evidence {
	for _, evidence := range []Evidence{Sampled, Statistical, Proved} {
		if slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Evidence == evidence }) {
			return evidence
		}
	}
	return ""
}

// Report adds a diagnostic, unless it is already there, and lowers the
// verdict to status if that is worse. A mere note has status Pass.
func (r *Result) Report(status Status, d Diagnostic) {
	r.Status = r.Status.Worse(status)
	d.Note = status == Pass
	if d.File == r.File {
		d.File = ""
	}
	if !slices.Contains(r.Diagnostics, d) {
		r.Diagnostics = append(r.Diagnostics, d)
	}
}

// Diagnostic is a message about a spec.
type Diagnostic = spec.Diagnostic

// Fit is how one architecture's error falls with its size N over a sweep:
// about as N^Rate, or as exp(Decay·N).
type Fit struct {
	Construction string `json:"construction"`
	Rate         Number `json:"rate,omitzero"`
	Decay        Number `json:"decay,omitzero"`

	Architecture int `json:"-"` // the place in the spec's list, from 0
}
