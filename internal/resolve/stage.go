package resolve

import (
	"slices"

	"approx/eval/formula"
	"approx/spec"
)

type memoKey struct {
	stage       string
	fingerprint string
}

type memoEntry struct {
	result any
	err    error
	scope  *formula.Scope
}

// stage works out a part of a case from some values of the spec, unless an earlier
// case had the same names in them. It reports any mistake, and then returns false.
func stage[T any](r *resolver, name string, scope *formula.Scope, from []*spec.Value, compute func() (T, error)) (T, bool) {
	if slices.ContainsFunc(from, func(v *spec.Value) bool { return !r.usable(v) }) {
		var none T
		return none, false
	}
	if len(r.spec.Sweep) == 0 {
		result, err := compute()
		return result, r.ok(err)
	}
	key := memoKey{stage: name}
	for _, v := range from {
		key.fingerprint += r.shared.fingerprint(v, scope)
	}
	entry, ok := r.memo[key]
	if !ok {
		entry.scope = scope
		entry.result, entry.err = compute()
		r.memo[key] = entry
	}
	return entry.result.(T), r.ok(entry.err)
}

// usable reports whether v uses no name whose definition has a mistake.
func (r *resolver) usable(v *spec.Value) bool {
	if r.spec.LacksNames {
		return len(r.shared.namesIn(v)) == 0
	}
	return len(r.failed) == 0 || !slices.ContainsFunc(r.shared.namesIn(v), func(name string) bool { return r.failed[name] })
}
