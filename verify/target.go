package verify

import (
	"context"
	"fmt"
	"math"
	"sync"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/floating"
	"approx/internal/prove"
	"approx/internal/resolve"
)

// Shares of the prover's default budget.
const (
	glanceEffort = 1e-4 // for constants that are only shown, in `bound`
	sideEffort   = 0.02 // for work beside the main proof: the target's size, and advice
)

const (
	scalePoints     = 64   // for the first estimate of the target's size
	scalePrecision  = 1e-4 // for the proved one
	glancePrecision = 1e-4
)

// target is what is known of a target on a domain. Each part is derived on
// first use, once for all the cases that share the target.
type target struct {
	// Sizes and claims need thorough constants, and a bound that is only shown
	// does not. They are kept apart so that no case depends on what another asked for.
	thorough, glance slopes
	magnitude        func() (prove.Bounds, error) // sup |g|
	roughMagnitude   func() float64               // a sampled lower bound on it
}

// slopes derives the Lipschitz constants of a target and of its derivative.
type slopes struct {
	first, second func() (prove.Constant, error)
}

type targetKey struct {
	program *eval.Program
	domain  string
	effort  float64
}

// targetOf returns the case's target, or nil if it has only data.
func (r *run) targetOf(ctx context.Context, c *resolve.Case) *target {
	if c.Target == nil {
		return nil
	}
	key := targetKey{c.Target, fmt.Sprint(c.Domain), c.Check.Effort}
	known, _ := r.targets.LoadOrStore(key, newTarget(ctx, c, r.Jobs))
	return known.(*target)
}

func newTarget(ctx context.Context, c *resolve.Case, jobs int) *target {
	g, domain := c.Target, c.Domain
	derive := func(effort, precision float64) slopes {
		settings := prove.Settings{Jobs: jobs, Effort: effort, Precision: precision}
		return slopes{
			sync.OnceValues(func() (prove.Constant, error) { return prove.Lipschitz(ctx, g, domain, settings) }),
			sync.OnceValues(func() (prove.Constant, error) { return prove.LipschitzDerivative(ctx, g, domain, settings) }),
		}
	}
	return &target{
		thorough: derive(c.Check.Effort, 0),
		glance:   derive(glanceEffort, glancePrecision),
		magnitude: sync.OnceValues(func() (prove.Bounds, error) {
			sup := prove.Sup(g, domain, nil, prove.Settings{Jobs: jobs})
			err := prove.Tighten(ctx, prove.Goal{Precision: scalePrecision, Effort: sideEffort}, sup)
			return sup.Bounds(), err
		}),
		roughMagnitude: sync.OnceValue(func() float64 {
			values := make([]float64, scalePoints)
			fast.Of(g).Values(values, spread(domain, scalePoints)...)
			return floating.LargestFinite(values)
		}),
	}
}

// spread returns n fixed points of the domain, a column per axis. They step by
// irrational fractions, so they fall on no construction's knots.
func spread(domain eval.Box, n int) [][]float64 {
	columns := make([][]float64, len(domain))
	for axis, side := range domain {
		step := math.Sqrt(float64(4*axis + 2)) // 4k+2 is never a square
		for k := 1; k <= n; k++ {
			_, t := math.Modf(float64(k) * step)
			x := float64((1-t)*side.Lo) + float64(t*side.Hi)
			columns[axis] = append(columns[axis], min(max(x, side.Lo), side.Hi))
		}
	}
	return columns
}
