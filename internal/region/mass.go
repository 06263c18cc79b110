package region

import (
	"context"
	"errors"
	"slices"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/polynomial"
	"approx/internal/measure"
	"approx/internal/search"
)

// ErrNoMass reports a region that is proved to have measure 0.
var ErrNoMass = errors.New("the points that meet this condition have no mass under the measure, so there is nothing to integrate; " +
	"widen the condition, or use the norm sup")

// ErrMassUnknown reports a region whose measure may or may not be 0.
var ErrMassUnknown = Undecided("the points that meet this condition were not shown to have any mass under the measure; " +
	"widen the condition, or narrow the domain to where it holds")

// NeedMass returns an error unless m, which is restricted to the region, is proved to give it some mass.
func (r *Region) NeedMass(ctx context.Context, m *measure.Measure) error {
	if r == nil {
		return nil
	}
	known, ok := r.masses.Load(m)
	if ok {
		err, _ := known.(error)
		return err
	}
	err := r.findMass(ctx, m)
	if ctx.Err() == nil {
		r.masses.Store(m, err)
	}
	return err
}

func (r *Region) findMass(ctx context.Context, m *measure.Measure) error {
	hasAtoms := slices.ContainsFunc(m.Parts, func(p measure.Part) bool { return p.Atoms != nil })
	switch {
	case !hasAtoms && r.liesOnSurface():
		return ErrNoMass
	case r.hasInside() && slices.ContainsFunc(m.Parts, func(p measure.Part) bool { return p.IsProduct() }):
		return nil // a uniform, normal or beta law gives mass to every open set
	}
	mass := search.Mass(m, search.Settings{Jobs: 1})
	isKnown := func() bool { return mass.Bounds().Lower > 0 || mass.Bounds().Upper == 0 }
	err := search.Tighten(ctx, search.Goal{Decided: isKnown, Effort: searchEffort, Polish: search.None}, mass)
	switch {
	case err != nil:
		return err
	case !isKnown():
		return ErrMassUnknown
	case mass.Bounds().Upper == 0:
		return ErrNoMass
	}
	return nil
}

// MayBeThin reports whether some part of the region may lack volume, as a line does. An open set has no such part,
// nor has a convex one with an inside.
func (r *Region) MayBeThin() bool {
	if r == nil || r.condition.IsOpenCondition() {
		return false
	}
	return !r.condition.IsConvexCondition() || !r.hasInside()
}

// hasInside reports whether the condition is proved to hold on a small box about the region's point.
func (r *Region) hasInside() bool {
	if r.Point == nil {
		return false
	}
	box := eval.PointBox(r.Point)
	for axis, side := range r.Hull {
		box[axis] = box[axis].Widen(0x1p-44 * side.Mag()).Intersect(side)
		if box[axis].IsPoint() {
			return false
		}
	}
	truth, defined := r.condition.Range(box)
	return defined == eval.Defined && truth.Lo > 0
}

// liesOnSurface reports whether the condition asks for a polynomial to be 0 that is not 0 everywhere. Such zeros have no volume.
func (r *Region) liesOnSurface() bool {
	for _, side := range r.condition.Equations() {
		_, isPolynomial := polynomial.DegreeOf(side)
		value, defined := bound.Of(side).Enclose(r.Hull.Scattered(1)...)
		if isPolynomial && defined == eval.Defined && !value.Contains(0) {
			return true
		}
	}
	return false
}
