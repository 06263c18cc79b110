package verify

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/prove"
	"approx/internal/resolve"
	"approx/internal/sample"
	"approx/spec"
)

// A reading is one quantity: an estimate, and bounds that a proof may tighten.
type reading struct {
	prove.Bounds
	proof *prove.Quantity // nil where the reading is only sampled, or exact already
}

// sampled returns a reading that takes an estimate for the truth.
func sampled(value float64, at []float64) *reading {
	return &reading{Bounds: prove.Bounds{Lower: value, Upper: value, Value: value, At: at}}
}

func (r *reading) interval() interval.Interval {
	b := r.Bounds
	if r.proof != nil {
		b = r.proof.Bounds()
	}
	return interval.Interval{Lo: b.Lower, Hi: b.Upper}
}

// gauge measures one approximant against a case's target, or its rows.
type gauge struct {
	*resolve.Case
	run         *run
	check       resolve.Check // the case's own, or a lighter one
	approximant *eval.Program
	difference  *eval.Program // nil with data alone

	grid, random *sample.Stats // nil where the pass is skipped
	readings     map[string]*reading
	order        []*reading // as they were asked for, which fixes the prover's turns
}

// The names of the three norms in claims.
const (
	supName = "sup"
	l1Name  = "l1"
	l2Name  = "l2"
)

func normName(norm spec.Norm) string {
	switch norm {
	case spec.L1:
		return l1Name
	case spec.L2:
		return l2Name
	}
	return supName
}

// newGauge runs the grid and Monte Carlo passes.
func (j *job) newGauge(ctx context.Context, approximant *eval.Program, check resolve.Check) (*gauge, error) {
	g := &gauge{Case: j.source, run: j.run, check: check, approximant: approximant, readings: map[string]*reading{}}
	if g.Target == nil {
		return g, nil
	}
	g.difference = eval.Difference(approximant, g.Target)
	var err error
	g.grid, g.random, err = g.sample(ctx, g.difference)
	return g, err
}

func (g *gauge) sample(ctx context.Context, p *eval.Program) (grid, random *sample.Stats, err error) {
	if g.check.Grid > 0 {
		stats, err := sample.Grid(g.watched(ctx, "grid"), p, g.Measure, g.check.Grid, g.run.Jobs)
		if err != nil {
			return nil, nil, err
		}
		grid = &stats
	}
	if g.check.Samples > 0 {
		stats, err := sample.MonteCarlo(g.watched(ctx, "sampling"), p, g.Measure, g.check.Samples, g.check.Seed, g.run.Jobs)
		if err != nil {
			return nil, nil, err
		}
		random = &stats
	}
	return grid, random, nil
}

func (g *gauge) watched(ctx context.Context, stage string) context.Context {
	if progress := g.run.progress(stage); progress != nil {
		return sample.WithProgress(ctx, progress)
	}
	return ctx
}

// read returns the reading of a name in claims, starting it if need be. It is
// nil for a name that is not measured, or that does not apply to the case.
func (g *gauge) read(ctx context.Context, name string) (r *reading, err error) {
	if name == "error" {
		name = normName(g.Norm)
	}
	if known, ok := g.readings[name]; ok {
		return known, nil
	}
	isNorm := name == supName || name == l1Name || name == l2Name
	switch {
	case isNorm && g.Target == nil:
		r, err = g.onRows(ctx, name)
	case name == supName:
		r, err = g.sup(ctx)
	case isNorm:
		r, err = g.integral(ctx, name)
	case name == "train_error" && g.Data != nil:
		r, err = g.onRows(ctx, supName)
	case name == "risk" && g.Loss != nil:
		r, err = g.mean(ctx, g.Loss.Of(g.approximant))
	case name == "target_risk" && g.Loss != nil && g.Target != nil:
		r, err = g.mean(ctx, g.Loss.Of(g.Target))
	}
	if r != nil && err == nil {
		g.readings[name], g.order = r, append(g.order, r)
	}
	return r, err
}

func (g *gauge) settings() prove.Settings {
	return prove.Settings{Jobs: g.run.Jobs, Samples: g.check.Samples, Seed: g.check.Seed}
}

// tighten runs the prover on every reading that has a proof.
func (g *gauge) tighten(ctx context.Context, goal prove.Goal) error {
	var proofs []*prove.Quantity
	for _, r := range g.order {
		if r.proof != nil {
			proofs = append(proofs, r.proof)
		}
	}
	if len(proofs) == 0 {
		return nil
	}
	goal.Effort, goal.Progress = g.check.Effort, g.run.progress("proving")
	return prove.Tighten(ctx, goal, proofs...)
}

// onRows returns a norm of the residuals on the data.
func (g *gauge) onRows(ctx context.Context, name string) (*reading, error) {
	sup, l1, l2, err := prove.Rows(ctx, g.approximant, g.Data.Inputs, g.Data.Outputs)
	return &reading{Bounds: map[string]prove.Bounds{supName: sup, l1Name: l1, l2Name: l2}[name]}, err
}

// within returns the number in [lo, hi] that is nearest to x.
func within(x, lo, hi float64) float64 {
	if math.IsNaN(x) {
		return lo
	}
	return min(max(x, lo), hi)
}
