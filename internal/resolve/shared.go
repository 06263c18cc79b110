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

// shared is what all the cases of a spec have in common: each formula is parsed once, and each
// file read once. It is safe to share.
type shared struct {
	Settings
	readsDisk bool     // ReadFile is the package's own
	networks  []string // the names that formulas may call
	formulas  onceMap[*spec.Value, *formula.Formula]
	names     onceMap[*spec.Value, []string]
	files     onceMap[fileKey, []byte]
	tables    onceMap[*spec.Value, *table]
	arrays    sync.Map // *spec.Value to its latest evaluatedArray
}

// A onceMap computes the value for each key once, however many goroutines ask for it.
type onceMap[K comparable, V any] struct{ entries sync.Map }

func (m *onceMap[K, V]) get(key K, compute func() (V, error)) (V, error) {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValues(compute))
	}
	return entry.(func() (V, error))()
}

func (m *onceMap[K, V]) has(key K) bool {
	_, ok := m.entries.Load(key)
	return ok
}

// A parser is shared.parseAnew, or shared.parse, which remembers.
type parser func(*spec.Value) (*formula.Formula, error)

func (s *shared) parseAnew(v *spec.Value) (*formula.Formula, error) {
	return formula.Parse(v, s.networks...)
}

func (s *shared) parse(v *spec.Value) (*formula.Formula, error) {
	if v.File() == "" { // a default, which is a new Value each time
		return s.parseAnew(v)
	}
	return s.formulas.get(v, func() (*formula.Formula, error) { return s.parseAnew(v) })
}

// parseEach parses one formula or a list of them.
func (s *shared) parseEach(v *spec.Value) ([]*formula.Formula, error) {
	var all []*formula.Formula
	var mistakes spec.Diagnostics
	for _, item := range v.Items() {
		f, err := s.parse(item)
		all = append(all, f)
		if !mistakes.Add(err) && mistakes.Full() {
			break
		}
	}
	return all, mistakes.Err()
}

// namesIn returns the names that the formulas anywhere in v use, sorted.
func (s *shared) namesIn(v *spec.Value) []string {
	if v == nil {
		return nil
	}
	sorted, _ := s.names.get(v, func() ([]string, error) {
		names := map[string]bool{}
		s.collectNames(v, names, s.parse)
		return slices.Sorted(maps.Keys(names)), nil
	})
	return sorted
}

func (s *shared) collectNames(v *spec.Value, names map[string]bool, parse parser) {
	switch {
	case v.Numbers() != nil:
	case v.IsList():
		for _, item := range v.Items() {
			s.collectNames(item, names, s.parseAnew) // a list may be too long to keep its formulas
		}
	case v.IsMap():
		for _, f := range v.Fields {
			s.collectNames(f.Value, names, parse)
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

// valuesOfNames returns a key that is the same in two scopes if the names that v uses have the same
// values. A list counts by its address, so whoever keeps the key keeps the scope too.
func (s *shared) valuesOfNames(v *spec.Value, scope *formula.Scope) string {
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
