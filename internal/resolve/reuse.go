package resolve

import (
	"fmt"
	"slices"
	"strings"

	"approx/eval/formula"
	"approx/internal/measure"
	"approx/internal/norm"
	"approx/internal/region"
	"approx/spec"
)

// earlierParts holds the parts of the cases so far, for later cases of the sweep to reuse.
type earlierParts struct {
	rows     partCache[*table]
	domains  partCache[domain]
	targets  partCache[compiledTarget]
	measures partCache[*measure.Measure]
	regions  partCache[*region.Region]
	weights  partCache[*norm.Weight]
	data     partCache[*Data]
	losses   partCache[*Loss]
	checks   partCache[Check]
}

// A partCache holds one part of a case, such as its target, by the values of the names that the part uses.
type partCache[T any] map[string]cachedPart[T]

type cachedPart[T any] struct {
	value T
	err   error
	scope *formula.Scope // kept alive, since the key holds the addresses of its lists
}

// get returns the part that compute works out from some values of the spec. It calls compute only
// if no earlier case gave the same numbers to the names in them. It reports any mistake, and then returns false.
func (c *partCache[T]) get(r *resolver, scope *formula.Scope, from []*spec.Value, compute func() (T, error)) (T, bool) {
	var part cachedPart[T]
	if slices.ContainsFunc(from, func(v *spec.Value) bool { return !r.usable(v) }) {
		return part.value, false
	}
	key := strings.Join(scope.Variables(), " ")
	if len(r.spec.Sweep) > 0 {
		key += fmt.Sprint(scope.Domain())
		for _, v := range from {
			key += r.shared.valuesOfNames(v, scope)
		}
	}
	part, found := (*c)[key]
	if !found {
		part.scope = scope
		part.value, part.err = compute()
		if *c == nil {
			*c = partCache[T]{}
		}
		(*c)[key] = part
	}
	return part.value, r.ok(part.err)
}

// usable reports whether v uses no name whose definition has a mistake.
func (r *resolver) usable(v *spec.Value) bool {
	if r.spec.LacksNames {
		return len(r.shared.namesIn(v)) == 0
	}
	return len(r.failed) == 0 || !slices.ContainsFunc(r.shared.namesIn(v), func(name string) bool { return r.failed[name] })
}
