package manual

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/quantity"
	"approx/spec"
)

// Overview lists the kinds, a line for each.
func Overview() string {
	var rows [][]string
	for _, k := range construct.Kinds() {
		rows = append(rows, []string{k.Name, k.Help})
	}
	return "The kinds of architecture:\n\n" + columns(rows) +
		"\n`verify explain KIND` gives one's theorem and options, and `verify new KIND` a spec to start from.\n" +
		"`verify explain` also knows " + spec.Alternatives(slices.Sorted(maps.Keys(listings())), "and") + ", and each name in those.\n"
}

// Explain describes a kind, a name of the spec language, or a listing of such names.
func Explain(name string) (string, error) {
	if k, ok := construct.Lookup(name); ok {
		return explainKind(k), nil
	}
	var entries []string
	known := kindNames()
	for _, title := range slices.Sorted(maps.Keys(listings())) {
		known = append(known, title)
		for _, t := range listings()[title] {
			known = append(known, t.name)
			if strings.EqualFold(name, title) || strings.EqualFold(name, t.name) {
				entries = append(entries, t.entry)
			}
		}
	}
	if entries == nil {
		return "", notFound("kind or other name", name, known)
	}
	return strings.Join(entries, ""), nil
}

func explainKind(k *construct.Kind) string {
	text := k.Name + ": " + k.Help + "\n\n" + wrap(k.Theorem) + "\n"
	if len(k.Options) > 0 {
		text += "\nOptions:\n\n" + indent(optionEntries(k.Options...), 2)
	}
	return text + "\nExample:\n\n" + indent(Starter(k), 2)
}

// A topic is a name of the spec language, with its description.
type topic struct{ name, entry string }

func listings() map[string][]topic {
	all := map[string][]topic{}
	for _, key := range spec.Keys(nil) {
		all["keys"] = append(all["keys"], topic{key.Name, optionEntries(key)})
	}
	for _, m := range spec.Measures() {
		all["measures"] = append(all["measures"], topic{m.Name, entry("measure: "+m.Name, m.Help) + indent(optionEntries(m.Options...), 4)})
	}
	for _, f := range formula.Functions() {
		all["functions"] = append(all["functions"], topic{f.Name, entry(f.Usage, f.Help)})
	}
	for _, n := range quantity.All() {
		all["claims"] = append(all["claims"], topic{n.Name, entry(n.Name+", in a claim", n.Help)})
	}
	return all
}

func optionEntries(options ...spec.Option) (text string) {
	for _, o := range flatten("", options) {
		heading := o.Name + ": " + accepts(o)
		if o.Required {
			heading += " (required)"
		} else if o.Default != "" {
			heading += " (default " + o.Default + ")"
		}
		text += entry(heading, o.Help)
	}
	return text
}

func entry(heading, help string) string {
	return heading + "\n" + indent(wrapTo(help, lineWidth-8)+"\n", 4)
}

func indent(text string, spaces int) (indented string) {
	for line := range strings.Lines(text) {
		indented += strings.Repeat(" ", spaces) + line
	}
	return indented
}

func columns(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, "  "+strings.Join(row, "\t")) // a Builder does not fail
	}
	_ = table.Flush()
	return text.String()
}
