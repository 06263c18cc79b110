package export

import (
	"slices"

	"approx/internal/claim"
	"approx/internal/model"
	"approx/internal/quantity"
	"approx/spec"
)

// claims returns those that mean the same for the export, or nil.
func (d *document) claims() *spec.Value {
	var kept []*spec.Value
	for _, c := range d.Case.Claims {
		if d.Case.Epsilon != nil && c == d.Case.Claims[0] {
			continue // epsilon makes it again
		}
		if slices.ContainsFunc(c.Names(), d.isOfConstruction) {
			d.leftOut = append(d.leftOut, c.Text())
		} else {
			kept = append(kept, c.Source())
		}
	}
	if kept == nil {
		return nil
	}
	return spec.NewList(kept...)
}

// isOfConstruction reports whether a name in claims loses its value once the model is written out.
func (d *document) isOfConstruction(name string) bool {
	switch name {
	case "size", "bound":
		return true
	case "degree", "numerator_degree", "denominator_degree":
		return model.FormulasOf(d.Model) == nil
	case "parameters":
		_, isNetwork := d.Model.(*model.Network)
		_, isGeneral := d.Model.(*model.General)
		return !isNetwork && !isGeneral
	}
	return isOfSweep(name)
}

func isOfSweep(name string) bool {
	return quantity.Named(name).OfSweep
}

// WithoutSweepClaims returns s less its claims on a whole sweep, so that a single case of it is a valid spec.
func WithoutSweepClaims(s *spec.Spec) *spec.Spec {
	kept := func(claims []*spec.Value) []*spec.Value {
		return slices.DeleteFunc(slices.Clone(claims), func(v *spec.Value) bool {
			c, err := claim.Parse(v)
			return err == nil && slices.ContainsFunc(c.Names(), isOfSweep)
		})
	}
	less := *s
	less.Expect, less.Architectures = kept(s.Expect), slices.Clone(s.Architectures)
	for k, a := range s.Architectures {
		less.Architectures[k].Expect = kept(a.Expect)
	}
	return &less
}
