package verify

import (
	"context"
	"slices"

	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/resolve"
	"approx/verify/result"
)

// The names of a sweep's two slopes in claims.
const (
	rateName  = "rate"
	decayName = "decay"
)

// fitSweep fits the errors of one architecture over the sweep, and judges the
// claims on the fit. While one is undecided it has the errors enclosed more tightly.
func (r *run) fitSweep(ctx context.Context, outcomes []*outcome) []*outcome {
	if len(outcomes[0].source.Swept) == 0 {
		return outcomes
	}
	fit := fitErrors(outcomes)
	for _, precision := range []float64{1e-3, 1e-6, 1e-10} {
		if !slices.ContainsFunc(outcomes, (*outcome).doubtsSweep) {
			break
		}
		reached := r.sharpen(ctx, outcomes, precision)
		if fit = fitErrors(outcomes); !reached {
			break
		}
	}
	if !fit.Rate.IsZero() || !fit.Decay.IsZero() {
		r.result.Fits = append(r.result.Fits, fit)
	}
	for _, o := range outcomes {
		o.judgeSweep()
	}
	return outcomes
}

// sharpen runs again, at this precision, the cases that fall short of it, and
// reports whether they all reach it.
func (r *run) sharpen(ctx context.Context, outcomes []*outcome, precision float64) (reached bool) {
	var places []int
	var again []*resolve.Case
	for i, o := range outcomes {
		if o.Error != nil && !o.isPrecise(precision) {
			sharper := *o.source
			sharper.Check.Precision = precision
			places, again = append(places, i), append(again, &sharper)
		}
	}
	redone := r.cases(ctx, again)
	reached = len(redone) == len(again)
	for i := 0; i < len(again) && len(redone) == len(again); i++ {
		outcomes[places[i]] = redone[i]
		reached = reached && redone[i].isPrecise(precision)
	}
	return reached
}

func (o *outcome) doubtsSweep() bool {
	return o.Claims != nil && slices.ContainsFunc(o.source.Claims, func(c *claim.Claim) bool {
		status, _ := o.verdict(c) // judge reports an invalid claim
		return status == result.Undecided && o.awaitsSweep(c)
	})
}

func (o *outcome) judgeSweep() {
	for i := range o.Claims {
		c := o.source.Claims[i]
		if !o.awaitsSweep(c) {
			continue
		}
		before := len(o.findings)
		if o.judge(i) == result.Undecided {
			o.add("the errors are not enclosed tightly enough: raise check.effort, or leave the claim more room")
		}
		for k := before; k < len(o.findings); k++ {
			o.findings[k].ofSweep = len(c.Names()) == 1
		}
	}
}

// fitErrors fits the errors that do not count as 0, and tells every case the slopes.
func fitErrors(outcomes []*outcome) result.Fit {
	var rate, decay regression
	for _, o := range outcomes {
		n, name := o.Size.N()
		o.Negligible = o.Error != nil && claim.CountsAsZero(o.Error.Value.Or(0), o.facts.Scale)
		if o.Error == nil || name == "" || o.Negligible {
			continue
		}
		size, estimate := interval.Point(float64(n)), interval.Log(interval.Point(o.Error.Value.Or(0))).Mid()
		logError := interval.Log(o.facts.Values["error"])
		decay = append(decay, observation{size, logError, estimate})
		if n > 0 {
			rate = append(rate, observation{interval.Log(size), logError, estimate})
		}
	}
	return result.Fit{
		Construction: outcomes[0].Construction, Architecture: outcomes[0].Architecture,
		Rate: rate.tell(rateName, outcomes), Decay: decay.tell(decayName, outcomes),
	}
}

// observation is a point of a regression, and the best estimate within y.
type observation struct {
	x, y     interval.Interval
	estimate float64
}

type regression []observation

// slope returns the least-squares slope through the estimates, and bounds on
// the slope through the true values. The slope is a weighted sum of the y, so
// interval arithmetic loses nothing. There is none unless two x differ.
func (points regression) slope() (value float64, bounds interval.Interval, ok bool) {
	if !slices.ContainsFunc(points, func(p observation) bool { return p.x != points[0].x }) {
		return 0, bounds, false
	}
	var mean, spread, sum, estimate interval.Interval
	for _, p := range points {
		mean = mean.Add(p.x)
	}
	mean = mean.Div(interval.Point(float64(len(points))))
	for _, p := range points {
		offset := p.x.Sub(mean)
		spread = spread.Add(offset.Sqr())
		sum = sum.Add(offset.Mul(p.y))
		estimate = estimate.Add(offset.Scale(p.estimate))
	}
	return estimate.Div(spread).Mid(), sum.Div(spread), true
}

// tell records the slope as a fact of every case, and returns it.
func (points regression) tell(name string, outcomes []*outcome) result.Number {
	value, bounds, ok := points.slope()
	if !ok {
		return result.Number{}
	}
	for _, o := range outcomes {
		if o.enclose(name, value, bounds); o.Evidence == result.Sampled {
			o.know(name, value)
		}
	}
	return result.Of(value)
}
