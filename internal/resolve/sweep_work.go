package resolve

import (
	"fmt"
	"slices"

	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
)

// checkSweepWork refuses a sweep whose params or targets would together take more than so many
// additions, before the time and memory are spent. Any other mistake is left for its case to report.
func (r *resolver) checkSweepWork(sweep sweep, fixed *formula.Scope, varying []spec.Field, limit int64) error {
	if sweep.size == 1 || len(r.mistakes) > 0 {
		return nil
	}
	work := limits.TotalAtLeast(sweep.size, func(point int) int64 {
		budget := &formula.Budget{Limit: limit}
		_, scope := sweep.at(point, fixed.WithBudget(budget))
		r.scratch().define(scope, varying)
		return budget.Spent()
	})
	if work > float64(limit) {
		return varying[0].Key.Errorf("working out the params of the sweep's %d cases takes about %.2g additions, more than the limit of %.3g operations; "+
			"use fewer cases, or shorter formulas", sweep.size, work, float64(limit))
	}
	varies := func(name string) bool {
		return r.swept[name] || slices.ContainsFunc(varying, func(f spec.Field) bool { return f.Key.Text == name })
	}
	if !slices.ContainsFunc(r.shared.namesIn(r.spec.Target), varies) {
		return nil
	}
	return r.scratch().checkTargetsWork(sweep, fixed, varying, limit)
}

// scratch returns a resolver of the same spec whose mistakes do not reach r.
func (r *resolver) scratch() *resolver {
	return &resolver{ctx: r.ctx, spec: r.spec, shared: r.shared, swept: r.swept, failed: map[string]bool{}}
}

// checkTargetsWork counts the operations of each distinct target, without compiling any.
func (r *resolver) checkTargetsWork(sweep sweep, fixed *formula.Scope, varying []spec.Field, limit int64) error {
	const bytesPerOperation = 80 // of a compiled program, which every case keeps
	outputs, err := r.targetFormulas()
	if err != nil {
		return nil
	}
	budget := &formula.Budget{Limit: limit}
	operations := 0
	for point := 0; point < sweep.size && len(r.mistakes) == 0 && r.ctx.Err() == nil; point++ {
		_, scope := sweep.at(point, fixed.WithBudget(budget))
		scope = r.define(scope, varying)
		_, d, sound := r.rowsAndDomain(scope)
		if !sound {
			break
		}
		scope = scope.WithVariables(d.variables...)
		r.earlier.targets.get(r, scope, []*spec.Value{r.spec.Target}, func() (compiledTarget, error) {
			for _, output := range outputs {
				count, err := output.CountOperations(scope)
				if err != nil {
					return compiledTarget{}, err
				}
				operations += count
			}
			return compiledTarget{}, nil
		})
	}
	if budget.Exceeded() {
		return r.mistakes.Err()
	}
	if err := r.shared.Limits.Memory.Check(bytesPerOperation * float64(operations)); err != nil {
		return r.spec.Target.Locate(fmt.Errorf("the targets of the sweep's cases would need %w; use fewer cases", err))
	}
	return nil
}
