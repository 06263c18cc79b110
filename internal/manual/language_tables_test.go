package manual

import (
	"fmt"
	"strings"

	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/limits"
	"approx/internal/quantity"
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
	for _, n := range quantity.All() {
		rows = append(rows, []string{code(n.Name), n.Help})
	}
	return markdownTable([]string{"name", "meaning"}, rows)
}

func limitsTable() string {
	text := func(row limits.Row) string {
		switch {
		case !row.IsBytes:
			return show.Number(row.Value)
		case row.Value < 1<<20:
			return fmt.Sprint(row.Value/(1<<10), " kB")
		}
		return fmt.Sprint(row.Value/(1<<20), " MB")
	}
	answer := limits.ForAnswer().Table()
	var rows [][]string
	for i, row := range limits.ForSpec().Table() {
		inAnswer := ""
		if answer[i] != row {
			inAnswer = text(answer[i])
		}
		rows = append(rows, []string{row.What, text(row), inAnswer})
	}
	return markdownTable([]string{"what", "limit", "in a student's answer"}, rows)
}
