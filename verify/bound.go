package verify

import (
	"context"

	"approx/internal/claim"
	"approx/internal/floating"
	"approx/internal/norm"
	"approx/internal/quantity"
)

// A theorem is about exact weights, and a model has rounded ones, which may also come from
// quadrature or from a series cut short. So a kind only proposes its bound, which is
// reported once the error of the model itself is shown to lie within it. Until then a claim
// must hold for every value between the proposal and the error's proved upper end.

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
	bound = c.Construction.ErrorBound(b.request(constants), b.candidate.Size)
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

// confirmBound brings what claims see of the bound up to date with the error, and reports whether it is confirmed.
func (o *Outcome) confirmBound(ctx context.Context, bound float64) bool {
	truth := o.withinBound(ctx, bound)
	e := o.readings[quantity.Error]
	switch {
	case o.readings[quantity.Bound] == nil || o.doubts[quantity.Bound] == declaredDoubt:
	case truth == claim.Undecided:
		r := quantity.Exact(bound)
		r.Upper = e.Interval().Hi
		r.Bare = false
		r.OutOfBudget = e.OutOfBudget
		o.readings[quantity.Bound] = r
	case truth == claim.Fails:
		o.doubts[quantity.Bound] = "the theorem's value is no bound for these weights: error " + enclosureOf(e).String()
		fallthrough
	default:
		o.readings[quantity.Bound] = quantity.Exact(bound)
	}
	return truth == claim.Holds
}
