package search

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/internal/measure"
	"approx/internal/proof"
	"approx/internal/sample"
)

// estimate bounds a mean from independent draws, by the empirical Bernstein inequality of Maurer and
// Pontil, "Empirical Bernstein bounds and sample variance penalization" (2009), Theorem 4: for n
// draws in [0, M] with sample variance V, the mean is within √(2V·λ/n) + 7M·λ/(3(n − 1)) of theirs,
// except with probability 4e^−λ. M is proved.
type estimate struct {
	integrand *eval.Program
	magnitude bool
	law       *measure.Measure
	settings  Settings
	reach     *supSearch // of the integrand

	// What is drawn is the magnitude of shifted: the integrand plus shift, which makes a signed one non-negative.
	shifted          *eval.Program
	shift, rounding  float64
	count            int64
	sum, sumOfSquare float64
	looks            uint64

	enclosure interval.Interval
	work      int64
}

const (
	// With this λ, 1e5 looks at all the estimates of a case fail together with probability under 1e-9.
	lambda = 33.7
	// The first work on the range, and the most draws between two looks, in work.
	reachWork    = 2e7
	maxDrawsWork = 1e9
	minDraws     = 1000
)

func newEstimate(integrand *eval.Program, magnitude bool, domain eval.Box, part measure.Part, s Settings) *estimate {
	part.Weight, part.Lebesgue = 1, false
	return &estimate{
		integrand: integrand, magnitude: magnitude, settings: s, enclosure: interval.Entire,
		law:   &measure.Measure{Domain: domain, Parts: []measure.Part{part}},
		reach: newSup(integrand, domain, nil, s.Jobs),
	}
}

func (e *estimate) advance(ctx context.Context, t turn) (done int64, err error) {
	defer func() { e.work += done }()
	// A range within a factor of two is enough, and more draws shrink its share of the bound.
	if done, err = e.reach.advance(ctx, turn{work: max(reachWork, e.work/8), precision: 1}); err != nil {
		return 0, err
	}
	reach := e.reach.bounds().Upper
	if !(reach < 0x1p400) {
		return done, nil
	}
	if e.shifted == nil {
		e.prepare(reach)
	}
	each := e.drawCost()
	draws := max(e.settings.Samples-e.count, min(e.count, int64(min(maxDrawsWork, 16*float64(t.work))/each)), minDraws)
	e.looks++
	stats, err := sample.MonteCarlo(ctx, e.shifted, e.law, draws, (e.settings.Seed+e.looks)*0x9e3779b97f4a7c15, e.settings.Jobs)
	if err != nil {
		return 0, err
	}
	e.count += draws
	e.sum, e.sumOfSquare = math.FMA(stats.L1, float64(draws), e.sum), math.FMA(stats.MeanSquare, float64(draws), e.sumOfSquare)
	e.enclosure = e.bernstein(reach + e.shift)
	return done + int64(each*float64(draws)), nil
}

// prepare fixes what is drawn, and measures how far its float64 values stray from the exact ones.
func (e *estimate) prepare(reach float64) {
	if e.shifted = e.integrand; !e.magnitude {
		b := eval.NewBuilder(e.integrand.Dim())
		e.shifted, e.shift = b.Program(b.Apply(eval.Add, b.Inline(e.integrand, b.Vars()), b.Const(reach))), reach
	}
	special := bound.Of(e.shifted).Specialise(e.law.Domain)
	values := make([]float64, min(32, 1+int(1e8/proof.PointWork(special.Program))))
	columns := e.law.Draw(len(values), e.settings.Seed)
	fast.From(special).Values(values, columns...)
	for i, x := range transpose(columns) {
		exact, _ := special.Enclose(x...)
		e.rounding = max(e.rounding, 16*exact.Shift(-min(max(values[i], -math.MaxFloat64), math.MaxFloat64)).Mag())
	}
}

// drawCost is the work of one draw. Specialising makes a long program with kinks far cheaper than it looks.
func (e *estimate) drawCost() float64 {
	dim, cost := len(e.law.Domain), float64(fast.Of(e.shifted).Specialise(e.law.Domain).Cost())
	perAxis := 1.0
	if part := e.law.Parts[0]; part.Factors != nil || part.Density != nil {
		perAxis = 25
	}
	return float64(perAxis*float64(dim)) + cost/12
}

func (e *estimate) bernstein(reach float64) interval.Interval {
	n := float64(e.count)
	mean, meanSquare := e.sum/n, e.sumOfSquare/n
	const summation = 1e-11 // far above the relative rounding of the sums
	variance := math.FMA(summation, meanSquare, max(math.FMA(-mean, mean, meanSquare), 0)) * n / (n - 1)
	margin := math.Sqrt(2*variance*lambda/n) + 7*reach*lambda/(3*(n-1)) + math.FMA(summation, mean, e.rounding)
	if math.IsNaN(margin) {
		return interval.Entire
	}
	return interval.Point(mean).Widen(margin).Shift(-e.shift)
}
