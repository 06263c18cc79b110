package result

import (
	"approx/eval"
	"approx/internal/model"
	"approx/internal/resolve"
)

// Subject is what a case measured, for plots and export.
type Subject struct {
	Case        *resolve.Case // the target, domain, data and variables
	Model       model.Model
	Approximant *eval.Program
}

// Examples lets go of the subjects of all cases but one for each architecture: the last
// of those with the worst verdict. That is the one that a plot shows.
type Examples struct{ kept *Case }

// Offer lets go of c's subject, or of the one that is kept so far. Cases are offered in their order.
func (e *Examples) Offer(c *Case) {
	switch {
	case c.Subject == nil:
	case e.kept == nil || e.kept.Architecture != c.Architecture:
		e.kept = c
	case e.kept.Status.Worse(c.Status) == c.Status:
		e.kept.Subject = nil
		e.kept = c
	default:
		c.Subject = nil
	}
}
