package resolve

import (
	"slices"

	"approx/spec"
)

// checkIdle refuses a param or a swept name that was meant to set the key of that name, and so does nothing.
func (r *resolver) checkIdle() {
	for i, f := range slices.Concat(r.spec.Sweep, r.spec.Params) {
		name, isSwept := f.Key.Text, i < len(r.spec.Sweep)
		if place := r.placeOf(f.Key, isSwept); place != "" && !r.failed[name] && !r.mistakes.Full() && r.isIdle(f.Key) {
			r.ok(f.Key.Errorf("nothing uses %[1]s, and a name does not set the key that it is named after; write %[1]s: %[1]s %[2]s", name, place))
		}
	}
}

// placeOf says where a spec can have a key of this name, or returns "". An answer
// to an assignment is another file's, and need not use the assignment's names.
func (r *resolver) placeOf(name *spec.Value, isSwept bool) string {
	for _, a := range r.spec.Architectures {
		_, isOption := spec.Find(a.Kind.Options, name.Text)
		if isOption && a.Value.File() == name.File() && (isSwept || a.Value.Get(name.Text) == nil) {
			return "among the options of " + a.Kind.Name
		}
	}
	if _, ok := spec.Find(spec.CheckKeys(), name.Text); ok && isSwept {
		return "inside check"
	}
	if name.Text == "dim" && isSwept {
		return "beside domain"
	}
	return ""
}

// isIdle reports whether no formula of the spec uses a name.
func (r *resolver) isIdle(name *spec.Value) bool {
	uses := func(v *spec.Value) bool { return slices.Contains(r.shared.namesIn(v), name.Text) }
	return !uses(r.spec.Root) && !slices.ContainsFunc(r.spec.Architectures, func(a spec.Architecture) bool {
		return uses(a.Value) || slices.ContainsFunc(a.Params, func(f spec.Field) bool { return uses(f.Value) })
	})
}
