package search

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/measure"
	"approx/internal/proof/statistical"
)

// estimate decides how many draws to make for a statistical bound on a mean, and how hard to work on the
// integrand's range, which that bound needs. Package statistical makes the bound itself.
type estimate struct {
	question statistical.Question
	settings Settings
	reach    *supSearch // of the integrand
	mean     *statistical.Mean
	// undrawable says that the law cannot be drawn from exactly.
	undrawable bool

	enclosure      interval.Interval
	work, drawWork int64
}

const (
	// The first work on the range, and the most work on draws between two looks.
	reachWork    = 2e7
	maxDrawsWork = 1e9
)

// newEstimate returns the estimate for part k of m.
func newEstimate(integrand *eval.Program, magnitude bool, m *measure.Measure, k int, s Settings) *estimate {
	q := statistical.Question{Integrand: integrand, Magnitude: magnitude, Domain: m.Domain, Parts: len(m.Parts), Seed: s.Seed}
	part := m.Parts[k]
	if part.Density != nil {
		q.Factors = []statistical.Factor{{Density: part.Density}}
	}
	for axis, factor := range part.Factors {
		q.Factors = append(q.Factors, statistical.Factor{FirstAxis: axis, Density: factor.Density, Mass: factor.Mass})
	}
	return &estimate{question: q, settings: s, enclosure: interval.Entire, reach: newExactSup(integrand, m.Domain, s.Jobs)}
}

func (e *estimate) advance(ctx context.Context, t turn) (done int64, err error) {
	if e.undrawable {
		return 0, nil
	}
	defer func() { e.work += done }()
	// A range within a factor of two is enough.
	done, err = e.reach.advance(ctx, turn{work: e.nextReachWork(), precision: 1})
	reach := e.reach.bounds().Upper
	if err != nil || math.IsInf(reach, 1) {
		return done, err
	}
	if e.mean == nil {
		var drawable bool
		e.mean, drawable = statistical.NewMean(e.question)
		if !drawable {
			e.undrawable = true
			return done, nil
		}
	}
	work, err := e.mean.Draw(ctx, e.nextDraws(t), reach, e.settings.Jobs)
	e.drawWork += work
	e.enclosure = e.mean.Enclosure(reach)
	return done + work, err
}

// nextReachWork is small beside the work so far, unless the range makes most of the bounds' width.
// Halving the range is then as good as doubling the draws.
func (e *estimate) nextReachWork() int64 {
	if e.mean != nil && e.mean.IsHeldBackByRange(e.reach.bounds().Upper) {
		return max(reachWork, min(e.work/2, maxDrawsWork))
	}
	return max(reachWork, e.work/8)
}

// nextDraws doubles the draws so far, if the turn is long enough for that.
func (e *estimate) nextDraws(t turn) int64 {
	tried := e.mean.Tried()
	affordable := float64(tried) * min(maxDrawsWork, 16*float64(t.work)) / float64(e.drawWork+1)
	return max(e.settings.Samples-tried, int64(min(affordable, float64(tried))))
}
