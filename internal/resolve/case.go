package resolve

import (
	"approx/eval"
	"approx/eval/formula"
	"approx/internal/claim"
	"approx/internal/limits"
	"approx/internal/measure"
	"approx/internal/norm"
	"approx/spec"
)

// A Case is one architecture at one point of a sweep. Cases share what does not
// differ between them, so nothing that one points to may be changed.
type Case struct {
	Spec   *spec.Spec
	Limits limits.Limits
	Swept  []Param        // in the sweep's order
	Scope  *formula.Scope // params, epsilon and the variables: what the target and claims see

	Domain    eval.Box
	Variables []string // one for each axis: "x", or "x" and "y", or "x[1]" and "x[2]"
	Norm      *norm.Norm
	Measure   *measure.Measure

	Target        *eval.Program    // nil with data alone
	TargetFormula *formula.Formula // likewise
	Data          *Data            // nil if there is none
	Loss          *Loss            // likewise

	// Each of these is nil unless the spec gives it.
	Epsilon, Lipschitz, LipschitzDerivative *float64

	Check Check

	Architecture int      // its index in Spec.Architectures
	Kind         string   // as declared, in lower case
	Options      Options  // of the architecture
	Given        *Options // of the layers that come before a network's own; nil if there are none

	// Claims are "error <= epsilon" if there is an epsilon, then the spec's, then the architecture's.
	Claims []*claim.Claim

	hash func() (string, error)
}

// Dim returns the number of variables.
func (c *Case) Dim() int { return len(c.Domain) }

// Hash returns a digest of what the case's spec means, the files that it reads included.
// Comments, layout, the order and case of keys, the title and the claims do not count.
func (c *Case) Hash() (string, error) { return c.hash() }

// A Param is a name of a sweep with its value in one case.
type Param struct {
	Name  string
	Value float64
}

// Data are rows of inputs with one output each, all finite. There is at least one row.
type Data struct {
	Inputs  [][]float64 // a column for each axis
	Outputs []float64
	Source  *spec.Value // where the spec names them
}

// Len returns the number of rows.
func (d *Data) Len() int { return len(d.Outputs) }

// Point returns the inputs of row i, counted from 0.
func (d *Data) Point(i int) []float64 {
	x := make([]float64, len(d.Inputs))
	for axis, column := range d.Inputs {
		x[axis] = column[i]
	}
	return x
}
