package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"approx/internal/construct"
	"approx/spec"
)

// A document is one YAML document of a student's.
type document struct {
	spec.Document
	problem string           // that its problem key names, even if the rest cannot be read
	slips   spec.Diagnostics // mistakes in lines that do not count
}

func unreadable(name, reason string) []document {
	return []document{{Document: spec.Document{Mistakes: spec.Diagnostics{{File: name, Message: reason}}}}}
}

// load reads a student's file. There is always at least one document.
func load(name string, data []byte) (documents []document) {
	text, err := spec.DecodeText(data)
	if err != nil {
		return unreadable(name, err.Error())
	}
	if strings.Count(text, "\n---") > maxDocuments {
		return unreadable(name, fmt.Sprintf("the file holds more than the limit of %d documents", maxDocuments))
	} else if strings.Count(text, "\n") > maxLines {
		return unreadable(name, fmt.Sprintf("the file has more than the limit of %d lines; write each row of weights between brackets", maxLines))
	}
	for _, d := range spec.Documents(name, data) {
		documents = append(documents, document{Document: d})
	}
	var stated [][]string
	if slices.ContainsFunc(documents, document.hasMistakes) {
		documents = reloadCountedKeys(name, text, documents)
		stated = patterns().problem.FindAllStringSubmatch(text, maxDocuments+1)
	}
	for i, d := range documents {
		v := d.Root.Get("problem")
		if v != nil {
			documents[i].problem = strings.TrimSpace(v.Text)
		} else if d.Root == nil && len(stated) == len(documents) {
			documents[i].problem = strings.TrimSpace(stated[i][1])
		}
	}
	return documents
}

func (d document) hasMistakes() bool { return len(d.Mistakes) > 0 }

// reloadCountedKeys reads a file again with only the keys that count. A slip in another, even one
// that is not valid YAML such as "title: Homework 3: squares", must not cost the answer.
func reloadCountedKeys(name, text string, documents []document) (reloaded []document) {
	pruned := blankIgnoredKeys(text)
	if pruned == text || !strings.Contains(strings.ToLower(pruned), "architecture") {
		return documents
	}
	for i, d := range spec.Documents(name, []byte(pruned)) {
		reloaded = append(reloaded, document{Document: d})
		if i < len(documents) && len(d.Mistakes) == 0 {
			reloaded[i].slips = documents[i].Mistakes
		}
	}
	return reloaded
}

type linePatterns struct{ problem, key *regexp.Regexp }

var patterns = sync.OnceValue(func() linePatterns {
	return linePatterns{
		problem: regexp.MustCompile(`(?mi)^problem:[ \t]*["']?([^"'#\n]*)`),
		key:     regexp.MustCompile(`^["']?(\pL[\pL\d_ .-]{0,60}?)["']? *:`),
	}
})

// blankIgnoredKeys empties the lines of every top-level key that does not count, any
// heading above the first key, and Markdown's fences. Lines keep their numbers.
func blankIgnoredKeys(text string) string {
	var pruned strings.Builder
	ignored := true
	for line := range strings.Lines(text) {
		key := patterns().key.FindStringSubmatch(line)
		if key != nil {
			ignored = !keptKeys()[strings.ToLower(key[1])]
		} else if strings.HasPrefix(line, "---") {
			ignored = false
		}
		if ignored || strings.HasPrefix(line, "```") {
			line = "\n"
		}
		pruned.WriteString(line)
	}
	return pruned.String()
}

// keptKeys are the keys that count, and those of an architecture: one of them that has
// lost its indentation is a mistake to report, since leaving it out would change the answer.
var keptKeys = sync.OnceValue(func() map[string]bool {
	kept := map[string]bool{"architecture": true, "params": true, "problem": true, "kind": true}
	for _, kind := range construct.Declarations() {
		for _, o := range kind.Options {
			kept[o.Name] = true
			for _, inner := range o.Options {
				kept[inner.Name] = true
			}
		}
	}
	return kept
})
