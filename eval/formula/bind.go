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
	axis     int     // of a variable that is not a vector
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
	if s.isVector(name) {
		return meaning{known: true, variable: true, array: Array{Rank: 1, Rows: len(s.variables), Columns: 1}}
	}
	axis := slices.Index(s.variables, name)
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
		if message := e.misuse(n); message != "" {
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
	case targetCall:
		return e.scope.misusedTarget(len(n.args))
	}
	m, indices := e.names[n.slot], len(n.args)
	switch {
	case !m.known:
		return e.scope.unknown(n.name)
	case indices == m.array.Rank, m.variable && m.array.Rows == 1 && indices == 0:
		return ""
	case m.array.Rank == 0:
		return fmt.Sprintf("%[1]s is one number, not a list, so it takes no index; to multiply write %[1]s*(...)", n.name)
	case m.array.Rank == 2:
		return fmt.Sprintf("%[1]s is a matrix: write %[1]s[i][j] for one entry", n.name)
	}
	return fmt.Sprintf("%[1]s is a list, and takes one index: write %[1]s[1] to %[1]s[%[2]d]", n.name, m.array.Rows)
}

func (s *Scope) misusedTarget(arguments int) string {
	switch {
	case s.target == nil:
		return "target(...) can be used only inside architecture, and needs the key target"
	case arguments != s.target.Dim():
		return fmt.Sprintf("the target has %s, but is given %s", spec.Plural(s.target.Dim(), "variable"), spec.Plural(arguments, "argument"))
	}
	return ""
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
