// Package manual describes the kinds and the spec language, for `verify explain` and `verify new`.
//
// It holds no facts of its own. Each key, option, function, quantity and limit is declared once, with
// its help, beside the code that uses it, and this package lays those declarations out as text.
//
// Its tests lay the same declarations out as Markdown, and compare that with each region of docs/reference
// between "<!-- generated: NAME -->" and "<!-- end -->". After changing a declaration, run
// `go test ./internal/manual -update` to rewrite those regions.
package manual

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"approx/internal/construct"
	"approx/spec"
)

// lineWidth is where prose is wrapped.
const lineWidth = 96

// kindNames returns the name of every kind.
func kindNames() (names []string) {
	for _, k := range construct.Kinds() {
		names = append(names, k.Name)
	}
	return names
}

// Lookup finds a kind. Its error suggests the nearest name.
func Lookup(name string) (*construct.Kind, error) {
	if k, ok := construct.Lookup(name); ok {
		return k, nil
	}
	return nil, notFound("kind", name, kindNames())
}

func notFound(sort, name string, known []string) error {
	nearest := spec.Nearest(name, known)
	if nearest != "" {
		return fmt.Errorf("there is no %s %q: did you mean %s?", sort, name, nearest)
	}
	return fmt.Errorf("there is no %s %q: `verify explain` lists them", sort, name)
}

// Starter returns a commented spec of this kind that passes.
func Starter(k *construct.Kind) string { return strings.TrimSpace(k.Example) + "\n" }

// flatten lists options with their nested ones, which are named as in "layers.units".
func flatten(prefix string, options []spec.Option) (flat []spec.Option) {
	for _, o := range options {
		o.Name = prefix + o.Name
		flat = append(append(flat, o), flatten(o.Name+".", o.Options)...)
	}
	return flat
}

// accepts names the forms that an option takes.
func accepts(o spec.Option) string {
	var forms []string
	for _, form := range []struct {
		spec.Type
		name string
	}{
		{spec.Number, "number"}, {spec.Count, "count"}, {spec.Formula, "formula"}, {spec.Text, "text"}, {spec.Path, "path"},
		{spec.Bool, "true or false"}, {spec.List, "list"}, {spec.Matrix, "matrix"}, {spec.Variant, "kind"},
		{spec.Record | spec.Names, "map"}, {spec.Records, "list of maps"},
	} {
		if o.Type&form.Type != 0 {
			forms = append(forms, form.name)
		}
	}
	return strings.Join(append(forms, o.Choices...), ", ")
}

// wrap refills each paragraph of text.
func wrap(text string) string { return wrapTo(text, lineWidth) }

func wrapTo(text string, width int) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		var lines []string
		for word := range strings.FieldsSeq(paragraph) {
			last := len(lines) - 1
			if last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}
