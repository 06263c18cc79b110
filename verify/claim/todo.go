// Package claim decides claims about quantities that are known only to lie in intervals.
package claim

import (
	"errors"

	"approx/eval/formula"
	"approx/eval/interval"
	"approx/spec"
)

// A Name is a quantity that a claim may mention.
type Name struct {
	Name, Help string
	IsError    bool // a norm or residual of the error, which gets an allowance for rounding
	OfSweep    bool // a fit over a whole sweep
}

// Names lists the quantities that a claim may mention.
func Names() []Name { return nil }

// Truth is what is known of a claim.
type Truth uint8

// The three truth values.
const (
	Undecided Truth = iota
	Holds
	Fails
)

// A Claim is a formula that must be true. It is safe to share.
type Claim struct{}

// Parse parses a claim.
func Parse(v *spec.Value) (*Claim, error) { return nil, errors.ErrUnsupported }

// Text returns the claim as it was typed.
func (c *Claim) Text() string { return "" }

// Source returns where the claim was written.
func (c *Claim) Source() *spec.Value { return nil }

// Names returns those of [Names] that the claim mentions, in that order.
func (c *Claim) Names() []string { return nil }

// Facts are what a claim is decided on.
type Facts struct {
	Scope  *formula.Scope               // params and epsilon
	Values map[string]interval.Interval // by name; one that does not apply is left out. Hi may be +Inf
	Scale  float64                      // S: the sup of the target's magnitude; 0 stands for 1
}

// Decide returns what the facts show. It is cheap enough to call on each round of a proof.
// The error, a spec.Diagnostic, is for a name that does not apply or an undefined value.
func (c *Claim) Decide(facts Facts) (Truth, error) { return Undecided, errors.ErrUnsupported }

// AtMost decides error <= limit, with a claim's allowances.
func AtMost(err interval.Interval, limit, scale float64) Truth { return Undecided }

// CountsAsZero reports whether an error is small enough to be rounding alone.
func CountsAsZero(err, scale float64) bool { return false }
