package quantity

import (
	"context"
	"math"

	"approx/eval"
	"approx/internal/norm"
	"approx/internal/sample"
	"approx/internal/search"
)

const (
	// settled is the relative width of an enclosure that no estimate could improve on.
	settled = 1e-9
	// gridVariables is the most variables in which a grid integrates better than random samples.
	gridVariables = 3
)

func (m *Meter) readError(ctx context.Context, key errorKey) (r *Reading, err error) {
	switch {
	case m.errors[key] != nil:
		return m.errors[key], nil
	case key.onRows && m.Outputs == nil:
		return nil, nil
	case key.onRows:
		r = &Reading{Bare: !m.settings.Prove}
		r.Bounds, err = m.residual(ctx, m.Program, key.norm)
	case key.norm.Power == norm.Largest:
		r, err = m.largestError(ctx, key.norm)
	default:
		r, err = m.integralError(ctx, key.norm)
	}
	m.errors[key] = r
	return r, err
}

func (m *Meter) largestError(ctx context.Context, n *norm.Norm) (*Reading, error) {
	r := Exact(0)
	starts := m.peaks()
	if len(starts) > 0 || !m.settings.Prove {
		value, at, err := sample.Refine(ctx, m.difference, m.Target.Domain, starts)
		if err != nil {
			return nil, err
		}
		r = Exact(value)
		r.At = at
	}
	if !m.settings.Prove {
		return r, nil
	}
	if r.At != nil {
		starts = append([][]float64{r.At}, starts...)
	}
	r.estimate = func(ctx context.Context, proved search.Bounds) (float64, []float64, error) {
		return m.highest(ctx, r.Bounds, proved)
	}
	return m.proving(r, m.Target.proveNorm(m.difference, n, starts, m.proverSettings())), nil
}

// peaks returns where the passes found the largest errors.
func (m *Meter) peaks() (points [][]float64) {
	for _, stats := range []*sample.Stats{m.OnGrid, m.AtRandom} {
		if stats != nil {
			points = append(points, stats.Peaks...)
		}
	}
	return points
}

func isSettled(b search.Bounds) bool { return b.Upper-b.Lower <= settled*b.Lower }

// highest returns the largest error known and its place. A peak that only the
// prover found is climbed to its top.
func (m *Meter) highest(ctx context.Context, found, proved search.Bounds) (float64, []float64, error) {
	ceiling := proved.Upper
	if math.IsInf(ceiling, 1) { // beside a 0/0, a sample may be nothing but rounding
		ceiling = proved.Lower
	}
	if proved.At == nil || found.At != nil && found.Value >= proved.Lower*(1-settled) && found.Value <= ceiling*(1+settled) {
		return found.Value, found.At, nil
	}
	if !isSettled(proved) {
		value, at, err := sample.Refine(ctx, m.difference, m.Target.Domain, [][]float64{proved.At})
		if err != nil || value > proved.Lower && value <= ceiling {
			return value, at, err
		}
	}
	return proved.Value, proved.At, nil
}

func (m *Meter) integralError(ctx context.Context, n *norm.Norm) (*Reading, error) {
	if !m.settings.Prove {
		value, _, err := m.estimateIntegral(ctx, m.difference, n, m.OnGrid, m.AtRandom)
		return Exact(value), err
	}
	// The sampled estimate is shown, unless the prover knows better.
	likeliest := func(ctx context.Context, proved search.Bounds) (float64, []float64, error) {
		if isSettled(proved) {
			return proved.Value, nil, nil
		}
		value, doubt, err := m.estimateIntegral(ctx, m.difference, n, m.OnGrid, m.AtRandom)
		if value < proved.Lower || value > proved.Upper || doubt >= (proved.Upper-proved.Lower)/4 {
			value = proved.Value
		}
		return value, nil, err
	}
	return m.proving(&Reading{estimate: likeliest}, m.Target.proveNorm(m.difference, n, nil, m.proverSettings())), nil
}

// estimateIntegral returns the best estimate of a norm of p short of a proof, and
// about how far off it may be: +Inf if the passes over p were skipped.
func (m *Meter) estimateIntegral(ctx context.Context, p *eval.Program, n *norm.Norm, grid, random *sample.Stats) (value, doubt float64, err error) {
	seenBy := func(s *sample.Stats) float64 { return norm.Pick(n, s.Sup, s.L1, s.L2) }
	dim := len(m.Target.Domain)
	switch {
	case dim == 1:
		l1, l2, err := sample.Integrate(sample.IgnoringMassless(ctx, m.Target.Measure), p, m.Target.Measure, m.peaks()...)
		return norm.Pick(n, 0, l1, l2), 0, err
	case random == nil && grid == nil:
		return 0, math.Inf(1), nil
	case random == nil:
		return seenBy(grid), seenBy(grid) / math.Pow(float64(grid.Points), 1/float64(dim)), nil
	}
	value = seenBy(random)
	doubt = norm.Pick(n, 0, random.L1StdErr, random.L2StdErr)
	// A grid can fall in step with a construction's cells, so it is believed only where the samples agree.
	if grid != nil && dim <= gridVariables && grid.Points >= random.Points/2 && math.Abs(seenBy(grid)-value) <= 2*doubt {
		value = seenBy(grid)
	}
	return value, doubt, nil
}
