package assignment

import (
	"slices"

	"approx/internal/construct"
	"approx/spec"
)

// keys declares the keys of an assignment.
func keys() []spec.Option {
	return []spec.Option{
		{Name: "title", Type: spec.Text, Help: "free text; the file's name if left out"},
		{Name: "problems", Type: spec.Records, Required: true, Help: "the problems", Options: slices.Concat(ruleKeys(), specKeys())},
	}
}

// ruleKeys are the keys that a problem has and a spec has not.
func ruleKeys() []spec.Option {
	return []spec.Option{
		{Name: "id", Type: spec.Text, Required: true, Help: "the problem's name, which its answers' files are named after"},
		{Name: "allow", Type: spec.Text | spec.List, Help: "the kinds that a student may use; network if left out"},
		{Name: "activations", Type: spec.Formula | spec.List, Help: "those that any layer may have besides identity, as names or formulas in z; relu if left out"},
		{Name: "skips", Type: spec.Bool, Default: "false", Help: "whether a network's layers may use from"},
		{Name: "rubric", Type: spec.Records, Help: "the lines that score", Options: lineKeys()},
		{Name: "withheld", Type: spec.Number, Help: "in a handout, what the hidden lines are worth"},
		{Name: "solution", Type: spec.Record, Help: "an answer that must earn full marks", Options: AnswerKeys()},
	}
}

func lineKeys() []spec.Option {
	return []spec.Option{
		{Name: "claim", Type: spec.Formula, Required: true, Help: "what must hold"},
		{Name: "points", Type: spec.Number, Required: true, Help: "what the line is worth"},
		{Name: "title", Type: spec.Text, Help: "words to show beside the claim"},
		{Name: "with", Type: spec.Record, Options: specKeys(), Help: "keys that replace the problem's for this line"},
		{Name: "hidden", Type: spec.Record | spec.Bool, Options: specKeys(), Help: "like with, but kept from students; true hides the line and replaces nothing"},
	}
}

// specKeys are a spec's keys but architecture. Which of them are required shows when they are resolved.
func specKeys() []spec.Option {
	keys := slices.DeleteFunc(slices.Clone(spec.Keys(nil)), func(o spec.Option) bool { return o.Name == "architecture" })
	for i := range keys {
		keys[i].Required = false
	}
	return keys
}

// AnswerKeys declares the keys of a submission that count.
func AnswerKeys() []spec.Option {
	return slices.DeleteFunc(slices.Clone(spec.Keys(construct.Declarations())), func(o spec.Option) bool {
		return o.Name != "params" && o.Name != "architecture"
	})
}
