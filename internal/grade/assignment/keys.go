package assignment

import (
	"slices"
	"sync"

	"approx/internal/construct"
	"approx/spec"
)

// Keys declares the keys of an assignment.
func Keys() []spec.Option {
	return []spec.Option{
		{Name: "title", Type: spec.Text, Help: "free text; the file's name if left out"},
		{Name: "problems", Type: spec.Records, Required: true, Help: "the problems", Options: slices.Concat(ruleKeys(), specKeys())},
	}
}

// ruleKeys are the keys that a problem has and a spec has not.
func ruleKeys() []spec.Option {
	return []spec.Option{
		{Name: "id", Type: spec.Text, Required: true, Help: "the problem's name, which its answers' files are named after"},
		{Name: "statement", Type: spec.Text, Help: "the problem's text, for the handout and the feedback"},
		{Name: "allow", Type: spec.Variant | spec.List, Kinds: allowableKinds(),
			Help: "the kinds that a student may use, each with any option that makes it choose, such as knots: adaptive; network if left out"},
		{Name: "given", Type: spec.Record, Options: givenKeys(), Help: "layers that come before the student's"},
		{Name: "activations", Type: spec.Formula | spec.List, Choices: []string{anyActivation},
			Help: "those that any layer may have besides identity, as names or formulas in z; any allows every model; relu if left out"},
		{Name: "skips", Type: spec.Bool, Default: "false", Help: "whether a network's layers may use from"},
		{Name: "rubric", Type: spec.Records, Help: "the lines that score", Options: lineKeys()},
		{Name: "withheld", Type: spec.Number, Help: "in a handout, what the hidden lines are worth"},
		{Name: "solution", Type: spec.Record, Help: "an answer that must earn full marks", Options: AnswerKeys()},
	}
}

func givenKeys() []spec.Option {
	network, _ := construct.Lookup("network")
	layers, _ := spec.Find(network.Options, "layers")
	layers.Required = true
	layers.Help = "the layers; the last is the answer's only input"
	return []spec.Option{layers}
}

func lineKeys() []spec.Option {
	return []spec.Option{
		{Name: "claim", Type: spec.Formula, Help: "what must hold; required unless the line is manual"},
		{Name: "manual", Type: spec.Bool, Default: "false", Help: "whether a person marks the line"},
		{Name: "hint", Type: spec.Text, Help: "words for a student who loses the line"},
		{Name: "points", Type: spec.Number, Required: true, Help: "what the line is worth"},
		{Name: "title", Type: spec.Text, Help: "words to show beside the claim"},
		{Name: "with", Type: spec.Record, Options: specKeys(), Help: "keys that replace the problem's for this line"},
		{Name: "hidden", Type: spec.Record | spec.Bool, Options: specKeys(), Help: "like with, but kept from students; true hides the line and replaces nothing"},
	}
}

// specKeys are a spec's keys but architecture. Which of them are required shows when they are resolved.
func specKeys() []spec.Option {
	return optional(slices.DeleteFunc(spec.Keys(nil), func(o spec.Option) bool { return o.Name == "architecture" }))
}

func optional(keys []spec.Option) []spec.Option {
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].Required = false
	}
	return keys
}

// AnswerKeys declares the keys of a submission that count.
var AnswerKeys = sync.OnceValue(func() []spec.Option {
	return slices.DeleteFunc(spec.Keys(declarations()), func(o spec.Option) bool {
		return o.Name != "params" && o.Name != "architecture"
	})
})

var declarations = sync.OnceValue(construct.Declarations)
