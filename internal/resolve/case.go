package resolve

import (
	"approx/eval"
	"approx/eval/formula"
	"approx/internal/claim"
	"approx/internal/limits"
	"approx/internal/measure"
	"approx/internal/norm"
	"approx/internal/region"
	"approx/spec"
)

// A Case is one architecture at one point of a sweep. Cases share what does not
// differ between them, so nothing that one points to may be changed.
type Case struct {
	Spec   *spec.Spec
	Limits limits.Limits
	Swept  []Param        // in the sweep's order
	Scope  *formula.Scope // params, epsilon and the variables: what the target and claims see

	// Domain, Variables and every program of a case leave out the variables that the spec fixes.
	Domain    eval.Box
	Variables []string // one for each axis: "x", or "x" and "y", or "x[1]" and "x[2]"
	// WholeDomain and AllVariables have them too, each with a side that is a point. A network reads them all.
	WholeDomain  eval.Box
	AllVariables []string

	Norm    *norm.Norm
	Measure *measure.Measure // restricted to the region

	Region *region.Region // nil if the whole domain counts
	Weight *norm.Weight   // nil if there is none
	// WhereFormula and WeightFormula are those two as they were written. A relative weight has no formula.
	WhereFormula, WeightFormula *formula.Formula

	Target        *eval.Program  // nil with data alone
	TargetOutputs []TargetOutput // likewise
	Data          *Data          // nil if there is none
	Loss          *Loss          // likewise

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

// Dim returns the number of variables that are not fixed.
func (c *Case) Dim() int { return len(c.Domain) }

// Outputs returns how many outputs an approximant must have.
func (c *Case) Outputs() int { return max(len(c.TargetOutputs), 1) }

// Hash returns a digest of what the case's spec means, the files that it reads included.
// Comments, layout, the order and case of keys, the title and the claims do not count.
func (c *Case) Hash() (string, error) { return c.hash() }

// A Param is a name of a sweep with its value in one case.
type Param struct {
	Name  string
	Value float64
}

// Data are rows of inputs and outputs, all finite. There is at least one row.
type Data struct {
	Inputs  [][]float64 // a column for each axis
	Outputs []float64   // row by row, if the target has several
	Source  *spec.Value // where the spec names them
}

// Len returns the number of rows.
func (d *Data) Len() int { return len(d.Inputs[0]) }

// OutputColumns returns a column for each output, which must not be changed.
func (d *Data) OutputColumns() [][]float64 {
	if len(d.Outputs) == d.Len() {
		return [][]float64{d.Outputs}
	}
	columns := make([][]float64, len(d.Outputs)/d.Len())
	for i, y := range d.Outputs {
		columns[i%len(columns)] = append(columns[i%len(columns)], y)
	}
	return columns
}

// Point returns the inputs of row i, counted from 0.
func (d *Data) Point(i int) []float64 {
	x := make([]float64, len(d.Inputs))
	for axis, column := range d.Inputs {
		x[axis] = column[i]
	}
	return x
}
