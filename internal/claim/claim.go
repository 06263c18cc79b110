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
	"math"
	"slices"

	"approx/eval"
	"approx/eval/formula"
	"approx/eval/interval"
	"approx/internal/limits"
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
	entries    []*quantity.Quantity // error[1], error[2] and so on, if it takes any entry of error
	outputs    int                  // of the target
}

// Parse parses a claim on a target with any number of outputs.
func Parse(v *spec.Value) (*Claim, error) { return ParseFor(v, nil, limits.Outputs) }

// ParseFor parses a claim in a spec with these params and variables, whose target has so many outputs.
func ParseFor(v *spec.Value, scope *formula.Scope, outputs int) (*Claim, error) {
	f, err := formula.Parse(v)
	if err != nil {
		return nil, err
	}
	if !f.Compares() {
		return nil, v.Errorf("a claim must compare something, as in error <= 0.01 or near(rate, -2, 0.05)")
	}
	c := &Claim{formula: f, outputs: outputs}
	c.entries = c.indexed(scope)
	for _, q := range measured(scope) {
		alone, literals, computed := f.Indices(q.Name)
		if alone {
			c.quantities = append(c.quantities, q)
		}
		for k := 1; q.IsError && k <= outputs; k++ {
			if computed || slices.Contains(literals, float64(k)) {
				c.quantities = append(c.quantities, q.OfOutput(k))
			}
		}
	}
	return c, nil
}

// measured returns the quantities that the scope leaves to be measured. It holds epsilon itself.
func measured(scope *formula.Scope) (quantities []*quantity.Quantity) {
	for _, q := range quantity.All() {
		_, isParam := scope.Lookup(q.Name)
		if q.Name != "epsilon" && (!q.GivesWay || !isParam) {
			quantities = append(quantities, q)
		}
	}
	return quantities
}

// indexed returns every output's entry of each error that the claim takes an entry of.
func (c *Claim) indexed(scope *formula.Scope) (entries []*quantity.Quantity) {
	for _, q := range measured(scope) {
		_, literals, computed := c.formula.Indices(q.Name)
		for k := 1; q.IsError && (computed || literals != nil) && k <= c.outputs; k++ {
			entries = append(entries, q.OfOutput(k))
		}
	}
	return entries
}

func namesOf(quantities []*quantity.Quantity) []string {
	names := make([]string, len(quantities))
	for i, q := range quantities {
		names[i] = q.Name
	}
	return names
}

// Text returns the claim as it was typed.
func (c *Claim) Text() string { return c.formula.Text() }

// Source returns where the claim was written.
func (c *Claim) Source() *spec.Value { return c.formula.Source() }

// Quantities returns those that the claim mentions, in the order of their table, but not epsilon.
func (c *Claim) Quantities() []*quantity.Quantity { return c.quantities }

// AnyMentions reports whether one of the claims names q.
func AnyMentions(claims []*Claim, q *quantity.Quantity) bool {
	return slices.ContainsFunc(claims, func(c *Claim) bool { return slices.Contains(c.quantities, q) })
}

// Names returns the names of its Quantities.
func (c *Claim) Names() []string { return namesOf(c.quantities) }

// Check reports the claim's unknown names, before anything is measured.
func (c *Claim) Check(params *formula.Scope) error {
	for _, q := range measured(params) {
		_, literals, _ := c.formula.Indices(q.Name)
		i := slices.IndexFunc(literals, func(k float64) bool { return k > float64(c.outputs) })
		if q.IsError && i >= 0 {
			return c.Source().Errorf("there is no %s[%v]: the target has %s", q.Name, literals[i], spec.Plural(c.outputs, "output"))
		}
	}
	names := namesOf(slices.Concat(measured(params), c.entries))
	return c.formula.Check(params.WithVariables(names...).WithComparison(compareConstants))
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
		case ok && slices.Contains(c.entries, n):
		case !ok:
			return Undecided, c.Source().Errorf("%s does not apply here: it is %s", n.Name, n.Help)
		case value.IsPoint() && value.IsFinite() && !n.IsError: // so that factorial(degree) works
			scope = scope.With(n.Name, value.Lo)
		default:
			uncertain = append(uncertain, n.Name)
			w.addInput(n, value)
		}
	}
	for _, entry := range c.entries {
		uncertain = append(uncertain, entry.Name)
		if slices.Contains(c.quantities, entry) {
			w.addInput(entry, facts.Values[entry.Name])
		} else {
			w.Const(math.NaN()) // it only holds the place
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
