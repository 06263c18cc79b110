package spec

import (
	"fmt"
	"slices"
	"strings"
)

// unknownKey reports a key that is not declared, and returns the one that was probably meant.
func (c *checker) unknownKey(f Field, options []Option, owner string) (meant Option, ok bool) {
	if c.mistakes.Full() {
		return Option{}, false
	}
	key := Clip(f.Key.Text)
	if strings.TrimSpace(key) == "" {
		c.refuse(f.Key, "this key is empty; the keys of %s are %s", owner, Alternatives(namesOf(options), "and"))
		return Option{}, false
	}
	advice := c.misplaced(key, options)
	meant, ok = intended(key, options)
	switch {
	case ok && advice != "":
		advice = fmt.Sprintf("did you mean %s? Otherwise %s", meant.Name, advice)
	case ok:
		advice = fmt.Sprintf("did you mean %s?", meant.Name)
	case advice != "":
	case f.Value.isEmpty() && isDigits(key):
		advice = "a number has a decimal point, and no commas"
	default:
		advice = "its keys are " + Alternatives(namesOf(options), "and")
	}
	c.refuse(f.Key, "unknown key %s in %s; %s", key, owner, advice)
	return meant, ok
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// intended returns the option of which key is a misspelling or another name.
func intended(key string, options []Option) (Option, bool) {
	for _, o := range options {
		if slices.Contains(strings.Fields(otherNames(o.Name)), strings.ToLower(key)) {
			return o, true
		}
	}
	return Find(options, Nearest(key, namesOf(options)))
}

// otherNames lists what people call a key when they guess.
func otherNames(key string) string {
	return map[string]string{
		"title": "name description", "params": "parameters constants let", "target": "function f f(x) g g(x) func",
		"domain": "interval range bounds", "dim": "d dimension dimensions", "norm": "metric", "measure": "mu μ distribution",
		"epsilon": "ε ϵ tol tolerance error accuracy", "architecture": "model network net approximant construction",
		"expect": "claim claims assert", "kind": "type name", "weights": "w", "bias": "b biases", "units": "neurons nodes width size",
		"activation": "act nonlinearity", "sd": "sigma std stdev", "mean": "mu", "at": "points", "formula": "expression expr",
		"cells": "n size nodes pieces intervals segments", "degree": "n size order", "levels": "m size depth", "terms": "n size",
	}[key]
}

// misplaced says where a key belongs, if that is a map around or inside the current one.
func (c *checker) misplaced(key string, options []Option) string {
	for _, outer := range c.outer[:len(c.outer)-1] {
		if _, ok := Find(outer, key); ok {
			return "it belongs further out, so indent it less"
		}
	}
	for _, o := range options {
		_, inside := Find(o.Options, key)
		if inside || len(kindsWith(o.Kinds, key)) > 0 || o.Kinds != nil && o.Required && equalWords(key, "kind") {
			return "it belongs inside " + o.Name + ", so indent it under that"
		}
	}
	if others := kindsWith(c.kinds, key); len(others) > 0 {
		return fmt.Sprintf("it is an option of %s; the keys here are %s", Alternatives(others, "and"), Alternatives(namesOf(options), "and"))
	}
	return ""
}

// kindsWith names the kinds that have this option.
func kindsWith(kinds []Kind, option string) []string {
	var names []string
	for _, k := range kinds {
		if _, ok := Find(k.Options, option); ok {
			names = append(names, k.Name)
		}
	}
	return names
}

// kindField returns the entry of a map that names its kind, even under a wrong key.
func kindField(v *Value) Field {
	if f := v.Field("kind"); f.Key != nil {
		return f
	}
	for _, f := range v.Fields {
		if _, ok := intended(f.Key.Text, []Option{{Name: "kind"}}); ok {
			return f
		}
	}
	return Field{}
}

func missingKindHint(v *Value, kinds []Kind) string {
	for _, f := range v.Fields {
		if owners := kindsWith(kinds, f.Key.Text); len(owners) == 1 {
			return "add kind: " + owners[0]
		}
		if k, ok := FindKind(kinds, f.Key); ok {
			return fmt.Sprintf("write kind: %s, with its options beside it", k.Name)
		}
	}
	return "add the key kind, with one of " + Alternatives(kindNames(kinds), "or")
}

func kindHint(name string, kinds []Kind) string {
	if cut := strings.IndexAny(name, "(,"); cut > 0 {
		if k, ok := FindKind(kinds, NewScalar(strings.TrimSpace(name[:cut]))); ok && len(k.Options) > 0 {
			return fmt.Sprintf("options go in a map: write {kind: %s, %s: ...}", k.Name, k.Options[0].Name)
		}
	}
	other := map[string]string{"gaussian": "normal", "mlp": "network", "nn": "network", "step": "threshold", "hat": "relu-hat"}
	if k, ok := FindKind(kinds, NewScalar(other[strings.ToLower(name)])); ok {
		return "did you mean " + k.Name + "?"
	}
	return Suggest(name, kindNames(kinds))
}
