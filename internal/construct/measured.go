package construct

import (
	"slices"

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
	namesMatch := func(q *quantity.Quantity) bool { return q.Norm() != nil && matches(q.Norm()) }
	claimMatches := func(c *claim.Claim) bool { return slices.ContainsFunc(c.Quantities(), namesMatch) }
	return matches(r.Norm) || slices.ContainsFunc(r.Claims, claimMatches)
}
