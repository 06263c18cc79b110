package verify

import "approx/verify/result"

// example is the one case of an architecture that keeps its subject in a
// sparing run: the last of those with the worst verdict so far.
type example struct {
	sparing bool
	outcome *outcome
	status  result.Status
}

// offer, in a sparing run, lets go of o's subject or of the example's.
func (e *example) offer(o *outcome) {
	if !e.sparing || o.Subject == nil {
		return
	}
	status := result.Pass
	for _, f := range o.findings {
		status = status.Worse(f.status)
	}
	if e.status.Worse(status) != status {
		o.Subject = nil
		return
	}
	if e.outcome != nil {
		e.outcome.Subject = nil
	}
	e.outcome, e.status = o, status
}
