// Package construct builds approximants. Each kind of construction is one file, which declares
// its options, its theorem, an example and its bound, and returns real weights or coefficients.
//
// To serve a case, Choose its kind, ask the kind to Plan a size, and Construct the model. Before
// anything is built the kind predicts its Cost, which limits.go alone compares with the limits.
package construct

import (
	"context"
	"slices"
	"strings"

	"approx/internal/model"
	"approx/spec"
)

// Kind is one construction. It needs either Pick or Build.
type Kind struct {
	spec.Kind        // name, help and options
	Theorem   string // what the construction is and what is known of its error
	Example   string // a commented spec that passes

	// Tolerance is how far the model's values may differ between processors, relative to the
	// target's size. It is 0 where the weights are the same everywhere.
	Tolerance float64
	// Chaotic says that rounding may change the model entirely, so goldens hold only its structure.
	Chaotic bool

	// SeveralOutputs says that the kind can serve a target that is a list.
	SeveralOutputs bool

	// Periodic says that every approximant has one value at both ends of the domain.
	Periodic bool

	// Pick names the kind that serves the request in this one's place.
	Pick func(*Request) string
	// Check says why the kind cannot serve the request at any size, and names a kind that can.
	Check func(*Request) error

	Size  string // the option that holds the size; empty if there is none
	Least int    // the smallest size
	Most  int    // the largest size worth a search; 0 leaves that to the limits
	// Implied gives the size where other options, a list or the data fix it.
	Implied func(*Request) (size int, ok bool)

	// SupBound is the theorem's bound on the sup error: +Inf where it says nothing. It must not
	// rise with size. It is a proposal, which counts only once the model's error is proved within it.
	SupBound func(r *Request, size int) float64
	// NormBound replaces SupBound for a theorem about the request's own norm.
	NormBound func(r *Request, size int) float64
	// SizeFor replaces the search over the bound for the size that reaches epsilon.
	SizeFor func(r *Request, epsilon float64) (size int, ok bool)

	// Predict says what a model of this size will cost, and does so cheaply: [Kind.Afford] compares
	// that with the limits and the memory. It may be nil if the cost is always small.
	Predict func(r *Request, size int) (Cost, error)
	// Build returns the model of a size that Afford has accepted.
	Build func(ctx context.Context, r *Request, size int) (model.Model, error)
}

var registry []*Kind

// register adds a kind. Each kind's file calls it from init.
func register(k *Kind) { registry = append(registry, k) }

// Kinds lists every kind, by name.
func Kinds() []*Kind {
	return slices.SortedFunc(slices.Values(registry), func(a, b *Kind) int { return strings.Compare(a.Name, b.Name) })
}

// Lookup finds a kind by its name, in any letter case.
func Lookup(name string) (*Kind, bool) {
	i := slices.IndexFunc(registry, func(k *Kind) bool { return strings.EqualFold(k.Name, name) })
	if i < 0 {
		return nil, false
	}
	return registry[i], true
}

// Declarations lists every kind's name and options, as the spec reader needs them.
func Declarations() []spec.Kind {
	var all []spec.Kind
	for _, k := range Kinds() {
		all = append(all, k.Kind)
	}
	return all
}
