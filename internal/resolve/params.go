package resolve

import (
	"maps"
	"slices"
	"strings"

	"approx/eval/formula"
	"approx/internal/quantity"
	"approx/spec"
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
	case quantity.IsReserved(name):
		return key.Errorf("a %s cannot be called %s, which is reserved as a name in claims; choose another, such as %s", role, name, strings.ToUpper(name[:1]))
	}
	return nil
}

// fixedParams evaluates the params, and epsilon, that are the same in every case, and returns the others in order.
func (r *resolver) fixedParams(scope *formula.Scope) (*formula.Scope, []spec.Field) {
	varies := maps.Clone(r.swept)
	var fixed, varying []spec.Field
	for _, f := range r.inOrder(r.withEpsilon(r.named(r.spec.Params))) {
		switch {
		case r.swept[f.Key.Text]: // the sweep's values replace it
		case len(r.swept) > 0 && slices.ContainsFunc(r.shared.namesIn(f.Value), func(name string) bool { return varies[name] }):
			varies[f.Key.Text] = true
			varying = append(varying, f)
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
		_, uses := slices.BinarySearch(r.shared.namesIn(r.spec.Epsilon), f.Key.Text)
		if uses {
			at = i + 1
		}
	}
	return slices.Insert(params, at, spec.NewField("epsilon", r.spec.Epsilon))
}

// inOrder returns the params that use none defined after them.
func (r *resolver) inOrder(params []spec.Field) []spec.Field {
	position := make(map[string]int, len(params))
	for i, f := range params {
		if !r.swept[f.Key.Text] {
			position[f.Key.Text] = i
		}
	}
	var sound []spec.Field
	for i, f := range params {
		names := r.shared.namesIn(f.Value)
		early := slices.IndexFunc(names, func(name string) bool { at, ok := position[name]; return ok && at >= i })
		if early < 0 {
			sound = append(sound, f)
			continue
		}
		r.failed[f.Key.Text] = true
		if !r.mistakes.Full() {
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
