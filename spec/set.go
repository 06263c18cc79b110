package spec

import (
	"fmt"
	"slices"
	"strings"
)

// With returns the spec with some values replaced, each given as NAME=VALUE. NAME is,
// in this order, a name of the sweep, a param, a key, an option of the architecture
// or one of check; a path such as check.seed says which. Mistakes go into the result.
func (s *Spec) With(settings []string) *Spec {
	if len(settings) == 0 || len(s.Mistakes) > 0 {
		return s
	}
	for _, setting := range settings {
		root, err := s.set(setting)
		if err != nil {
			failed := *s
			failed.Mistakes = AsDiagnostics(err)
			return &failed
		}
		s = FromValue(root, s.kinds)
	}
	return s
}

func (s *Spec) set(setting string) (*Value, error) {
	name, text, ok := strings.Cut(setting, "=")
	name = strings.TrimSpace(name)
	if !ok || name == "" {
		return nil, Diagnostic{Message: Printable(fmt.Sprintf("--set takes NAME=VALUE, as in --set n=10, but got %q", Clip(setting)))}
	}
	value := &Value{Text: strings.TrimSpace(text), source: &source{name: "--set " + name, text: plainSpaces(text)}, line: 1, column: 1}
	if strings.IndexAny(value.Text, "[{") == 0 {
		d := Documents("--set "+name, []byte(name+": "+value.Text))[0]
		if err := d.Mistakes.Err(); err != nil {
			return nil, err
		}
		value = d.Root.Get(name)
	}
	path := s.pathOf(name)
	switch {
	case path == nil || value == nil:
		return nil, Diagnostic{File: s.File, Message: Printable(fmt.Sprintf("--set %s: this spec has no such param or key; %s", Clip(name), Suggest(name, s.settable())))}
	case len(path) == 2 && equalWords(path[0], "architecture"):
		return replaced(s.Root, path[:1], s.architecturesWith(path[1], value)), nil
	}
	return replaced(s.Root, path, value), nil
}

func (s *Spec) pathOf(name string) []string {
	named := func(f Field) bool { return f.Key.Text == name }
	_, isKey := Find(Keys(nil), name)
	_, ofCheck := Find(CheckKeys(), name)
	switch {
	case strings.Contains(name, "."):
		return strings.Split(name, ".")
	case slices.ContainsFunc(s.Sweep, named):
		return []string{"sweep", name}
	case slices.ContainsFunc(s.Params, named):
		return []string{"params", name}
	case isKey:
		return []string{name}
	case slices.ContainsFunc(s.Architectures, func(a Architecture) bool { return a.has(name) }):
		return []string{"architecture", name}
	case ofCheck:
		return []string{"check", name}
	}
	return nil
}

func (a Architecture) has(option string) bool {
	_, ok := Find(a.Kind.Options, option)
	return ok || equalWords(option, "kind")
}

func (s *Spec) settable() []string {
	var names []string
	for _, f := range slices.Concat(s.Sweep, s.Params) {
		names = append(names, f.Key.Text)
	}
	for _, a := range s.Architectures {
		names = append(names, namesOf(a.Kind.Options)...)
	}
	names = slices.Concat(names, []string{"epsilon", "norm", "target", "domain"}, namesOf(CheckKeys()))
	slices.Sort(names)
	return slices.Compact(names)
}

// architecturesWith sets an option of each architecture that has it; of all, if none has, so that it is reported.
func (s *Spec) architecturesWith(option string, value *Value) *Value {
	known := slices.ContainsFunc(s.Architectures, func(a Architecture) bool { return a.has(option) })
	list := s.Root.Get("architecture").inPlace(NewList())
	for _, a := range s.Architectures {
		if a.has(option) || !known {
			a.Value = replaced(a.Value, []string{option}, value)
		}
		list.items = append(list.items, a.Value)
	}
	return list
}

// replaced returns a copy of the map v with value at the end of a path of keys.
func replaced(v *Value, path []string, value *Value) *Value {
	if len(path) == 0 {
		return value
	}
	fields := slices.Clone(v.Entries())
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Key.Text == path[0] })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f Field) bool { return equalWords(f.Key.Text, path[0]) })
	}
	if i < 0 {
		i = len(fields)
		fields = append(fields, Field{Key: NewScalar(path[0])})
	}
	fields[i].Value = replaced(fields[i].Value, path[1:], value)
	return v.WithFields(fields)
}
