package verify

import (
	"fmt"
	"slices"
	"strings"

	"approx/spec"
)

// longestVariant is how many bytes of options a label can bear.
const longestVariant = 40

// variantsOf returns what tells each architecture from the others of its kind:
// the options in which they differ, such as "form: hats", or else its place,
// such as "#2". It is "" for one that its kind alone tells apart.
func variantsOf(all []spec.Architecture) []string {
	places := map[string][]int{}
	for place, a := range all {
		places[a.Kind.Name] = append(places[a.Kind.Name], place)
	}
	variants := make([]string, len(all))
	for _, twins := range places {
		if len(twins) == 1 {
			continue
		}
		differs, uses := differingOptions(all, twins), map[string]int{}
		for _, place := range twins {
			variants[place] = plainOptions(all[place], differs)
			uses[variants[place]]++
		}
		for _, place := range twins {
			if uses[variants[place]] > 1 || len(variants[place]) > longestVariant {
				variants[place] = fmt.Sprint("#", place+1)
			}
		}
	}
	return variants
}

// differingOptions returns the keys on which the architectures at these places do not all agree.
func differingOptions(all []spec.Architecture, places []int) map[string]bool {
	differs, first := map[string]bool{}, all[places[0]].Value
	for _, place := range places[1:] {
		other := all[place].Value
		for _, field := range slices.Concat(first.Fields, other.Fields) {
			key := strings.ToLower(field.Key.Text)
			if key != "kind" && key != "expect" && !differs[key] {
				differs[key] = !spec.Same(first.Get(key), other.Get(key))
			}
		}
	}
	return differs
}

// plainOptions lists those of the wanted options that are no lists or maps.
func plainOptions(a spec.Architecture, wanted map[string]bool) string {
	var options []string
	for _, field := range a.Value.Fields {
		key := strings.ToLower(field.Key.Text)
		if !wanted[key] || !field.Value.IsScalar() {
			continue
		}
		text := strings.Join(strings.Fields(field.Value.Text), " ")
		if key != a.Kind.Name { // "formula (x)" says as much as "formula (formula: x)"
			text = key + ": " + text
		}
		options = append(options, text)
	}
	return strings.Join(options, ", ")
}
