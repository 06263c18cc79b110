package formula

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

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

var subscripted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\pL+)_?(\d+|_\pL)$`) })

// unknown explains a name that the scope lacks.
func (s *Scope) unknown(name string) string {
	switch strings.ToLower(name) {
	case "inf", "infinity", "infty", "nan", "oo":
		return fmt.Sprintf("%s is not allowed: every number must be finite", name)
	case "epsilon", "eps", "ε", "ϵ":
		if _, ok := s.Lookup("epsilon"); ok {
			return fmt.Sprintf("unknown name %s; write epsilon", name)
		}
		return fmt.Sprintf("unknown name %s; epsilon has a value only once the key epsilon is given", name)
	}
	start := fmt.Sprintf("unknown name %s; ", spec.Clip(name))
	if m := subscripted().FindStringSubmatch(name); m != nil && s.meaning(m[1]).array.Rank > 0 {
		return start + fmt.Sprintf("write %s[%s]", m[1], strings.TrimPrefix(m[2], "_"))
	}
	if product := s.asProduct(name); product != "" {
		return start + "did you mean " + product + "?"
	}
	constants := s.constantNames()
	if nearest := spec.Nearest(name, slices.Concat(s.variables, constants, []string{"pi", "e", "true", "false"})); nearest != "" {
		return start + "did you mean " + nearest + "?"
	}
	switch count := len(s.variables); {
	case s.compare != nil:
		return start + "a claim can use params and " + spec.Alternatives(s.variables, "and")
	case len(s.indices) > 0:
		return start + "this formula can use params and " + spec.Alternatives(s.indices, "and")
	case count == 0 || s.constantOnly:
		return start + "only numbers and params can be used here"
	case count == 1:
		return start + "the variable is " + s.variables[0] + ", and constants are defined in params"
	case strings.HasSuffix(s.variables[0], "]"):
		return start + "the variables are " + s.variables[0] + " to " + s.variables[count-1] + ", and constants are defined in params"
	}
	return start + "the variables are " + spec.Alternatives(s.variables, "and") + ", and constants are defined in params"
}

// asProduct reads a name such as "xy", "pix" or "sinx" as two things written together, or returns "".
func (s *Scope) asProduct(name string) string {
	known := func(name string) bool { return name == "pi" || s.meaning(name).known }
	for cut := 1; cut < min(len(name), 16); cut++ {
		left, right := name[:cut], name[cut:]
		switch {
		case known(left) && known(right):
			return left + "*" + right
		case functions()[left].most == 1 && known(right):
			return left + "(" + right + ")"
		}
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
