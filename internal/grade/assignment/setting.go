package assignment

import (
	"slices"
	"strings"

	"approx/eval/formula"
	"approx/internal/resolve"
	"approx/spec"
)

// A Setting is a problem with some keys replaced. The rubric lines that share one share one run.
type Setting struct {
	Keys    *spec.Value // those of a spec, but for architecture and expect
	Changes *spec.Value // the keys that differ from the problem's
	Hidden  bool
	Claims  []*spec.Value   // of its lines, in the rubric's order
	Cases   []*resolve.Case // with [Setting.Zero] as the architecture

	given *spec.Value // the layers before an answer's, or nil
	owns  map[string]bool
}

func newSetting(problem, changes *spec.Value, hidden bool) *Setting {
	keys := replace(Without(problem, "title"), changes)
	for _, key := range ruleKeys() {
		keys = Without(keys, key.Name)
	}
	s := &Setting{Keys: Without(keys, "expect", "problem"), Changes: changes, Hidden: hidden, given: problem.Get("given")}
	s.owns = s.ownedNames(problem)
	return s
}

// HasTarget reports whether there is a target or data, and so an error to speak of.
func (s *Setting) HasTarget() bool { return s.Keys.Get("target") != nil || s.Keys.Get("data") != nil }

// Zero returns an architecture that is 0 everywhere, and suits the setting.
func (s *Setting) Zero() *spec.Value {
	zero := spec.NewScalar("0")
	switch {
	case s.given != nil:
		return OneLayer(spec.NewField("units", spec.NewNumber(float64(s.outputs()))), spec.NewField("weights", zero))
	case s.outputs() > 1:
		return Formula(spec.NewList(slices.Repeat([]*spec.Value{zero}, s.outputs())...))
	}
	return Formula(zero)
}

func (s *Setting) outputs() int { return max(len(s.Keys.Get("target").Items()), 1) }

// OneLayer returns the network whose only layer has these keys.
func OneLayer(keys ...spec.Field) *spec.Value {
	return spec.NewMap(spec.NewField("kind", spec.NewScalar("network")), spec.NewField("layers", spec.NewList(spec.NewMap(keys...))))
}

// Formula returns the architecture that is a formula.
func Formula(text *spec.Value) *spec.Value {
	return spec.NewMap(spec.NewField("kind", spec.NewScalar("formula")), spec.NewField("formula", text))
}

// Spec returns the spec that judges an answer in this setting. The answer's params
// are seen by its architecture alone, and any that the setting defines are left out.
func (s *Setting) Spec(architecture *spec.Value, params []spec.Field) *spec.Spec {
	fields := append(Without(s.Keys, "check").Fields, spec.NewField("check", s.check()), spec.NewField("architecture", architecture))
	if len(s.Claims) > 0 {
		fields = append(fields, spec.NewField("expect", spec.NewList(s.Claims...)))
	}
	if !s.HasTarget() { // a spec needs one, though no claim reads it
		fields = append(fields, spec.NewField("target", spec.NewScalar("0")))
	}
	merged := spec.FromValue(s.Keys.WithFields(fields), declarations())
	own := slices.DeleteFunc(slices.Clone(params), func(f spec.Field) bool { return s.owns[f.Key.Text] })
	for i := range merged.Architectures {
		merged.Architectures[i].Params, merged.Architectures[i].Expect = own, nil
		if merged.Architectures[i].Kind.Name == "network" {
			merged.Architectures[i].Given = s.given
		}
	}
	return merged
}

// startingPoints is the size of the grid and of the sample, unless the assignment sets them.
// They only show the prover where to start, and a network of many weights makes each point dear.
const startingPoints = "1024"

func (s *Setting) check() *spec.Value {
	check := s.Keys.Get("check")
	prove, stated := check.Get("prove").Bool()
	if stated && !prove {
		return check
	}
	return replace(spec.NewMap(spec.NewField("grid", spec.NewScalar(startingPoints)), spec.NewField("samples", spec.NewScalar(startingPoints))), check)
}

// Defines returns the value that the setting gives a param or a name of its sweep, or nil.
func (s *Setting) Defines(name string) *spec.Value { return definition(s.Keys, name) }

func definition(keys *spec.Value, name string) *spec.Value {
	names := namesOf(keys)
	at := indexOf(names, name)
	if at >= 0 {
		return names[at].Value
	}
	return nil
}

func namesOf(keys *spec.Value) []spec.Field {
	return slices.Concat(keys.Get("params").Entries(), keys.Get("sweep").Entries())
}

// ownedNames returns the names whose value an answer cannot set. A name that hidden keys
// bring in for their own use is not one: a student could not have known to avoid it.
func (s *Setting) ownedNames(problem *spec.Value) map[string]bool {
	owned := map[string]bool{}
	for _, f := range namesOf(s.Keys) {
		name := f.Key.Text
		owned[name] = !s.Hidden || definition(problem, name) != nil || !uses(s.Changes, name)
	}
	return owned
}

// uses reports whether any formula within v mentions name.
func uses(v *spec.Value, name string) bool {
	return slices.ContainsFunc(v.Scalars(), func(scalar *spec.Value) bool {
		f, err := formula.Parse(scalar, formula.Calls(scalar)...)
		return err == nil && f.Uses(name)
	})
}

// replace returns base with the keys of changes in place of its own. Params merge by
// name, and a name that changes sweeps is no longer a param.
func replace(base, changes *spec.Value) *spec.Value {
	params := slices.Clone(base.Get("params").Entries())
	for _, f := range changes.Get("params").Entries() {
		at := indexOf(params, f.Key.Text)
		if at >= 0 {
			params[at] = f
		} else {
			params = append(params, f)
		}
	}
	swept := changes.Get("sweep").Entries()
	params = slices.DeleteFunc(params, func(f spec.Field) bool { return indexOf(swept, f.Key.Text) >= 0 })

	var fields []spec.Field
	if len(params) > 0 {
		fields = append(fields, spec.NewField("params", spec.NewMap(params...)))
	}
	for _, f := range Without(base, "params").Fields {
		if changes.Get(f.Key.Text) == nil {
			fields = append(fields, f)
		}
	}
	return base.WithFields(append(fields, Without(changes, "params").Fields...))
}

// Without returns a map less these keys, in any letter case.
func Without(v *spec.Value, keys ...string) *spec.Value {
	return v.WithFields(slices.DeleteFunc(slices.Clone(v.Entries()), func(f spec.Field) bool {
		return slices.Contains(keys, strings.ToLower(f.Key.Text))
	}))
}

// indexOf finds a param. Unlike keys, params differ by letter case.
func indexOf(params []spec.Field, name string) int {
	return slices.IndexFunc(params, func(f spec.Field) bool { return f.Key.Text == name })
}

// Inline writes a value on one line, as in "target: exp(x), params: {n: 8}".
func Inline(v *spec.Value) string {
	var parts []string
	nested := func(v *spec.Value) string {
		if v.IsMap() {
			return "{" + Inline(v) + "}"
		}
		return Inline(v)
	}
	switch {
	case v.IsMap():
		for _, f := range v.Fields {
			parts = append(parts, f.Key.Text+": "+nested(f.Value))
		}
		return strings.Join(parts, ", ")
	case v.IsList():
		for _, item := range v.Items() {
			parts = append(parts, nested(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return strings.Join(strings.Fields(v.Text), " ")
}
