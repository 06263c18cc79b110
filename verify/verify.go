// Package verify builds the approximant that a spec declares, measures its
// error, proves a bound on it and decides the spec's claims.
//
// [Parse] or [Load] reads specs, and [Run] checks one. Package batch adds
// folders and goldens, as the command does.
//
// Run is four steps, each of which takes the value that the one before has made:
//
//   - [Prepare] turns a spec into a [Plan]: a [Case] for each architecture at each point of the sweep.
//   - [Build] makes the weights of one case.
//   - [Judge] measures what was built and decides the case's claims.
//   - [Plan.Conclude] decides the claims on whole sweeps, and gathers the result.
//
// A program that wants to look at a model before it is judged, or to check
// only some cases, calls them itself. The grader and the plots do.
package verify

import (
	"context"

	"approx/internal/construct"
	"approx/internal/limits"
	"approx/internal/parallel"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

// Settings hold overrides of a spec's values, its limits, and how it reads files.
type Settings = resolve.Settings

// Limits bound what a spec may ask for.
type Limits = limits.Limits

// Options adjust a run. The zero value suits an ordinary spec.
type Options struct {
	Settings
	// Jobs is how many goroutines share the work; 0 means one per processor.
	// It changes no digit of a result.
	Jobs int
	// Fingerprint fills in what a golden needs: the spec's Hash and each case's Probes.
	Fingerprint bool
	// Keep fills in each case's Subject, which holds its model in memory.
	Keep bool
	// Effort multiplies the spec's own `effort`; 0 stands for 1.
	Effort float64
	// Rough narrows an enclosure to four digits, not seven, once the claims are decided.
	Rough bool
	// Progress hears how far a stage of long work has come.
	// It may be called from several goroutines at once.
	Progress func(stage string, fraction float64)
}

// Parse reads the specs in data, which came from the named file. There is
// always at least one. [Run] reports their mistakes.
func Parse(file string, data []byte) []*spec.Spec {
	return spec.Parse(file, data, construct.Declarations())
}

// Load reads the specs in a file.
func Load(file string) ([]*spec.Spec, error) {
	data, err := resolve.ReadFile("", file, limits.ForSpec().SpecBytes)
	if err != nil {
		return nil, err
	}
	return Parse(file, data), nil
}

// Run checks a spec. Whatever is wrong with it is in the result: Run does not
// panic. If ctx ends first, the result is Interrupted and does not pass.
func Run(ctx context.Context, s *spec.Spec, options Options) result.Result {
	plan := Prepare(ctx, s, options)
	var outcomes []*Outcome
	parallel.Ordered(ctx, len(plan.Cases), plan.Jobs,
		func(i int) *Outcome { return Judge(ctx, Build(ctx, plan.Cases[i])) },
		func(o *Outcome) { outcomes = append(outcomes, o) })
	return plan.Conclude(ctx, outcomes)
}

// Reject makes r invalid for the mistakes in err, if there are any. A doubt makes it undecided.
func Reject(r *result.Result, err error) {
	for _, d := range spec.AsDiagnostics(err) {
		r.Report(statusOf(d), d)
	}
}

func statusOf(mistake spec.Diagnostic) result.Status {
	if mistake.Doubt {
		return result.Undecided
	}
	return result.Invalid
}
