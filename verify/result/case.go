package result

import (
	"fmt"
	"math"
	"strings"

	"approx/internal/show"
)

// Case is the outcome of one architecture at one point of a sweep.
type Case struct {
	Params       Params      `json:"params,omitempty"`  // the swept names
	Construction string      `json:"construction"`      // the kind picked
	Variant      string      `json:"variant,omitempty"` // see Variants
	Status       Status      `json:"status"`
	Evidence     Evidence    `json:"evidence,omitempty"`
	Where        string      `json:"where,omitempty"`  // as the spec has it
	Weight       string      `json:"weight,omitempty"` // likewise
	Norm         string      `json:"norm,omitempty"`   // such as sup or L2
	Epsilon      Number      `json:"epsilon,omitzero"`
	Bound        Number      `json:"bound,omitzero"` // the theorem's, at this size
	Size         Size        `json:"size,omitzero"`
	Error        *Enclosure  `json:"error,omitempty"` // nil if nothing could be measured
	Worst        *Point      `json:"worst,omitempty"` // where the largest error was found
	Grid         *Grid       `json:"grid,omitempty"`
	MonteCarlo   *MonteCarlo `json:"monte_carlo,omitempty"`
	Claims       []Claim     `json:"claims,omitempty"`
	// Messages explain the verdict: what went wrong, where, and what to try.
	Messages []string `json:"messages,omitempty"`

	Architecture int      `json:"-"` // the place in the spec's list, from 0
	Flawed       bool     `json:"-"` // whatever the claims say, a value is undefined or a declared constant is false
	Negligible   bool     `json:"-"` // in a sweep, the error counts as 0 and is left out of the fit
	Variables    []string `json:"-"` // the names of a point's coordinates
	Probes       []Point  `json:"-"` // values at fixed points; set only when asked for
	// Rounding is how far a value of this case may differ between processors.
	// It is +Inf where values are not reproducible at all.
	Rounding float64 `json:"-"`
	// WeightsVary says that rounding may decide whether a weight is 0, and so the count of parameters.
	WeightsVary bool     `json:"-"`
	Subject     *Subject `json:"-"` // set only when asked for
}

// Name tells the case's architecture from the others of its spec, as in "relu-hat (form: hats)".
func (c *Case) Name() string {
	if c.Variant == "" {
		return c.Construction
	}
	return c.Construction + " (" + c.Variant + ")"
}

// Label tells the case from the others of its spec, as in "relu-hat n=4".
func (c *Case) Label() string { return strings.TrimSpace(c.Name() + " " + c.Params.String()) }

// Size counts what an approximant is made of. A count that does not apply is nil.
type Size struct {
	Nodes        *int `json:"nodes,omitempty"`
	HiddenLayers *int `json:"hidden_layers,omitempty"`
	Width        *int `json:"width,omitempty"`
	Parameters   *int `json:"parameters,omitempty"`
	Degree       *int `json:"degree,omitempty"`
	Pieces       *int `json:"pieces,omitempty"`
	Size         *int `json:"size,omitempty"` // the kind's own size: its cells, levels, terms...
}

// N returns the count that errors are plotted and fitted against, and its
// name: nodes, else degree, else the kind's own size. The name is empty if
// there is none.
func (s Size) N() (n int, name string) {
	switch {
	case s.Nodes != nil:
		return *s.Nodes, "nodes"
	case s.Degree != nil:
		return *s.Degree, "degree"
	case s.Size != nil:
		return *s.Size, "size"
	}
	return 0, ""
}

// Enclosure is a quantity's best estimate, between bounds. Sampled evidence
// has no bounds, and an unbounded quantity no Upper.
type Enclosure struct {
	Value Number    `json:"value,omitzero"`
	Lower Number    `json:"lower,omitzero"`
	Upper Number    `json:"upper,omitzero"`
	At    []float64 `json:"at,omitempty"` // where a sup is attained
	// Infinite says that the quantity is proved infinite, or too large for a float64. It then has no numbers.
	Infinite bool `json:"infinite,omitempty"`

	// CountsAsZero says that a claim has compared this error with 0, and holds. What is left is rounding.
	CountsAsZero bool `json:"-"`
}

// Shown returns the value to show to people: 0 if it counts as 0, and +Inf if there is none.
func (e Enclosure) Shown() float64 {
	if e.CountsAsZero {
		return 0
	}
	return e.Value.Or(math.Inf(1))
}

// String returns "in [lo, hi]" rounded outward, or "= value" where there is no more to say.
func (e Enclosure) String() string {
	lo, bounded := e.Lower.Get()
	hi := e.Upper.Or(math.Inf(1))
	if !bounded || lo == hi || e.CountsAsZero {
		return "= " + show.Rounded(e.Shown(), 3*show.Digits)
	}
	return "in " + show.Interval(lo, hi, min(show.Apart(lo, hi), 3*show.Digits))
}

// Point is the target and the approximant at one input.
type Point struct {
	At          []float64 `json:"at"`
	Output      int       `json:"output,omitempty"`     // counted from 1, if the target has several
	Derivative  string    `json:"derivative,omitempty"` // a variable, if the two values are derivatives in it
	Target      Number    `json:"target,omitzero"`
	Approximant Number    `json:"approximant,omitzero"`
}

// Part says what the point's values are of, as in ", in output 2". It is "" if they are the values of the only output.
func (p Point) Part() string {
	switch {
	case p.Derivative != "" && p.Output > 0:
		return fmt.Sprintf(", in the slope of output %d along %s", p.Output, p.Derivative)
	case p.Derivative != "":
		return ", in the slope along " + p.Derivative
	case p.Output > 0:
		return fmt.Sprintf(", in output %d", p.Output)
	}
	return ""
}

// Grid is the error on the regular grid.
type Grid struct {
	Points int64  `json:"points"`
	Sup    Number `json:"sup,omitzero"`
	L1     Number `json:"l1,omitzero"`
	L2     Number `json:"l2,omitzero"`
}

// MonteCarlo is the error on random samples. StdErr is the standard error of L1.
type MonteCarlo struct {
	Samples int64  `json:"samples"`
	Sup     Number `json:"sup,omitzero"`
	L1      Number `json:"l1,omitzero"`
	L2      Number `json:"l2,omitzero"`
	StdErr  Number `json:"stderr,omitzero"`
}

// Claim is the verdict on one claim, with the values of the names in it.
type Claim struct {
	Claim  string  `json:"claim"`
	Status Status  `json:"status"`
	Values []Value `json:"values,omitempty"`

	Line int `json:"-"`
}

// Given returns what the claim's names stood for, as in "error in [0.1, 0.2], nodes = 4".
func (c Claim) Given() string {
	parts := make([]string, len(c.Values))
	for i, v := range c.Values {
		parts[i] = v.Name + " " + v.String()
	}
	return strings.Join(parts, ", ")
}

// Value is what a name in a claim stood for.
type Value struct {
	Name string `json:"name"`
	Enclosure
}

// NormName returns the norm as reports name it: "sup", "relative sup" or "weighted sup".
func (c *Case) NormName() string {
	switch {
	case c.Weight == "":
		return c.Norm
	case strings.EqualFold(c.Weight, "relative"):
		return "relative " + c.Norm
	}
	return "weighted " + c.Norm
}
