// Package claim decides claims about quantities that are known only to lie in intervals.
//
// A claim holds if it is true for every value in them, fails if it is false for
// every one, and is otherwise undecided. The formula is evaluated on a worksheet, one
// operation at a time, in interval arithmetic.
//
// Comparisons allow for rounding, in part by a multiple of S, the size of the target. S is
// an interval too. Proving it costs work, so a claim is first tried for every S at once.
package claim

import (
	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/internal/quantity"
	"approx/spec"
)

// Truth is what is known of a claim.
type Truth uint8

// The three truth values.
const (
	Undecided Truth = iota
	Holds
	Fails
)

// A Claim is a condition on what was measured. It is safe to share.
type Claim struct {
	formula    *formula.Formula
	quantities []*quantity.Quantity // those it mentions
}

// Parse parses a claim.
func Parse(v *spec.Value) (*Claim, error) {
	f, err := formula.Parse(v)
	if err != nil {
		return nil, err
	}
	if !f.Compares() {
		return nil, v.Errorf("a claim must compare something, as in error <= 0.01 or near(rate, -2, 0.05)")
	}
	c := &Claim{formula: f}
	for _, name := range measured() {
		if f.Uses(name) {
			c.quantities = append(c.quantities, quantity.Named(name))
		}
	}
	return c, nil
}

// measured returns the names of all quantities but epsilon, which is in a claim's scope.
func measured() (names []string) {
	for _, q := range quantity.All() {
		if q.Name != "epsilon" {
			names = append(names, q.Name)
		}
	}
	return names
}

// Text returns the claim as it was typed.
func (c *Claim) Text() string { return c.formula.Text() }

// Source returns where the claim was written.
func (c *Claim) Source() *spec.Value { return c.formula.Source() }

// Quantities returns those that the claim mentions, in the order of their table, but not epsilon.
func (c *Claim) Quantities() []*quantity.Quantity { return c.quantities }

// Names returns the names of its Quantities.
func (c *Claim) Names() []string {
	names := make([]string, len(c.quantities))
	for i, n := range c.quantities {
		names[i] = n.Name
	}
	return names
}

// Check reports the claim's unknown names, before anything is measured.
func (c *Claim) Check(params *formula.Scope) error {
	return c.formula.Check(params.WithVariables(measured()...).WithComparison(compareConstants))
}

// Facts are what a claim is decided on.
type Facts struct {
	Scope  *formula.Scope               // params and epsilon
	Values map[string]interval.Interval // by name; one that does not apply is left out. Hi may be +Inf
	Scale  Scale                        // nil stands for an S of 1
}

// Decide returns what the facts show. It is cheap enough to call on each round of a proof.
// The error, a spec.Diagnostic, is for a name that does not apply or an undefined value.
func (c *Claim) Decide(facts Facts) (Truth, error) {
	return withScale(facts.Scale, func(w *worksheet) (Truth, error) { return c.evaluate(w, facts) })
}

// HingesOnScale reports whether a comparison stays open because S is not known well enough.
func (c *Claim) HingesOnScale(facts Facts) bool {
	var last *worksheet
	_, err := withScale(facts.Scale, func(w *worksheet) (Truth, error) {
		last = w
		return c.evaluate(w, facts)
	})
	return err == nil && last.needsScale
}

// ComparesWithZero reports whether the claim compares an error with 0.
func (c *Claim) ComparesWithZero(facts Facts) bool {
	w := &worksheet{scale: anyScale}
	_, err := c.evaluate(w, facts)
	return err == nil && w.withZero
}

func (c *Claim) evaluate(w *worksheet, facts Facts) (Truth, error) {
	scope := facts.Scope.WithComparison(compareConstants)
	var uncertain []string
	for _, n := range c.quantities {
		value, ok := facts.Values[n.Name]
		switch {
		case !ok:
			return Undecided, c.Source().Errorf("%s does not apply here: it is %s", n.Name, n.Help)
		case value.IsPoint() && value.IsFinite() && !n.IsError: // so that factorial(degree) works
			scope = scope.With(n.Name, value.Lo)
		default:
			uncertain = append(uncertain, n.Name)
			w.addInput(n, value)
		}
	}
	out, err := c.formula.Lower(scope.WithVariables(uncertain...), w)
	if err != nil {
		return Undecided, err
	}
	result := w.cells[out].value
	if result.state == eval.Undefined {
		return Undecided, c.Source().Errorf("this claim is undefined at the measured values: look for a division by 0, or a function outside its domain")
	}
	return result.truth(), nil
}
