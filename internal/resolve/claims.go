package resolve

import (
	"slices"
	"strings"
	"sync"

	"approx/eval/formula"
	"approx/internal/claim"
	"approx/spec"
)

var withinEpsilon = sync.OnceValues(func() (*claim.Claim, error) { return claim.Parse(spec.NewScalar("error <= epsilon")) })

// claims returns those of each architecture.
func (r *resolver) claims(scope *formula.Scope) [][]*claim.Claim {
	parse := func(values []*spec.Value) (claims []*claim.Claim) {
		for _, v := range values {
			c, err := claim.ParseFor(v, scope, max(r.spec.Target.Len(), 1))
			if r.ok(err) && r.ok(checkDash(v)) && r.usable(v) && r.ok(c.Check(scope)) {
				claims = append(claims, c)
			}
		}
		return claims
	}
	ofSpec := parse(r.spec.Expect)
	if _, ok := scope.Lookup("epsilon"); ok {
		within, err := withinEpsilon()
		r.ok(err)
		ofSpec = slices.Insert(ofSpec, 0, within)
	}
	all := make([][]*claim.Claim, len(r.spec.Architectures))
	for i, a := range r.spec.Architectures {
		all[i] = append(slices.Clip(ofSpec), parse(a.Expect)...)
	}
	return all
}

// checkDash refuses "-error < 0.1" on a line of its own: it is meant as a list's item, and would always hold.
func checkDash(v *spec.Value) error {
	if v.StartsLine() && strings.HasPrefix(v.Text, "-") {
		return v.ErrorAt(0, 1, `a list's item needs a space after its dash: write - %s; if this is a minus sign, put the claim in quotes`, spec.Clip(v.Text[1:]))
	}
	return nil
}
