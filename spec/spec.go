// Package spec reads specs from YAML, and says what is wrong with them and where.
//
// It checks keys and shapes against declarations. It knows no architecture, whose
// declarations it is handed, and it leaves formulas as text.
package spec

// Norm is how an error is measured.
type Norm string

// The norms.
const (
	Sup Norm = "sup"
	L1  Norm = "L1"
	L2  Norm = "L2"
)

// A Spec is one YAML document. A key that is left out, or whose value has the
// wrong shape, is nil.
type Spec struct {
	File  string
	Title string // as written, or else the file's name without its extension
	Root  *Value // the document as written; nil if it is not valid YAML

	// Mistakes are those that reading found. The rest of the spec is filled in
	// all the same, so that resolving it can report its own along with these.
	Mistakes Diagnostics

	Params, Sweep                  []Field
	Target, Domain, Dim            *Value
	Norm                           Norm
	Measure                        *Value
	Epsilon                        *Value
	Lipschitz, LipschitzDerivative *Value
	Architectures                  []Architecture
	Expect                         []*Value
	Data, Loss, Check, Problem     *Value
}

// An Architecture is one of the approximants that a spec compares.
type Architecture struct {
	Kind   Kind
	Value  *Value   // as written: the kind's name, or a map of kind and options
	Expect []*Value // claims on this architecture alone

	// Params follow the spec's own and are seen by this architecture alone: not by
	// the target or any claim. Grading puts a student's here.
	Params []Field
}

// A Document is one YAML document of a file.
type Document struct {
	// Root is nil if nothing could be read. It may be present despite Mistakes.
	Root     *Value
	Mistakes Diagnostics
}
