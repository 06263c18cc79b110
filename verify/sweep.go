package verify

import (
	"context"
	"math"
	"slices"

	"approx/eval/interval"
	"approx/internal/claim"
	"approx/internal/parallel"
	"approx/internal/quantity"
	"approx/internal/search"
	"approx/verify/result"
)

// awaitsSweep reports whether a claim is about all the cases of a sweep.
func (c *Case) awaitsSweep(claim *claim.Claim) bool {
	return len(c.Swept) > 0 && slices.ContainsFunc(claim.Quantities(), func(q *quantity.Quantity) bool { return q.OfSweep })
}

// judgeSweep fits the errors of one architecture over the sweep, and decides the
// claims on the fit. While one is undecided it has the errors enclosed more tightly.
func judgeSweep(ctx context.Context, outcomes []*Outcome, jobs int) result.Fit {
	fit := fitErrors(ctx, outcomes)
	for _, precision := range []float64{1e-3, 1e-6, 1e-10} {
		if !slices.ContainsFunc(outcomes, func(o *Outcome) bool { return o.doubtsSweep(ctx) }) {
			break
		}
		reached := judgeAgain(ctx, outcomes, precision, jobs)
		fit = fitErrors(ctx, outcomes)
		if !reached {
			break
		}
	}
	for _, o := range outcomes {
		o.decideSweep(ctx)
	}
	return fit
}

// judgeAgain replaces the outcomes that fall short of a precision, and reports whether they all reach it now.
func judgeAgain(ctx context.Context, outcomes []*Outcome, precision float64, jobs int) bool {
	type redone struct {
		place   int
		outcome *Outcome
	}
	before := slices.Clone(outcomes)
	reached := true
	parallel.Ordered(ctx, len(before), jobs,
		func(i int) redone {
			o := before[i]
			if o.Error == nil || o.isPrecise(ctx, precision) {
				return redone{}
			}
			c := *o.source
			c.Case = new(*c.Case)
			c.Check.Precision = precision
			again := Judge(ctx, Build(ctx, &c))
			if again != nil {
				again.Subject = o.Subject // which the caller may have let go
			}
			return redone{i, again}
		},
		func(r redone) {
			if r.outcome != nil {
				outcomes[r.place] = r.outcome
				reached = reached && r.outcome.isPrecise(ctx, precision)
			}
		})
	return reached && ctx.Err() == nil
}

func (o *Outcome) doubtsSweep(ctx context.Context) bool {
	return o.Claims != nil && slices.ContainsFunc(o.source.Claims, func(c *claim.Claim) bool {
		status, _ := o.verdict(ctx, c) // decide reports an invalid claim
		return status == result.Undecided && o.source.awaitsSweep(c) && o.doubtAbout(c) == ""
	})
}

func (o *Outcome) decideSweep(ctx context.Context) {
	for i := range o.Claims {
		c := o.source.Claims[i]
		if !o.source.awaitsSweep(c) {
			continue
		}
		before := len(o.findings)
		o.decide(ctx, i)
		for k := before; k < len(o.findings); k++ {
			o.findings[k].ofSweep = len(c.Quantities()) == 1
		}
	}
}

// fitErrors fits the errors that do not count as 0, and tells every case the slopes.
func fitErrors(ctx context.Context, outcomes []*Outcome) result.Fit {
	var rate, decay regression
	nOf := chooseN(outcomes)
	for _, o := range outcomes {
		if o.Error == nil {
			continue
		}
		reading := o.readings[quantity.Error]
		isZero := claim.AtMost(reading.Interval(), 0, o.scale(ctx))
		o.Negligible = claim.AtMost(interval.Point(reading.Value), 0, o.scale(ctx)) == claim.Holds
		n, ok := nOf(o)
		if !ok || isZero == claim.Holds {
			continue
		}
		point := observation{
			x: interval.Point(n), y: interval.Log(reading.Interval()), estimate: interval.Log(interval.Point(reading.Value)).Mid(),
			mayBeZero: isZero == claim.Undecided, seemsZero: o.Negligible, cutShort: reading.OutOfBudget,
		}
		decay = append(decay, point)
		if n > 0 {
			point.x = interval.Log(point.x)
			rate = append(rate, point)
		}
	}
	return result.Fit{
		Construction: outcomes[0].Construction, Architecture: outcomes[0].Architecture,
		Rate: rate.recordSlope(quantity.Rate, outcomes), Decay: decay.recordSlope(quantity.Decay, outcomes),
	}
}

// chooseN returns what the errors are fitted against: the size if that varies, and else the first swept name.
func chooseN(outcomes []*Outcome) func(*Outcome) (n float64, ok bool) {
	sizes := map[int]bool{}
	for _, o := range outcomes {
		n, name := o.Size.N()
		if name != "" {
			sizes[n] = true
		}
	}
	return func(o *Outcome) (float64, bool) {
		if len(sizes) < 2 && len(o.Params) > 0 {
			return o.Params[0].Value, true
		}
		n, name := o.Size.N()
		return float64(n), name != ""
	}
}

// An observation is a point of a regression, and the best estimate within y.
type observation struct {
	x, y     interval.Interval
	estimate float64

	mayBeZero bool // its error is not shown to belong in the fit
	seemsZero bool // by the best estimate it does not
	cutShort  bool // more effort would narrow y
}

type regression []observation

// slope returns the least-squares slope through the estimates, and bounds on
// the slope through the true values. The slope is a weighted sum of the y, so
// interval arithmetic loses nothing. There is none unless two x differ.
func (points regression) slope() (value float64, bounds interval.Interval, ok bool) {
	if !slices.ContainsFunc(points, func(p observation) bool { return p.x != points[0].x }) {
		return math.NaN(), bounds, false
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

// recordSlope gives every case the slope as its reading of q, and returns it.
func (points regression) recordSlope(q *quantity.Quantity, outcomes []*Outcome) result.Number {
	_, bounds, exists := points.slope()
	value, _, _ := slices.DeleteFunc(slices.Clone(points), func(p observation) bool { return p.seemsZero }).slope()
	reading := &quantity.Reading{Bounds: search.Bounds{Lower: bounds.Lo, Upper: bounds.Hi, Value: value}}
	for _, p := range points {
		reading.OutOfBudget = reading.OutOfBudget || p.cutShort
		if p.mayBeZero { // the fit may be with it or without
			reading.Lower, reading.Upper = math.Inf(-1), math.Inf(1)
		}
	}
	for _, o := range outcomes {
		switch {
		case !exists:
			delete(o.readings, q)
		case o.Evidence == result.Sampled:
			o.readings[q] = quantity.Exact(value)
		default:
			o.readings[q] = reading
		}
	}
	return result.Of(value)
}
