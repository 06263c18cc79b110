package formula

import (
	"fmt"
	"slices"

	"approx/spec"
)

// A meaning is what one of a formula's names stands for in a scope.
type meaning struct {
	known    bool
	variable bool
	axis     int     // of a variable without an index, or −1 if it needs one
	first    int     // the axis of a vector's first entry
	value    float64 // of a single number
	array    Array   // of a constant; a vector variable has only the shape
}

func (s *Scope) meaning(name string) meaning {
	if a, ok := s.Lookup(name); ok {
		m := meaning{known: true, array: a}
		if a.Rank == 0 {
			m.value = a.Values[0]
		}
		return m
	}
	axis := slices.Index(s.variables, name)
	first, length := s.entries(name)
	if length == 1 && axis < 0 {
		axis = first
	}
	if length > 0 {
		return meaning{known: true, variable: true, axis: axis, first: first, array: Array{Rank: 1, Rows: length, Columns: 1}}
	}
	return meaning{known: axis >= 0, variable: axis >= 0, axis: axis}
}

// bind looks up the formula's names, and checks each use of one, in whatever branch.
func (f *Formula) bind(s *Scope) (*evaluator, error) {
	if s == nil {
		s = &Scope{}
	}
	e := &evaluator{formula: f, scope: s, names: make([]meaning, len(f.names)), locals: make([]term, f.locals)}
	for i, name := range f.names {
		e.names[i] = s.meaning(name)
	}
	var mistakes spec.Diagnostics
	var reported []string
	for _, n := range f.uses {
		if mistakes.Full() || slices.Contains(reported, n.name) {
			continue
		}
		message := e.misuse(n)
		if message != "" {
			mistakes.Add(f.errorAt(n.at, "%s", message))
			reported = append(reported, n.name)
		}
	}
	return e, mistakes.Err()
}

func (e *evaluator) misuse(n *node) string {
	switch n.form {
	case nearCall:
		if e.scope.compare == nil {
			return "near is for claims; here write abs(a - b) <= tol*abs(b)"
		}
		return ""
	case networkCall:
		return e.scope.misusedNetwork(n)
	case diffCall:
		return e.misusedDiff(n)
	case targetCall:
		return e.scope.misusedTarget(n)
	}
	m, indices := e.names[n.slot], len(n.args)
	switch {
	case !m.known:
		return e.scope.unknown(n.name)
	case indices == m.array.Rank, m.variable && m.axis >= 0 && indices == 0:
		return ""
	case m.array.Rank == 0:
		return fmt.Sprintf("%[1]s is one number, not a list, so it takes no index; to multiply write %[1]s*(...)", n.name)
	case m.array.Rank == 2:
		return fmt.Sprintf("%[1]s is a matrix: write %[1]s[i][j] for one entry", n.name)
	}
	return fmt.Sprintf("%[1]s is a list, and takes one index: write %[1]s[1] to %[1]s[%[2]d]", n.name, m.array.Rows)
}

// requireConstant refuses a formula that mentions a variable.
func (e *evaluator) requireConstant(indices []string) error {
	for _, n := range e.formula.uses {
		if n.form == free && e.names[n.slot].variable {
			usable := spec.Alternatives(slices.Concat([]string{"numbers", "params"}, indices), "and")
			return e.formula.errorAt(n.at, "this must be a constant, so it cannot depend on the variable %s; it can use %s", n.name, usable)
		}
	}
	return nil
}
