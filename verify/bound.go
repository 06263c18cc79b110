package verify

import (
	"context"

	"approx/internal/claim"
	"approx/internal/floating"
	"approx/internal/norm"
	"approx/internal/quantity"
	"approx/internal/show"
	"approx/verify/result"
)

// A theorem is about exact weights, and a model has rounded ones, which may also come from
// quadrature or from a series cut short. So a kind only proposes its bound. The bound
// counts once the error of the model itself is shown to lie within it.

const (
	// A bound that no claim mentions gets this share of the prover's budget, and only
	// if the error's enclosure overshoots it by less than this factor.
	shownBoundEffort = 0.002
	shownBoundReach  = 1.01
)

const declaredDoubt = "it rests on a declared constant that is not proved: leave the constant out to have it derived"

// proposeBound returns the theorem's bound, and why it cannot count, if that is known already. Its
// constants are derived thoroughly only where a size, a claim or a plot rests on them.
func (b *Built) proposeBound(ctx context.Context) (bound float64, doubt string, err error) {
	c := b.Case
	care := quantity.Thorough
	if (c.Size.Stated || c.Size.Search) && !c.mentions(quantity.Bound) && !c.options.Keep {
		care = quantity.Quick
	}
	constants := c.problem.UpperBounds(ctx, care)
	bound = c.Construction.ErrorBound(c.request(constants), b.candidate.Size)
	if !constants.AreProved() {
		doubt = declaredDoubt
	}
	return bound, doubt, constants.Err()
}

// withinBound decides error <= bound. It fails where the bound cannot count anyway.
func (o *Outcome) withinBound(ctx context.Context, bound float64) claim.Truth {
	if !floating.Finite(bound) || o.doubts[quantity.Bound] != "" {
		return claim.Fails
	}
	return claim.AtMost(o.readings[quantity.Error].Interval(), bound, o.scale(ctx))
}

// tryBound spends a little more work on a bound that is attained, and so needs a tight enclosure.
// It leaves integrals alone, whose evidence more work could turn statistical.
func (o *Outcome) tryBound(ctx context.Context, meter *quantity.Meter) error {
	if meter.Norm.Power != norm.Largest || o.readings[quantity.Error].Interval().Hi > shownBoundReach*meter.Bound {
		return nil
	}
	return meter.TightenBriefly(ctx, shownBoundEffort, func() bool { return o.withinBound(ctx, meter.Bound) != claim.Undecided })
}

// recordBound reports the bound if it is confirmed, and otherwise keeps it from deciding a claim.
func (o *Outcome) recordBound(ctx context.Context, bound float64) {
	if !floating.Finite(bound) || o.doubts[quantity.Bound] != "" {
		return
	}
	e := enclosureOf(o.readings[quantity.Error])
	switch o.withinBound(ctx, bound) {
	case claim.Holds:
		o.Bound = result.Of(bound)
	case claim.Fails:
		o.doubts[quantity.Bound] = "the theorem's " + show.Number(bound) + " is no bound for these weights: error " + e.String()
	case claim.Undecided:
		o.doubts[quantity.Bound] = "bound counts only once error <= bound is proved"
		o.boundAwaitsError = true
	}
}
