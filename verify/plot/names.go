package plot

import (
	"fmt"
	"slices"
	"strings"

	"approx/spec"
	"approx/verify/report"
	"approx/verify/result"
)

// architectureNames returns a name for each architecture of r, by its place:
// its kind and, where a kind is used twice, the options that set it apart.
func architectureNames(r *result.Result) map[int]string {
	names, places := map[int]string{}, map[string][]int{}
	var declared []spec.Architecture
	for _, c := range r.Cases {
		if _, met := names[c.Architecture]; !met {
			names[c.Architecture] = c.Construction
			places[c.Construction] = append(places[c.Construction], c.Architecture)
		}
		if c.Subject != nil {
			declared = c.Subject.Case.Spec.Architectures
		}
	}
	for kind, twins := range places {
		if len(twins) == 1 {
			continue
		}
		for _, place := range twins {
			names[place] = fmt.Sprintf("%s #%d", kind, place+1)
			if own := distinctOptions(declared, place, twins); own != nil {
				names[place] = report.Clean(fmt.Sprintf("%s (%s)", kind, strings.Join(own, ", ")))
			}
		}
	}
	return names
}

// distinctOptions returns those plain options of one architecture that some of its twins lack.
func distinctOptions(declared []spec.Architecture, place int, twins []int) (options []string) {
	if declared == nil {
		return nil
	}
	for _, field := range declared[place].Value.Fields {
		lacks := func(twin int) bool { return !spec.Same(declared[twin].Value.Get(field.Key.Text), field.Value) }
		if key := strings.ToLower(field.Key.Text); key != "kind" && key != "expect" && field.Value.IsScalar() && slices.ContainsFunc(twins, lacks) {
			options = append(options, key+": "+field.Value.Text)
		}
	}
	return options
}
