package quantity

import (
	"context"
	"errors"
	"math"

	"approx/eval"
	"approx/eval/continuity"
	"approx/internal/floating"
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
	case key.onRows && (m.Outputs == nil || key.norm.Slopes):
		return nil, nil
	case key.onRows:
		r = &Reading{Bare: !m.settings.Prove}
		r.Bounds, err = m.residual(ctx, m.Program, key)
	default:
		r, err = m.errorOverDomain(ctx, key)
	}
	m.errors[key] = r
	return r, err
}

func (m *Meter) errorOverDomain(ctx context.Context, key errorKey) (r *Reading, err error) {
	n := key.norm
	seen := m.Passes
	if !m.sharesPasses(key) {
		seen, err = m.sampleError(ctx, key)
	}
	jump, mayJump := errors.AsType[*JumpError](err)
	switch {
	case mayJump && jump.Verdict == continuity.Jumps: // the spec's own norm has a value, so only a claim's name lacks one
		return nil, nil
	case err != nil:
		return nil, err
	case n.Power == norm.Largest:
		return m.largestError(ctx, seen, key)
	}
	return m.integralError(ctx, seen, n)
}

// sharesPasses reports whether an error measures the same function as the spec's own does.
func (m *Meter) sharesPasses(key errorKey) bool {
	return key == m.keyOf(Error) || !key.norm.Slopes && m.PassesShowEveryNorm()
}

// PassesShowEveryNorm reports whether the passes are over the plain error of one output. If not, they estimate only the spec's norm.
func (m *Meter) PassesShowEveryNorm() bool { return !m.Norm.Slopes && m.Target.Outputs() == 1 }

// sampleError runs the two passes over what an error measures.
func (m *Meter) sampleError(ctx context.Context, key errorKey) (Passes, error) {
	if key.norm.Slopes {
		if err := m.requireContinuous(ctx, key); err != nil {
			return Passes{}, err
		}
	}
	measured := m.Target.Weight.Times(key.norm.Measured(key.part(m.difference)), m.Target.part(key).Program)
	seen, err := m.sample(ctx, key.norm.Pointwise(measured))
	seen.measured = measured
	return seen, err
}

func (m *Meter) largestError(ctx context.Context, seen Passes, key errorKey) (*Reading, error) {
	r := Exact(0)
	starts := seen.peaks()
	if len(starts) > 0 || !m.settings.Prove {
		value, at, err := m.Target.climb(ctx, seen.function, starts)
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
		return m.highest(ctx, seen, r.Bounds, proved)
	}
	settings := m.proverSettings()
	if seen.measured.HasKink() {
		settings.TargetSize = m.Scale(ctx, key.quantity(), Quick).Lo
	}
	return m.proving(r, m.Target.proveNorm(seen.measured, key.norm, starts, settings)), nil
}

// peaks returns where the passes found the largest errors.
func (p Passes) peaks() (points [][]float64) {
	for _, stats := range []*sample.Stats{p.OnGrid, p.AtRandom} {
		if stats != nil {
			points = append(points, stats.Peaks...)
		}
	}
	return points
}

func isSettled(b search.Bounds) bool { return b.Upper-b.Lower <= settled*b.Lower }

// highest returns the largest error known and its place. A peak that only the
// prover found is climbed to its top.
func (m *Meter) highest(ctx context.Context, seen Passes, found, proved search.Bounds) (float64, []float64, error) {
	ceiling := proved.Upper
	if math.IsInf(ceiling, 1) { // beside a 0/0, a sample may be nothing but rounding
		ceiling = proved.Lower
	}
	if proved.At == nil || found.At != nil && found.Value >= proved.Lower*(1-settled) && found.Value <= ceiling*(1+settled) {
		return found.Value, found.At, nil
	}
	if !isSettled(proved) {
		value, at, err := m.Target.climb(ctx, seen.function, [][]float64{proved.At})
		if err != nil || value > proved.Lower && value <= ceiling {
			return value, at, err
		}
	}
	return proved.Value, proved.At, nil
}

func (m *Meter) integralError(ctx context.Context, seen Passes, n *norm.Norm) (*Reading, error) {
	err := m.Target.Region.NeedMass(ctx, m.Target.Measure)
	if err != nil {
		return nil, err
	}
	if !m.settings.Prove {
		value, _, err := m.estimateIntegral(ctx, seen, n)
		if err == nil && m.Target.Region != nil && (math.IsNaN(value) || math.IsInf(value, 1)) {
			err = errRegionMissed
		}
		return Exact(value), err
	}
	// The sampled estimate is shown, unless the prover knows better.
	likeliest := func(ctx context.Context, proved search.Bounds) (float64, []float64, error) {
		if isSettled(proved) {
			return proved.Value, nil, nil
		}
		value, doubt, err := m.estimateIntegral(ctx, seen, n)
		if floating.Finite(proved.Upper) && errors.As(err, new(*eval.UndefinedError)) { // a sample beside a pole has overflowed
			return proved.Value, nil, nil
		}
		if !(value >= proved.Lower && value <= proved.Upper) || doubt >= (proved.Upper-proved.Lower)/4 {
			value = proved.Value
		}
		return value, nil, err
	}
	return m.proving(&Reading{estimate: likeliest}, m.Target.proveNorm(seen.measured, n, nil, m.proverSettings())), nil
}

// estimateIntegral returns the best estimate of a norm of a function short of a proof, and
// about how far off it may be: +Inf if the passes were skipped.
func (m *Meter) estimateIntegral(ctx context.Context, seen Passes, n *norm.Norm) (value, doubt float64, err error) {
	grid, random := seen.OnGrid, seen.AtRandom
	seenBy := func(s *sample.Stats) float64 { return norm.Pick(n, s.Sup, s.L1, s.L2) }
	dim := len(m.Target.Domain)
	switch {
	case dim == 1:
		l1, l2, err := sample.Integrate(sample.IgnoringMassless(ctx, m.Target.Measure), seen.function, m.Target.Measure, seen.peaks()...)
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
