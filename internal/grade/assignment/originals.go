package assignment

import (
	"slices"
	"strings"

	"approx/spec"
)

// Originals recognises the files of a handout when students hand them back.
type Originals struct {
	texts    map[string]bool // of the starters and data files, as essence gives them
	sizes    map[int64]bool  // of the data files
	starters []*spec.Value   // as parsed
}

// Originals returns what recognises this assignment's handout, whatever the assignment's file was called in it.
func (a *Assignment) Originals() Originals {
	o := Originals{texts: map[string]bool{}, sizes: map[int64]bool{}}
	for _, p := range a.Problems {
		text := starter(p, "")
		o.texts[essence(text)] = true
		o.starters = append(o.starters, spec.Documents(p.ID, text)[0].Root)
	}
	for _, data := range a.data {
		o.texts[essence(data)] = true
		o.sizes[int64(len(data))] = true
	}
	return o
}

// Includes reports whether a file is one of the originals, as any editor may have saved it again.
func (o Originals) Includes(data []byte) bool { return o.texts[essence(data)] }

// HasSize reports whether a data file has this many bytes, which spares reading most binary files.
func (o Originals) HasSize(bytes int64) bool { return o.sizes[bytes] }

// IsStarter reports whether a document says just what a starter does, though its comments may differ.
func (o Originals) IsStarter(root *spec.Value) bool {
	return slices.ContainsFunc(o.starters, func(starter *spec.Value) bool { return root != nil && spec.Same(starter, root) })
}

// essence returns a file's text without blank lines, spaces at the ends of lines, or the line that names the assignment's file.
func essence(data []byte) string {
	text, err := spec.DecodeText(data)
	if err != nil {
		return string(data)
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" && !strings.HasPrefix(line, "# "+gradeCommand) {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}
