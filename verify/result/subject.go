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

// Examples lets go of the subjects of all cases but one for each architecture, which
// is the one that a plot shows: the first with the worst verdict, or the last if all pass.
type Examples struct{ kept *Case }

// Displaces reports whether a case with this verdict is a better example than an earlier one with that.
// A report explains the first cases that do not pass, so the first of those stays.
func (s Status) Displaces(earlier Status) bool { return earlier == Pass || earlier.Worse(s) != earlier }

// Offer lets go of c's subject, or of the one that is kept so far. Cases are offered in their order.
func (e *Examples) Offer(c *Case) {
	switch {
	case c.Subject == nil:
	case e.kept == nil || e.kept.Architecture != c.Architecture:
		e.kept = c
	case c.Status.Displaces(e.kept.Status):
		e.kept.Subject = nil
		e.kept = c
	default:
		c.Subject = nil
	}
}
