package resolve

import (
	"slices"
	"strings"
	"sync"

	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
)

// sweptName returns the name of an axis of the sweep. Like any key, epsilon may be in any letter case.
func sweptName(f spec.Field) string {
	if strings.EqualFold(f.Key.Text, "epsilon") {
		return "epsilon"
	}
	return f.Key.Text
}

// A sweep is the product of some axes, of which the last varies fastest.
type sweep struct {
	names  []string
	values [][]float64
	size   int
}

// sweep evaluates the axes, given how many params depend on them.
func (r *resolver) sweep(scope *formula.Scope, dependents int) sweep {
	s := sweep{size: 1}
	limit := r.shared.Limits.Cases
	for _, f := range r.spec.Sweep {
		name := sweptName(f)
		values, err := r.axis(f, scope)
		if err == nil && name == "epsilon" && slices.Contains(s.names, name) { // in another letter case
			err = f.Key.Errorf("%s is repeated in the sweep; keep one", name)
		}
		if err == nil && s.size*len(values) > limit {
			err = f.Value.Errorf("with these values the sweep has %d cases, and the limit is %d; use fewer values", s.size*len(values), limit)
		}
		if !r.ok(err) {
			r.failed[name] = true
			continue
		}
		s.names = append(s.names, name)
		s.values = append(s.values, values)
		s.size *= len(values)
	}
	each := len(s.names) + dependents + len(r.spec.Architectures)
	for _, a := range r.spec.Architectures {
		each += len(a.Params)
	}
	if s.size > 1 && s.size*each > limits.SweepValues || s.size*len(r.spec.Architectures) > limits.SweepRuns {
		r.ok(r.spec.Root.Errorf("the sweep's %s, each with its own params and architectures, are past the limit on their total; use fewer", spec.Plural(s.size, "case")))
	}
	return s
}

var specKeys = sync.OnceValue(func() []spec.Option { return spec.Keys(nil) })

func (r *resolver) axis(f spec.Field, scope *formula.Scope) ([]float64, error) {
	if key, isKey := spec.Find(specKeys(), f.Key.Text); isKey && key.Type&(spec.Number|spec.Count) == 0 && r.isUnused(f.Key.Text) {
		return nil, f.Key.Errorf("a sweep varies numbers, and cannot vary %s; use a swept number inside it, or write several specs with a line of --- between them", key.Name)
	}
	if sweptName(f) != "epsilon" {
		if err := checkName(f.Key, "param"); err != nil {
			return nil, err
		}
	}
	if !r.usable(f.Value) {
		return nil, errFollows
	}
	for _, name := range r.shared.namesIn(f.Value) {
		if r.swept[name] {
			return nil, f.Value.Errorf("the values of a sweep cannot depend on %s, which is swept; work the value out in params", name)
		}
	}
	if f.Value.IsScalar() && !isRangeOrFormula(f.Value) {
		return nil, f.Value.Errorf("%s is not a set of values; write a list such as [4, 8, 16], or a range of whole numbers such as 1..10 (for powers, sweep the exponent)", f.Value.Describe())
	}
	values, err := r.reader(scope).members(f.Value, r.shared.Limits.Cases)
	if err == nil && len(values) == 0 {
		err = f.Value.Errorf("%s has no values to sweep over: write a list such as [4, 8, 16], or a rising range such as 1..10", f.Key.Text)
	}
	return values, err
}

// isRangeOrFormula tells 1..10 and 2*n from 1:10, range(1, 10) and 1-10, which nobody means as -9.
func isRangeOrFormula(v *spec.Value) bool {
	from, to, _ := strings.Cut(v.Text, "-")
	if _, ok := spec.ParseNumber(from); ok && to != "" && strings.Trim(to, "0123456789") == "" {
		return false
	}
	return strings.Contains(v.Text, "...") || !slices.ContainsFunc(rangeEnds(v), func(end *spec.Value) bool {
		_, err := formula.Parse(end)
		return err != nil
	})
}

// at returns the values of one case, and the scope with them.
func (s sweep) at(point int, scope *formula.Scope) ([]Param, *formula.Scope) {
	if len(s.names) == 0 {
		return nil, scope
	}
	params := make([]Param, len(s.names))
	for axis, values := range slices.Backward(s.values) {
		params[axis] = Param{s.names[axis], values[point%len(values)]}
		scope = scope.With(s.names[axis], params[axis].Value)
		point /= len(values)
	}
	return params, scope
}
