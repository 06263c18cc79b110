package resolve

import (
	"fmt"
	"slices"

	"approx/spec"
)

// checkUnusedNames refuses a param or a swept name that was meant to set a key, and so does nothing.
// An answer to an assignment is another file's, and need not use the assignment's names.
func (r *resolver) checkUnusedNames() {
	const most = 100 // a spec with more names than this was not typed
	if len(r.spec.Sweep)+len(r.spec.Params) > most {
		return
	}
	file := r.spec.Root.Get("architecture").File()
	for _, f := range slices.Concat(r.spec.Sweep, r.spec.Params) {
		name := f.Key.Text
		advice := r.howToSet(name)
		if advice != "" && f.Key.File() == file && !r.failed[name] && r.isUnused(name) {
			r.ok(f.Key.Errorf("nothing uses %s, and a name sets no key by itself; %s", name, advice))
		}
	}
}

// howToSet says how to set the key that a name resembles, or returns "".
func (r *resolver) howToSet(name string) string {
	write := fmt.Sprintf("write %[1]s: %[1]s ", name)
	for _, a := range r.spec.Architectures {
		if _, isOption := spec.Find(a.Kind.Options, name); isOption && (r.swept[name] || a.Value.Get(name) == nil) {
			return write + "among the options of " + a.Kind.Name
		}
	}
	_, ofCheck := spec.Find(spec.CheckKeys(), name)
	switch {
	case !r.swept[name] || name == "epsilon":
		return ""
	case ofCheck:
		return write + "inside check"
	case name == "dim":
		return write + "beside domain"
	case spec.Nearest(name, []string{"epsilon"}) != "":
		return "did you mean epsilon?"
	}
	return ""
}

// isUnused reports whether no formula of the spec uses a name.
func (r *resolver) isUnused(name string) bool {
	uses := func(v *spec.Value) bool { return slices.Contains(r.shared.namesIn(v), name) }
	return !uses(r.spec.Root) && !slices.ContainsFunc(r.spec.Architectures, func(a spec.Architecture) bool {
		return slices.ContainsFunc(a.Params, func(f spec.Field) bool { return uses(f.Value) })
	})
}
