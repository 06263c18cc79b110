// Package engine answers the playground's requests with the same code that the command runs.
//
// The page sends a [Request] and its files, and hears [Event]s until the job is done. There are four jobs:
//
//   - check runs a file of specs, and sends each one's report and then its plots (check.go, draw.go).
//   - save makes a file to download: a picture, or the weights (save.go).
//   - describe lists the problems of a handout (problems.go).
//   - mark grades the answer to one of them (mark.go).
//
// A request holds all that its job needs, so the page cancels one by ending the worker that runs it.
// Nothing here knows of a browser: package wasm joins the two, and web/src/engine/protocol.ts mirrors the types.
package engine

import (
	"context"
	"fmt"

	"approx/internal/parallel"
)

// A Request is one job.
type Request struct {
	Job string `json:"job"`
	// Name is the file that the job is about: the specs, or the assignment.
	Name string `json:"name"`
	View View   `json:"view"`

	Spec    int    `json:"spec"`    // to save: its place in the file, from 0
	Format  string `json:"format"`  // to save: a file's extension
	Problem string `json:"problem"` // to mark: its ID
	Draws   bool   `json:"draws"`   // to mark: whether plots follow

	Files   Files `json:"-"` // Name, and those that it may read
	Answers Files `json:"-"` // to mark: all that the student would hand in
}

// A View says what to draw.
type View struct {
	Units bool    `json:"units"` // what each hidden unit adds
	Zoom  float64 `json:"zoom"`  // around the worst point
	// Cases holds the label of the case that is chosen, by the place of its spec.
	Cases map[int]string `json:"cases"`
}

// An Event is news of a job. One of its pointers is set.
type Event struct {
	Progress *Progress   `json:"progress,omitempty"`
	Report   *Report     `json:"report,omitempty"`
	Drawing  *Drawing    `json:"drawing,omitempty"`
	Saved    *Saved      `json:"saved,omitempty"`
	Problems *Assignment `json:"problems,omitempty"`
	Marks    *Marks      `json:"marks,omitempty"`
}

// An Engine serves one request at a time. The zero Engine is ready.
type Engine struct {
	// last is kept so that another view of the same specs, or a download, does not prove them again.
	last    *checkedFile
	handout *readHandout
}

// Serve does a job and tells send of it. A wrong spec or answer is no error: its report says what is wrong.
func (e *Engine) Serve(ctx context.Context, r Request, send func(Event)) error {
	return parallel.Protect(func() error {
		switch r.Job {
		case "check":
			return e.check(ctx, r, send)
		case "save":
			return e.save(ctx, r, send)
		case "describe":
			return e.describe(ctx, r, send)
		case "mark":
			return e.mark(ctx, r, send)
		}
		return fmt.Errorf("there is no job %q", r.Job)
	})
}
