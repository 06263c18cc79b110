package verify

import (
	"context"
	"maps"
	"math"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/interval"
	"approx/internal/prove"
	"approx/internal/sample"
)

const (
	// settled is the relative width of an enclosure that no estimate could improve on.
	settled = 1e-9
	// gridVariables is the most variables in which a grid integrates better than random samples.
	gridVariables = 3
)

// peaks returns where the passes found the largest errors.
func (g *gauge) peaks() (points [][]float64) {
	for _, stats := range []*sample.Stats{g.grid, g.random} {
		if stats != nil {
			points = append(points, stats.Peaks...)
		}
	}
	return points
}

// sup starts the reading of the largest error.
func (g *gauge) sup(ctx context.Context) (*reading, error) {
	r, starts := sampled(0, nil), g.peaks()
	if len(starts) > 0 || !g.check.Prove {
		value, at, err := sample.Refine(ctx, g.difference, g.Domain, starts)
		if err != nil {
			return nil, err
		}
		if r = sampled(value, at); at != nil {
			starts = append([][]float64{at}, starts...)
		}
	}
	if g.check.Prove {
		r.proof = prove.Sup(g.difference, g.Domain, starts, g.settings())
	}
	return r, nil
}

// integral starts the reading of the L1 or L2 error.
func (g *gauge) integral(ctx context.Context, name string) (*reading, error) {
	switch {
	case !g.check.Prove:
		value, _, err := g.estimate(ctx, g.difference, name, g.grid, g.random)
		return sampled(value, nil), err
	case name == l1Name:
		return &reading{proof: prove.L1(g.difference, g.Measure, g.settings())}, nil
	}
	return &reading{proof: prove.L2(g.difference, g.Measure, g.settings())}, nil
}

// estimate returns the best estimate of a norm of p short of a proof, and
// about how far off it may be: +Inf if the passes over p were skipped.
func (g *gauge) estimate(ctx context.Context, p *eval.Program, name string, grid, random *sample.Stats) (value, doubt float64, err error) {
	pick := func(l1, l2 float64) float64 {
		if name == l1Name {
			return l1
		}
		return l2
	}
	switch {
	case g.Dim() == 1:
		l1, l2, err := sample.Integrate(ctx, p, g.Measure, g.peaks()...)
		return pick(l1, l2), 0, err
	case random == nil && grid == nil:
		return 0, math.Inf(1), nil
	case random == nil:
		value = pick(grid.L1, grid.L2)
		return value, value / math.Pow(float64(grid.Points), 1/float64(g.Dim())), nil
	}
	value, doubt = pick(random.L1, random.L2), pick(random.L1StdErr, random.L2StdErr)
	// A grid can fall in step with a construction's cells, so it is believed only where the samples agree.
	if grid != nil && g.Dim() <= gridVariables && grid.Points >= random.Points/2 && math.Abs(pick(grid.L1, grid.L2)-value) <= 2*doubt {
		value = pick(grid.L1, grid.L2)
	}
	return value, doubt, nil
}

// mean starts the reading of the mean of a loss, which may take either sign.
func (g *gauge) mean(ctx context.Context, loss *eval.Program) (*reading, error) {
	if g.Target == nil {
		return g.meanOnRows(loss)
	}
	if g.check.Prove {
		return &reading{proof: prove.Mean(loss, g.Measure, g.settings())}, nil
	}
	total := 0.0
	for _, sign := range []float64{1, -1} {
		part := positivePart(loss, sign)
		grid, random, err := g.sample(ctx, part)
		if err != nil {
			return nil, err
		}
		value, _, err := g.estimate(ctx, part, l1Name, grid, random)
		if err != nil {
			return nil, err
		}
		total += sign * value
	}
	return sampled(total, nil), nil
}

// positivePart returns max(0, sign·p).
func positivePart(p *eval.Program, sign float64) *eval.Program {
	b := eval.NewBuilder(p.Dim())
	x := make([]eval.Ref, p.Dim())
	for axis := range x {
		x[axis] = b.Var(axis)
	}
	return b.Program(b.Apply(eval.Relu, b.Apply(eval.Mul, b.Const(sign), b.Inline(p, x))))
}

func (g *gauge) meanOnRows(p *eval.Program) (*reading, error) {
	var sum interval.Interval
	for i := range g.Data.Len() {
		at := g.Data.Point(i)
		value, definedness := bound.Of(p).Enclose(at...)
		if definedness == eval.Undefined || !value.IsFinite() {
			return nil, &eval.UndefinedError{At: at}
		}
		sum = sum.Add(value)
	}
	mean := sum.Div(interval.Point(float64(g.Data.Len())))
	return &reading{Bounds: prove.Bounds{Lower: mean.Lo, Upper: mean.Hi, Value: mean.Mid()}}, nil
}

// settle copies what the prover has shown into each reading, with the best
// estimate that lies within its bounds.
func (g *gauge) settle(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(g.readings)) {
		r := g.readings[name]
		if r.proof == nil {
			continue
		}
		proved := r.proof.Bounds()
		var err error
		switch name {
		case supName:
			proved.Value, proved.At, err = g.highest(ctx, r.Bounds, proved)
		case l1Name, l2Name:
			proved.Value, err = g.likeliest(ctx, name, proved)
		}
		if err != nil {
			return err
		}
		proved.Value = within(proved.Value, proved.Lower, proved.Upper)
		r.Bounds = proved
	}
	return nil
}

func isSettled(b prove.Bounds) bool { return b.Upper-b.Lower <= settled*b.Lower }

// highest returns the largest error known and its place. A peak that only the
// prover found is climbed to its top.
func (g *gauge) highest(ctx context.Context, found, proved prove.Bounds) (float64, []float64, error) {
	ceiling := proved.Upper
	if math.IsInf(ceiling, 1) { // beside a 0/0, a sample may be nothing but rounding
		ceiling = proved.Lower
	}
	if proved.At == nil || found.At != nil && found.Value >= proved.Lower*(1-settled) && found.Value <= ceiling*(1+settled) {
		return found.Value, found.At, nil
	}
	if !isSettled(proved) {
		value, at, err := sample.Refine(ctx, g.difference, g.Domain, [][]float64{proved.At})
		if err != nil || value > proved.Lower && value <= ceiling {
			return value, at, err
		}
	}
	return proved.Value, proved.At, nil
}

// likeliest returns the sampled estimate of an integral, unless the prover knows better.
func (g *gauge) likeliest(ctx context.Context, name string, proved prove.Bounds) (float64, error) {
	if isSettled(proved) {
		return proved.Value, nil
	}
	value, doubt, err := g.estimate(ctx, g.difference, name, g.grid, g.random)
	if value < proved.Lower || value > proved.Upper || doubt >= (proved.Upper-proved.Lower)/4 {
		value = proved.Value
	}
	return value, err
}
