// Package report writes results for people and for programs.
//
// Each format is a [Writer] in a file of its own. It is handed one result at a time, and then the summary. Text and
// JSON are written as they come; the others need totals, and wait for the end. The formats share their words for
// sizes and errors (phrase.go) and a spec's one-line summary (digest.go).
//
// Specs may come from strangers, so their text passes through [Clean] before a terminal or a CI log sees it.
package report

import (
	"errors"

	"approx/verify/result"
)

// Writer writes a run's results as they come.
type Writer interface {
	// Add writes the result of one spec.
	Add(*result.Result) error
	// Close writes the summary, and whatever had to wait for it.
	Close(result.Summary) error
}

// Writers is a Writer that writes every one of its reports.
type Writers []Writer

// Add implements Writer.
func (all Writers) Add(r *result.Result) (err error) {
	for _, w := range all {
		err = errors.Join(err, w.Add(r))
	}
	return err
}

// Close implements Writer.
func (all Writers) Close(s result.Summary) (err error) {
	for _, w := range all {
		err = errors.Join(err, w.Close(s))
	}
	return err
}
