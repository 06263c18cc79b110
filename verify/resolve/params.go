package resolve

import (
	"slices"
	"strings"

	"approx/eval/formula"
	"approx/spec"
	"approx/verify/claim"
)

// checkName refuses a name that a param or a variable cannot have.
func checkName(key *spec.Value, role string) error {
	name := key.Text
	switch {
	case formula.Reserved(name) != "":
		return key.Errorf("a %s cannot be called %s, which is reserved as %s; choose another name", role, name, formula.Reserved(name))
	case !formula.IsName(name):
		return key.Errorf("%s cannot name a %s: a name is a letter, followed by letters, digits and _", key.Describe(), role)
	case name == "epsilon":
		return key.Errorf("a %s cannot be called epsilon, which is reserved: give epsilon as a key of the spec, and use it by that name", role)
	case slices.ContainsFunc(claim.Names(), func(n claim.Name) bool { return n.Name == name }):
		return key.Errorf("a %s cannot be called %s, which is reserved as a name in claims; choose another, such as %s", role, name, strings.ToUpper(name[:1]))
	}
	return nil
}

// sweptName returns the name of an axis of the sweep. Like any key, epsilon may be in any letter case.
func sweptName(f spec.Field) string {
	if strings.EqualFold(f.Key.Text, "epsilon") {
		return "epsilon"
	}
	return f.Key.Text
}

// fixedParams evaluates the params, and epsilon, that are the same in every case, and returns the others in order.
func (r *resolver) fixedParams(scope *formula.Scope) (*formula.Scope, []spec.Field) {
	swept, varies := map[string]bool{}, map[string]bool{}
	for _, f := range r.spec.Sweep {
		swept[sweptName(f)], varies[sweptName(f)] = true, true
	}
	var fixed, varying []spec.Field
	for _, f := range r.inOrder(r.withEpsilon(r.named(r.spec.Params))) {
		switch {
		case swept[f.Key.Text]: // the sweep's values replace it
		case len(swept) > 0 && slices.ContainsFunc(r.shared.namesIn(f.Value), func(name string) bool { return varies[name] }):
			varies[f.Key.Text], varying = true, append(varying, f)
		default:
			fixed = append(fixed, f)
		}
	}
	return r.define(scope, fixed), varying
}

// named returns the params whose names are allowed.
func (r *resolver) named(params []spec.Field) []spec.Field {
	return slices.DeleteFunc(slices.Clone(params), func(f spec.Field) bool {
		if r.mistakes.Full() || !r.ok(checkName(f.Key, "param")) {
			r.failed[f.Key.Text] = true
		}
		return r.failed[f.Key.Text]
	})
}

// withEpsilon puts epsilon among the params, as early as those that it uses allow.
func (r *resolver) withEpsilon(params []spec.Field) []spec.Field {
	if r.spec.Epsilon == nil {
		return params
	}
	at := 0
	for i, f := range params {
		if slices.Contains(r.shared.namesIn(r.spec.Epsilon), f.Key.Text) {
			at = i + 1
		}
	}
	return slices.Insert(params, at, spec.NewField("epsilon", r.spec.Epsilon))
}

// inOrder returns the params that use none defined after them.
func (r *resolver) inOrder(params []spec.Field) []spec.Field {
	position := make(map[string]int, len(params))
	for i, f := range params {
		position[f.Key.Text] = i
	}
	for _, f := range r.spec.Sweep {
		delete(position, sweptName(f))
	}
	var sound []spec.Field
	for i, f := range params {
		names := r.shared.namesIn(f.Value)
		early := slices.IndexFunc(names, func(name string) bool { at, ok := position[name]; return ok && at >= i })
		if early < 0 {
			sound = append(sound, f)
		} else if r.failed[f.Key.Text] = true; !r.mistakes.Full() {
			r.ok(f.Value.Errorf("%s uses %s, which is not defined before it; a param may use only those above it", f.Key.Text, names[early]))
		}
	}
	return sound
}

// define adds params to a scope, in order.
func (r *resolver) define(scope *formula.Scope, params []spec.Field) *formula.Scope {
	for _, f := range params {
		if r.ctx.Err() != nil || r.mistakes.Full() || !r.usable(f.Value) {
			r.failed[f.Key.Text] = true
		} else if value, err := r.reader(scope).array(f.Value); r.ok(err) {
			scope = scope.WithArray(f.Key.Text, value)
		} else {
			r.failed[f.Key.Text] = true
		}
	}
	return scope
}

// A sweep is the product of some axes, of which the last varies fastest.
type sweep struct {
	names  []string
	values [][]float64
	size   int
}

// mostSweptParams bounds the values that all the cases of a sweep hold together.
const mostSweptParams = 1_000_000

// sweep evaluates the axes, given how many params depend on them.
func (r *resolver) sweep(scope *formula.Scope, dependents int) sweep {
	s, limit := sweep{size: 1}, r.shared.Limits.Cases
	for _, f := range r.spec.Sweep {
		name := sweptName(f)
		values, err := r.axis(f, scope)
		if err == nil && s.size*len(values) > limit {
			err = f.Value.Errorf("with these values the sweep has %d cases, and the limit is %d; use fewer values", s.size*len(values), limit)
		}
		if !r.ok(err) {
			r.failed[name] = true
			continue
		}
		s.names, s.values, s.size = append(s.names, name), append(s.values, values), s.size*len(values)
	}
	each := len(s.names) + dependents + len(r.spec.Architectures)
	for _, a := range r.spec.Architectures {
		each += len(a.Params)
	}
	if s.size > 1 && s.size*each > mostSweptParams || s.size*len(r.spec.Architectures) > 10*limit {
		r.ok(r.spec.Root.Errorf("the sweep's %s, each with its own params and architectures, are past the limit on their total; use fewer", spec.Plural(s.size, "case")))
	}
	return s
}

func (r *resolver) axis(f spec.Field, scope *formula.Scope) ([]float64, error) {
	if sweptName(f) != "epsilon" {
		if err := checkName(f.Key, "param"); err != nil {
			return nil, err
		}
	}
	if !r.usable(f.Value) {
		return nil, errFollows
	}
	for _, other := range r.spec.Sweep {
		if slices.Contains(r.shared.namesIn(f.Value), sweptName(other)) {
			return nil, f.Value.Errorf("the values of a sweep cannot depend on %s, which is swept; work the value out in params", sweptName(other))
		}
	}
	values, err := r.reader(scope).members(f.Value, r.shared.Limits.Cases)
	if err == nil && len(values) == 0 {
		err = f.Value.Errorf("%s has no values to sweep over: write a list such as [4, 8, 16], or a rising range such as 1..10", f.Key.Text)
	}
	return values, err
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
