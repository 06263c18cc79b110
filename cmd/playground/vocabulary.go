package main

import (
	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/quantity"
	"approx/spec"
)

// A vocabulary is what the editor completes. Its keys are the declarations that the JSON Schema is made from.
type vocabulary struct {
	Keys       []word `json:"keys"`
	Functions  []word `json:"functions"`
	Quantities []word `json:"quantities"`
}

// A word is a key, a kind, a function or a quantity.
type word struct {
	Name      string   `json:"name"`
	Detail    string   `json:"detail,omitempty"` // what a key accepts, or how a function is called
	Help      string   `json:"help"`
	Choices   []string `json:"choices,omitempty"`
	IsFormula bool     `json:"isFormula,omitempty"`
	IsVariant bool     `json:"isVariant,omitempty"` // its value has a kind: one of Kinds, or else of the variant around it
	Keys      []word   `json:"keys,omitempty"`
	Kinds     []word   `json:"kinds,omitempty"`
}

func newVocabulary() vocabulary {
	v := vocabulary{Keys: keyWords(spec.Keys(construct.Declarations()))}
	for _, f := range formula.Functions() {
		v.Functions = append(v.Functions, word{Name: f.Name, Detail: f.Usage, Help: f.Help})
	}
	for _, q := range quantity.All() {
		v.Quantities = append(v.Quantities, word{Name: q.Name, Help: q.Help})
	}
	return v
}

func keyWords(options []spec.Option) (words []word) {
	const formulas = spec.Number | spec.Count | spec.Formula | spec.Matrix | spec.Names
	for _, o := range options {
		w := word{
			Name: o.Name, Detail: "It is " + o.Forms() + ".", Help: o.Help, Choices: o.Choices, Keys: keyWords(o.Options),
			IsVariant: o.Type&spec.Variant != 0,
		}
		w.IsFormula = !w.IsVariant && o.Type&(formulas|spec.List) != 0
		if o.Type&spec.Bool != 0 {
			w.Choices = append([]string{"true", "false"}, o.Choices...)
		}
		if o.Default != "" {
			w.Help += " (default " + o.Default + ")"
		}
		for _, k := range o.Kinds {
			w.Kinds = append(w.Kinds, word{Name: k.Name, Help: k.Help, Keys: keyWords(k.Options)})
		}
		words = append(words, w)
	}
	return words
}
