package grade

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"approx/spec"
)

// load reads a student's documents. A slip in a key that is ignored, even one that is
// not valid YAML such as "title: Homework 3: squares", must not cost the answer, so
// a file with mistakes is read again with only the keys that count.
func load(name string, data []byte) []spec.Document {
	documents := spec.Load(name, data)
	if !slices.ContainsFunc(documents, func(d spec.Document) bool { return len(d.Mistakes) > 0 }) {
		return documents
	}
	pruned := blankIgnoredKeys(data)
	if bytes.Equal(pruned, data) || !bytes.Contains(bytes.ToLower(pruned), []byte("architecture")) {
		return documents
	}
	return spec.Load(name, pruned)
}

var topLevelKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\x{feff}?(?:(architecture|params|problem)\s*:|(---)|[a-z_]+\s*:)`)
})

// blankIgnoredKeys empties the lines of every top-level key that does not count. Lines keep their numbers.
func blankIgnoredKeys(data []byte) (pruned []byte) {
	ignored := false
	for line := range bytes.Lines(data) {
		if key := topLevelKey().FindSubmatch(line); key != nil {
			ignored = key[1] == nil && key[2] == nil
		}
		if ignored {
			line = []byte("\n")
		}
		pruned = append(pruned, line...)
	}
	return pruned
}
