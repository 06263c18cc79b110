package search

import (
	"context"
	"errors"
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
	// sup bounds the integrand or, if that is a square, its root, which is far easier.
	sup      search
	isSquare bool
	mean     *statistical.Mean
	// undrawable says that the law cannot be drawn from exactly, or that the integrand has no range.
	undrawable bool

	enclosure      interval.Interval
	work, drawWork int64
}

const (
	// The first work on the range, and the most work on draws between two looks.
	reachWork    = 1e6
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
	root, isSquare := rootOf(integrand)
	return &estimate{question: q, settings: s, enclosure: interval.Entire, sup: newReach(root, m.Domain, s.Jobs), isSquare: isSquare}
}

// rootOf returns what p is the square of, or else p.
func rootOf(p *eval.Program) (root *eval.Program, isSquare bool) {
	n := &p.Nodes[p.Result()]
	if n.Form != eval.FormMul || p.Arg(n, 0) != p.Arg(n, 1) {
		return p, false
	}
	return p.Part(p.Arg(n, 0)), true
}

// reach is a proved bound on the integrand's magnitude.
func (e *estimate) reach() float64 {
	upper := e.sup.bounds().Upper
	if e.isSquare {
		return interval.MulUp(upper, upper)
	}
	return upper
}

// newReach returns a search for the integrand's largest magnitude. A draw may land in the band beside a jump,
// so no leniency is allowed there.
func newReach(integrand *eval.Program, domain eval.Box, jobs int) search {
	if integrand.MayJump() {
		return newSupRace(newExactSup(integrand, domain, jobs))
	}
	return newSupRace(newSup(integrand, domain, nil, jobs))
}

func (e *estimate) advance(ctx context.Context, t turn) (done int64, err error) {
	if e.undrawable {
		return 0, nil
	}
	defer func() { e.work += done }()
	before := e.reach()
	onReach := e.nextReachWork()
	if !t.mayDraw { // the question is decided, so the turn is not to be overrun
		onReach = min(onReach, t.work)
	}
	done, err = e.narrowReach(ctx, onReach)
	if errors.As(err, new(*eval.UndefinedError)) { // a point of no mass does not spoil the integral
		e.undrawable = true
		return done, nil
	}
	reach := e.reach()
	// A range that has collapsed is that of an identity, and may settle the question alone.
	if err != nil || math.IsInf(reach, 1) || reach < looksLikeZero*min(before, 1) {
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

// narrowReach spends about that much work on the range, unless it is known to within a factor of two.
func (e *estimate) narrowReach(ctx context.Context, work int64) (done int64, err error) {
	for done < work {
		step, err := e.sup.advance(ctx, turn{work: min(work-done, longestTurn), precision: 1})
		done += step
		if step == 0 || err != nil {
			return done, err
		}
	}
	return done, nil
}

// nextReachWork is small beside the work so far, unless the range makes most of the bounds' width.
// Halving the range is then as good as doubling the draws.
func (e *estimate) nextReachWork() int64 {
	if e.mean != nil && (e.enclosure.Lo <= 0 && e.question.Magnitude || e.mean.IsHeldBackByRange(e.reach())) {
		return max(reachWork, min(e.work/2, maxDrawsWork))
	}
	return max(reachWork, e.work/8)
}

// nextDraws doubles the draws so far, if the turn is long enough for that.
func (e *estimate) nextDraws(t turn) int64 {
	tried := e.mean.Tried()
	overrun := 1.0
	if t.mayDraw {
		overrun = 16
	}
	affordable := float64(tried) * min(maxDrawsWork, overrun*float64(t.work)) / float64(e.drawWork+1)
	return max(e.settings.Samples-tried, int64(min(affordable, float64(tried))))
}
