package spec

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// A schema is the part of JSON Schema, draft-07, that specs need.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Patterns    map[string]*schema `json:"patternProperties,omitempty"`
	Names       *schema            `json:"propertyNames,omitempty"`
	Additional  *bool              `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

// Schema returns the JSON Schema (draft-07) of a spec, or of a student's answer, which has no target
// or domain. It wants keys in their declared spelling, and takes kinds and other words in any letter case.
// If the keys of an assignment are given, the schema takes such a document too.
func Schema(kinds []Kind, assignment ...Option) ([]byte, error) {
	w := schemaWriter{definitions: map[string]*schema{}}
	answer := &schema{Not: &schema{AnyOf: []*schema{having("target"), having("domain")}}} // its file's name tells the problem
	root := w.record(Keys(kinds))
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "A spec for verify"
	root.AnyOf = []*schema{having("target", "domain"), having("data"), having("problem"), answer}
	if len(assignment) > 0 {
		other := w.record(assignment)
		isSpec := &schema{Required: root.Required, AnyOf: root.AnyOf, Not: having(other.Required...)}
		isAssignment := &schema{Required: other.Required, Names: &schema{Enum: namesOf(assignment)}}
		maps.Copy(root.Properties, other.Properties)
		root.Required = nil
		root.AnyOf = []*schema{isSpec, isAssignment}
	}
	root.Definitions = w.definitions
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

type schemaWriter struct {
	definitions map[string]*schema // of each Variant, since they may contain themselves
	kinds       []Kind             // of the Variant being written
}

func having(keys ...string) *schema { return &schema{Required: keys} }

func typed(names ...string) *schema { return &schema{Type: names} }

func listOf(items *schema) *schema { return &schema{Type: []string{"array"}, Items: items} }

func (w schemaWriter) record(options []Option) *schema {
	s := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Additional: new(false)}
	for _, o := range options {
		s.Properties[o.Name] = w.option(o)
		if o.Required {
			s.Required = append(s.Required, o.Name)
		}
	}
	return s
}

func (w schemaWriter) option(o Option) *schema {
	forms := slices.Concat(words(o.Choices), w.forms(o))
	s := &schema{AnyOf: forms}
	if len(forms) == 1 && forms[0].Ref == "" { // draft-07 ignores whatever stands beside a $ref
		s = forms[0]
	}
	s.Description = o.Help
	s.Default = json.RawMessage(o.Default)
	if o.Default != "" && !json.Valid(s.Default) {
		s.Default, _ = json.Marshal(o.Default) // a string always encodes
	}
	return s
}

func (w schemaWriter) forms(o Option) []*schema {
	if o.Type&Variant != 0 {
		if o.Type&List != 0 {
			return []*schema{w.variant(o), listOf(w.variant(o))}
		}
		return []*schema{w.variant(o)}
	}
	var forms []*schema
	add := func(t Type, form func() *schema) {
		if o.Type&t != 0 {
			forms = append(forms, form())
		}
	}
	scalar := func() *schema { return typed("number", "string") }
	add(Number|Count|Formula|Text|Path|List|Matrix, scalar)
	add(Bool, func() *schema { return typed("boolean") })
	add(List|Matrix, func() *schema { return listOf(scalar()) })
	add(Matrix, func() *schema { return listOf(listOf(scalar())) })
	add(Record, func() *schema { return w.record(o.Options) })
	add(Records, func() *schema { return listOf(w.record(o.Options)) })
	add(Names, func() *schema {
		each := o.Each
		if each&Number != 0 {
			each |= Bool // a named number may be the formula true
		}
		return &schema{Type: []string{"object"}, Patterns: map[string]*schema{".": w.option(Option{Type: each})}}
	})
	return forms
}

func (w schemaWriter) variant(o Option) *schema {
	if o.Kinds != nil {
		w.kinds = o.Kinds
	}
	if w.definitions[o.Name] == nil {
		s := &schema{AnyOf: words(kindNames(w.kinds))}
		w.definitions[o.Name] = s
		for _, k := range w.kinds {
			name := Option{Name: "kind", Help: k.Help, Choices: []string{k.Name}, Required: true}
			s.AnyOf = append(s.AnyOf, w.record(slices.Concat([]Option{name}, k.Options, o.Options)))
		}
	}
	return &schema{Ref: "#/definitions/" + o.Name}
}

// words lists choices for an editor to offer, and matches them in any letter case.
func words(choices []string) []*schema {
	if len(choices) == 0 {
		return nil
	}
	var pattern strings.Builder
	for _, r := range strings.ToLower(strings.Join(choices, "|")) {
		if 'a' <= r && r <= 'z' {
			pattern.WriteString("[" + string(r) + strings.ToUpper(string(r)) + "]")
		} else {
			pattern.WriteRune(r)
		}
	}
	return []*schema{{Enum: choices}, {Type: []string{"string"}, Pattern: "^(" + pattern.String() + ")$"}}
}
