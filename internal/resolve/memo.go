package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"approx/eval/formula"
	"approx/spec"
)

// shared is what all the cases of a spec have in common. It is safe to share.
type shared struct {
	Settings
	formulas sync.Map // *spec.Value to its parsed
	mentions sync.Map // *spec.Value to the names in it
	arrays   sync.Map // *spec.Value to its latest evaluatedArray
	files    sync.Map // *spec.Value to the function that reads it once
	tables   sync.Map // *spec.Value to the function that parses it as CSV once
}

// A parser is formula.Parse, or shared.parse, which remembers.
type parser func(*spec.Value) (*formula.Formula, error)

type parsed struct {
	formula *formula.Formula
	err     error
}

// cached returns the entry of a cache for v, and computes it if there is none.
func cached[T any](cache *sync.Map, v *spec.Value, compute func() T) T {
	entry, ok := cache.Load(v)
	if !ok {
		entry, _ = cache.LoadOrStore(v, compute())
	}
	return entry.(T)
}

func (s *shared) parse(v *spec.Value) (*formula.Formula, error) {
	if v.File() == "" { // a default, which is a new Value each time
		return formula.Parse(v)
	}
	p := cached(&s.formulas, v, func() parsed {
		f, err := formula.Parse(v)
		return parsed{f, err}
	})
	return p.formula, p.err
}

// namesIn returns the names that the formulas anywhere in v use, sorted.
func (s *shared) namesIn(v *spec.Value) []string {
	if v == nil {
		return nil
	}
	return cached(&s.mentions, v, func() []string {
		names := map[string]bool{}
		collectNames(v, names, s.parse)
		return slices.Sorted(maps.Keys(names))
	})
}

func collectNames(v *spec.Value, names map[string]bool, parse parser) {
	switch {
	case v.Numbers() != nil:
	case v.IsList():
		for _, item := range v.Items() {
			collectNames(item, names, formula.Parse) // a list may be too long to keep its formulas
		}
	case v.IsMap():
		for _, f := range v.Fields {
			collectNames(f.Value, names, parse)
		}
	default:
		if _, ok := plainNumber(v.Text); ok {
			return
		}
		for _, part := range rangeEnds(v) {
			if f, err := parse(part); err == nil {
				for _, name := range f.Names() {
					names[name] = true
				}
			}
		}
	}
}

// fingerprint is the same in two scopes if the names that v uses are. A list counts
// by its address, so whoever keeps a fingerprint keeps the scope too.
func (s *shared) fingerprint(v *spec.Value, scope *formula.Scope) string {
	var key strings.Builder
	for _, name := range s.namesIn(v) {
		if a, ok := scope.Lookup(name); ok && a.Rank == 0 {
			key.WriteString(strconv.FormatFloat(a.Values[0], 'x', -1, 64))
		} else if ok {
			fmt.Fprintf(&key, "%p", a.Values)
		}
		key.WriteByte(',')
	}
	return key.String()
}
