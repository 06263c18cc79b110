package formula

import (
	"fmt"
	"slices"
	"strings"

	"approx/spec"
)

// An Indexed is a constant formula in some indices, for one goroutine.
type Indexed struct {
	evaluator *evaluator
	names     []string
	slots     []int // of each index among the formula's names, or -1
}

// Indexed prepares a constant formula to be evaluated at many values of the named indices.
func (f *Formula) Indexed(s *Scope, indices ...string) (*Indexed, error) {
	x := &Indexed{names: indices}
	for _, name := range indices {
		s = s.With(name, 0)
		x.slots = append(x.slots, slices.Index(f.names, name))
	}
	s = s.clone()
	s.indices, s.constantOnly = indices, true
	var err error
	x.evaluator, err = f.bind(s)
	if err != nil {
		return nil, err
	}
	if err := x.evaluator.requireConstant(indices); err != nil {
		return nil, err
	}
	return x, nil
}

// At returns the finite value at these indices. It does not allocate. Its work
// counts against the scope's budget.
func (x *Indexed) At(indices ...float64) (float64, error) {
	for k, slot := range x.slots {
		if slot >= 0 {
			x.evaluator.names[slot].value = indices[k]
		}
	}
	result, err := x.evaluator.run()
	if err != nil {
		return 0, x.withIndices(err)
	}
	return result.value, nil
}

// withIndices says at which entry a mistake arose.
func (x *Indexed) withIndices(err error) error {
	var where []string
	for k, slot := range x.slots {
		if slot >= 0 {
			where = append(where, fmt.Sprintf("%s = %v", x.names[k], x.evaluator.names[slot].value))
		}
	}
	if where == nil {
		return err
	}
	mistakes := spec.AsDiagnostics(err)
	mistakes[0].Message = "at " + strings.Join(where, ", ") + ": " + mistakes[0].Message
	return mistakes
}
