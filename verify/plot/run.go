package plot

import (
	"context"

	"approx/internal/parallel"
	"approx/spec"
	"approx/verify"
	"approx/verify/result"
)

// Run checks a spec as [verify.Run] does, and keeps the subject of one case of each
// architecture for [Cases] to draw. A long sweep then never holds all its models at once.
func Run(ctx context.Context, s *spec.Spec, options verify.Options) result.Result {
	options.Keep = true
	plan := verify.Prepare(ctx, s, options)
	var outcomes []*verify.Outcome
	var examples result.Examples
	parallel.Ordered(ctx, len(plan.Cases), plan.Jobs,
		func(i int) *verify.Outcome { return verify.Judge(ctx, verify.Build(ctx, plan.Cases[i])) },
		func(o *verify.Outcome) {
			if o != nil {
				examples.Offer(&o.Case)
				outcomes = append(outcomes, o)
			}
		})
	return plan.Conclude(ctx, outcomes)
}

// Run checks a spec and gives its result plots.
func (g *Gallery) Run(ctx context.Context, s *spec.Spec, options verify.Options) result.Result {
	r := Run(ctx, s, options)
	g.Illustrate(ctx, &r)
	return r
}
