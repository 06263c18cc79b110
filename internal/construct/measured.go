package construct

import (
	"slices"
	"strings"

	"approx/internal/claim"
	"approx/internal/norm"
	"approx/internal/quantity"
)

// What a case measures decides the form of a large model, and the memory that it needs.

func (r *Request) measuresSlopes() bool {
	return r.measuresIn(func(n *norm.Norm) bool { return n.Slopes })
}

func (r *Request) integrates() bool {
	return r.Loss != nil || r.measuresIn(func(n *norm.Norm) bool { return n.Power != norm.Largest })
}

// measuresIn reports whether the case's norm matches, or one that a claim names.
func (r *Request) measuresIn(matches func(*norm.Norm) bool) bool {
	return matches(r.Norm) || r.claimsAny(func(q *quantity.Quantity) bool {
		name, _, _ := strings.Cut(q.Name, "[") // of one output
		return slices.ContainsFunc(norm.All(), func(n *norm.Norm) bool { return n.InClaims == name && matches(n) })
	})
}

func (r *Request) claimsAny(matches func(*quantity.Quantity) bool) bool {
	return slices.ContainsFunc(r.Claims, func(c *claim.Claim) bool { return slices.ContainsFunc(c.Quantities(), matches) })
}
