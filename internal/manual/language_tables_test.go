package manual

import (
	"fmt"
	"strings"

	"approx/eval/formula"
	"approx/internal/claim"
	"approx/internal/construct"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/spec"
)

func keysTable() string { return optionsTable("key", spec.Keys(construct.Declarations())) }

func measuresTable() string {
	var rows [][]string
	for _, m := range spec.Measures() {
		var options []string
		for _, o := range flatten("", m.Options) {
			if o.Default != "" {
				o.Help += " (default " + o.Default + ")"
			}
			options = append(options, code(o.Name)+": "+o.Help)
		}
		rows = append(rows, []string{code(m.Name), m.Help, strings.Join(options, "<br>")})
	}
	return markdownTable([]string{"kind", "measure", "options"}, rows)
}

func functionsTable() string {
	var rows [][]string
	for _, f := range formula.Functions() {
		rows = append(rows, []string{code(f.Usage), f.Help})
	}
	return markdownTable([]string{"function", "value"}, rows)
}

func namesTable() string {
	var rows [][]string
	for _, n := range claim.Names() {
		rows = append(rows, []string{code(n.Name), n.Help})
	}
	return markdownTable([]string{"name", "meaning"}, rows)
}

func limitsTable() string {
	ordinary, answer := resolve.SpecLimits(), resolve.SubmissionLimits()
	megabytes := func(bytes int64) string { return fmt.Sprint(bytes>>20, " MB") }
	count := func(n int) string { return show.Number(float64(n)) }
	return markdownTable([]string{"what", "limit", "in a student's answer"}, [][]string{
		{"a spec's file", megabytes(ordinary.SpecBytes), megabytes(answer.SpecBytes)},
		{"a data or ONNX file; drawn data", megabytes(ordinary.DataBytes), megabytes(answer.DataBytes)},
		{"a formula's text", fmt.Sprint(formula.MaxText>>10, " kB"), ""},
		{"a formula's operations, with sums unrolled", count(formula.MaxOperations), ""},
		{"weights", count(ordinary.Weights), count(answer.Weights)},
		{"additions spent on weights' formulas; a function counts as ten", show.Number(float64(ordinary.Work)) + " a case", show.Number(float64(answer.Work)) + " in all"},
		{"variables", count(ordinary.Variables), ""},
		{"degree", count(ordinary.Degree), ""},
		{"cases of a sweep", count(ordinary.Cases), ""},
		{"`grid`, `samples`", show.Number(float64(ordinary.Points)), ""},
	})
}
