package verify

import (
	"context"

	"approx/internal/parallel"
	"approx/internal/resolve"
)

// oversized returns the outcomes of the cases whose size is past a limit. One of them makes the
// spec invalid, so they are looked for before any other case is built.
func (r *run) oversized(ctx context.Context, cases []*resolve.Case) (refused []*outcome) {
	if len(cases) == 1 {
		return nil // building it checks as much
	}
	parallel.Ordered(ctx, len(cases), r.Jobs,
		func(i int) *outcome {
			j := r.newJob(ctx, cases[i])
			j.reject(parallel.Protect(j.afford))
			return j.outcome
		},
		func(o *outcome) {
			if len(o.findings) > 0 && ctx.Err() == nil {
				refused = append(refused, o)
			}
		})
	return refused
}

// afford refuses the planned size if it is past a limit. Any mistake that keeps
// the size from being known is left for the checking of the case to report.
func (j *job) afford() error {
	if j.admit() != nil || j.kind.Afford == nil || j.planSize() != nil || j.plan.Search || j.constants.err != nil {
		return nil
	}
	return j.kind.Afford(j.request, j.plan.Size)
}
