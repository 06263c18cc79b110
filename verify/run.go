package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"approx/internal/parallel"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/result"
)

// explainedCases is how many cases of one verdict have their findings repeated
// among a spec's diagnostics. Every case keeps its own messages.
const explainedCases = 3

// run is the checking of one spec.
type run struct {
	Options
	result  result.Result
	targets sync.Map // of *target, by targetKey
}

// spec fills in the result. Its error is a mistake in the spec, or ctx's.
func (r *run) spec(ctx context.Context, s *spec.Spec) error {
	cases, err := resolve.Cases(ctx, s, r.Settings)
	if err != nil {
		return err
	}
	for _, c := range cases {
		c.Check.Effort *= cmp.Or(r.Effort, 1)
		if r.Rubric && c.Epsilon != nil {
			c.Claims = c.Claims[1:]
		}
	}
	outcomes := r.oversized(ctx, cases)
	if outcomes == nil {
		outcomes = r.architectures(ctx, cases)
	}
	variants := variantsOf(s.Architectures)
	for _, o := range outcomes {
		o.Variant = variants[o.Architecture]
	}
	r.collect(outcomes, len(cases) > 1)
	if err := ctx.Err(); err != nil || !r.Fingerprint || r.result.Status == result.Invalid {
		return err
	}
	r.result.Hash, err = cases[0].Hash()
	return err
}

// architectures checks the cases of one architecture after another, and fits the sweep of each.
func (r *run) architectures(ctx context.Context, cases []*resolve.Case) (outcomes []*outcome) {
	for _, group := range byArchitecture(cases) {
		finished := r.cases(ctx, group)
		if len(finished) == len(group) {
			finished = r.fitSweep(ctx, finished)
		}
		kept := example{sparing: r.Sparing}
		for _, o := range finished { // those run again have brought subjects of their own
			kept.offer(o)
		}
		outcomes = append(outcomes, finished...)
	}
	return outcomes
}

func byArchitecture(cases []*resolve.Case) (groups [][]*resolve.Case) {
	for i, c := range cases {
		if i == 0 || c.Architecture != cases[i-1].Architecture {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return groups
}

// cases returns the outcomes of those cases that finish before ctx ends.
func (r *run) cases(ctx context.Context, cases []*resolve.Case) (finished []*outcome) {
	kept := example{sparing: r.Sparing}
	parallel.Ordered(ctx, len(cases), r.Jobs,
		func(i int) *outcome { return r.check(ctx, cases[i]) },
		func(o *outcome) {
			if o != nil {
				kept.offer(o)
				finished = append(finished, o)
			}
		})
	return finished
}

// collect moves the outcomes into the result.
func (r *run) collect(outcomes []*outcome, several bool) {
	explained := map[result.Status]int{}
	var said []spec.Diagnostic
	for _, o := range outcomes {
		o.conclude()
		r.result.Cases = append(r.result.Cases, o.Case)
		r.result.Status = r.result.Status.Worse(o.Status)
		// A mistake in the architecture, or a claim on the sweep, is the same in every case.
		fresh := slices.DeleteFunc(o.findings, func(f finding) bool { return slices.Contains(said, f.Diagnostic) })
		if len(fresh) == 0 {
			continue
		}
		if explained[o.Status]++; explained[o.Status] > explainedCases {
			continue
		}
		for _, f := range fresh {
			said = append(said, f.Diagnostic)
			if several && !f.ofSweep {
				f.Message = o.Label() + ": " + f.Message
			}
			r.result.Report(f.status, diagnostic(r.result.File, f.Diagnostic))
		}
	}
	for _, status := range result.Statuses() {
		if more := explained[status] - explainedCases; more > 0 {
			r.result.Report(result.Pass, result.Diagnostic{Message: fmt.Sprintf(
				"%s with verdict %s not explained here; --format json has the messages of each", spec.Plural(more, "more case"), status)})
		}
	}
}

// progress returns the reporter for one stage of work, or nil if nobody listens.
func (r *run) progress(stage string) func(float64) {
	if r.Progress == nil {
		return nil
	}
	return func(fraction float64) { r.Progress(stage, fraction) }
}
