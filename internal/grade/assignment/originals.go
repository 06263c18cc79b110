package assignment

import (
	"slices"
	"strings"
	"sync"

	"approx/spec"
)

// Originals recognises the files of a handout when students hand them back.
type Originals struct {
	texts    map[string]bool // of the starters and data files, as significantText gives them
	sizes    map[int64]bool  // of the data files
	starters []*spec.Value   // as parsed
	// materials are the files that students only read, by name. Few classes hand them back.
	materials func() map[string]string
}

// Originals returns what recognises this assignment's handout, whatever the assignment's file was called in it.
func (a *Assignment) Originals() Originals {
	o := Originals{texts: map[string]bool{}, sizes: map[int64]bool{}}
	c := &copier{Assignment: a}
	_, _ = c.copy("") // only to name the data files
	for _, starter := range c.starters("") {
		o.texts[significantText(starter.Data)] = true
		o.starters = append(o.starters, spec.Documents(starter.Name, starter.Data)[0].Root)
	}
	for _, data := range a.data {
		o.texts[significantText(data)] = true
		o.sizes[int64(len(data))] = true
	}
	o.materials = sync.OnceValue(func() map[string]string {
		files, _ := a.Handout() // without a handout, nothing is from one
		materials := map[string]string{}
		for _, f := range files[min(1, len(files)):max(len(files)-len(o.starters), 0)] {
			materials[f.Name] = significantText(f.Data)
		}
		return materials
	})
	return o
}

// Includes reports whether a file is a starter or a data file, as any editor may have saved it again.
func (o Originals) Includes(data []byte) bool { return o.texts[significantText(data)] }

// IsMaterial reports whether a file is one that the handout gives students to read, such as
// its read-me, and is unchanged. It calls read only if the name is that of one.
func (o Originals) IsMaterial(name string, read func() ([]byte, error)) bool {
	text, ok := o.materials()[name]
	if !ok {
		return false
	}
	data, err := read()
	return err == nil && significantText(data) == text
}

// HasSize reports whether a data file has this many bytes, which spares reading most binary files.
func (o Originals) HasSize(bytes int64) bool { return o.sizes[bytes] }

// IsStarter reports whether a document says just what a starter does, though its comments may differ.
func (o Originals) IsStarter(root *spec.Value) bool {
	return slices.ContainsFunc(o.starters, func(starter *spec.Value) bool { return root != nil && spec.Same(starter, root) })
}

// significantText returns a file's text without blank lines, spaces at the ends of lines, or the lines that name the assignment's file.
func significantText(data []byte) string {
	text, err := spec.DecodeText(data)
	if err != nil {
		return string(data)
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" && !strings.HasPrefix(strings.TrimLeft(line, "# "), gradeCommand) {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}
