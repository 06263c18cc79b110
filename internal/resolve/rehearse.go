package resolve

import (
	"slices"

	"approx/eval/formula"
	"approx/spec"
)

// affordTargets refuses a sweep whose targets together take more than that much work to compile,
// before they fill the memory. It stops at any other mistake, which resolving the case then reports.
func (r *resolver) affordTargets(sweep sweep, fixed *formula.Scope, varying []spec.Field, work int64) error {
	varies := func(name string) bool {
		return r.swept[name] || slices.ContainsFunc(varying, func(f spec.Field) bool { return f.Key.Text == name })
	}
	if sweep.size == 1 || len(r.mistakes) > 0 || !slices.ContainsFunc(r.shared.namesIn(r.spec.Target), varies) {
		return nil
	}
	budget := &formula.Budget{Limit: work}
	trial := &resolver{ctx: r.ctx, spec: r.spec, shared: r.shared, swept: r.swept, failed: map[string]bool{}, memo: map[memoKey]memoEntry{}}
	target, err := r.shared.parse(r.spec.Target)
	for point := 0; point < sweep.size && err == nil && len(trial.mistakes) == 0 && r.ctx.Err() == nil; point++ {
		_, scope := sweep.at(point, fixed.WithBudget(budget))
		scope = trial.define(scope, varying)
		_, d, sound := trial.rowsAndDomain(scope)
		if !sound {
			break
		}
		stage(trial, "target", scope, []*spec.Value{r.spec.Target}, func() (struct{}, error) {
			return struct{}{}, target.Rehearse(scope.WithVariables(d.variables...))
		})
	}
	if budget.Exceeded() {
		return trial.mistakes.Err()
	}
	return nil
}
