// Package verify builds the approximant that a spec declares, measures its
// error, proves a bound on it and decides the spec's claims.
//
// [Parse] or [Load] reads specs and [Run] checks one. Package batch adds
// folders and goldens, as the command does.
package verify

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/parallel"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

// Options adjust a run. The zero value suits an ordinary spec.
type Options struct {
	// Settings hold overrides of the spec's values, its limits, and how it reads files.
	resolve.Settings
	// Jobs is how many goroutines share the work; 0 means one per processor.
	// It changes no digit of a result.
	Jobs int
	// Fingerprint fills in what a golden needs: the spec's Hash and each case's Probes.
	Fingerprint bool
	// Keep fills in each case's Subject, which holds its model in memory.
	// With Sparing, only one case of each architecture keeps it: the last with the worst verdict.
	Keep, Sparing bool
	// Finish may add to each result before Run returns it, as plots do.
	Finish func(context.Context, *result.Result)
	// Rubric judges an answer by the spec's `expect` alone: epsilon makes no
	// claim, and an architecture must state its size.
	Rubric bool
	// Effort multiplies the spec's own `effort`; 0 stands for 1.
	Effort float64
	// Admit sees each case's kind before anything is built, and Vet each model
	// before it is measured. An error from either makes the spec invalid.
	Admit func(*resolve.Case, *construct.Kind) error
	Vet   func(*resolve.Case, model.Model) error
	// Progress hears how far a stage of long work has come.
	// Like Admit and Vet, it may be called from several goroutines at once.
	Progress func(stage string, fraction float64)
}

// Parse reads the specs in data, which came from the named file. There is
// always at least one. [Run] reports their mistakes.
func Parse(file string, data []byte) []*spec.Spec {
	return spec.Parse(file, data, construct.Declarations())
}

// Load reads the specs in a file.
func Load(file string) ([]*spec.Spec, error) {
	data, err := resolve.ReadFile("", file, resolve.SpecLimits().SpecBytes)
	if err != nil {
		return nil, err
	}
	return Parse(file, data), nil
}

// Run checks a spec. Whatever is wrong with it is in the result: Run does not
// panic. If ctx ends first, the result is Interrupted and does not pass.
func Run(ctx context.Context, s *spec.Spec, options Options) result.Result {
	start := time.Now()
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	r := &run{Options: options, result: result.Result{File: s.File, Title: s.Title, Line: s.Root.Line(), Status: result.Pass}}
	err := parallel.Protect(func() error { return r.spec(ctx, s) })
	if err != nil && ctx.Err() != nil {
		r.result.Interrupted = true
		r.result.Report(result.Undecided, result.Diagnostic{Message: "interrupted before it was finished"})
	} else {
		Reject(&r.result, err)
	}
	r.result.Elapsed = time.Since(start)
	if s.Target.IsScalar() {
		r.result.Target = s.Target.Text
	}
	if options.Finish != nil {
		options.Finish(ctx, &r.result)
	}
	return r.result
}

// Reject makes r invalid for the mistakes in err, if there are any.
func Reject(r *result.Result, err error) {
	for _, d := range spec.AsDiagnostics(err) {
		r.Report(result.Invalid, diagnostic(r.File, d))
	}
}

func diagnostic(file string, d spec.Diagnostic) result.Diagnostic {
	if d.File == file {
		d.File = ""
	}
	return result.Diagnostic{File: d.File, Line: d.Line, Column: d.Column, Message: d.Message, Source: d.Source, Caret: d.Caret()}
}
