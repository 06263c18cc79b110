package assignment

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"approx/internal/grade/mark"
	"approx/internal/resolve"
	"approx/spec"
	"approx/verify/onnx"
)

// A File is one file of a handout or an autograder.
type File struct {
	Name string // without a folder
	Data []byte
}

// ForAutograder returns the assignment under the given name, with its hidden lines
// but no solutions, and its data files.
func (a *Assignment) ForAutograder(name string) ([]File, error) {
	c := copier{Assignment: a, keepHidden: true}
	return c.copy(name)
}

// copier builds a copy from the parts that are to stay, so that nothing else can slip in.
type copier struct {
	*Assignment
	keepHidden bool
	paths      []string // of the data files that the copy names
	err        error
}

func (c *copier) copy(name string) ([]File, error) {
	var problems []*spec.Value
	for _, p := range c.Problems {
		problems = append(problems, c.problem(p))
	}
	text, err := spec.Encode(spec.NewMap(
		spec.NewField("title", spec.NewScalar(c.Title)),
		spec.NewField("problems", spec.NewList(problems...)),
	))
	files := []File{{name, text}}
	for i, path := range c.paths {
		files = append(files, File{c.dataName(i), c.data[path]})
	}
	return files, cmp.Or(c.err, err)
}

func (c *copier) problem(p *Problem) *spec.Value {
	var lines []*spec.Value
	withheld, withholds := p.Withheld, p.Source.Get("withheld") != nil
	for _, l := range p.Lines {
		if l.Hidden && !c.keepHidden {
			withheld, withholds = withheld+l.Points, true
			continue
		}
		line := c.relocate(l.source)
		for i, f := range line.Fields {
			if strings.EqualFold(f.Key.Text, "points") {
				line.Fields[i] = pointsField("points", l.Points)
			} else if f.Value.IsMap() {
				line.Fields[i].Value = c.relocate(f.Value)
			}
		}
		lines = append(lines, line)
	}
	// expect scores nothing, and is often a statement about the solution.
	fields := c.relocate(Without(p.Source, "rubric", "withheld", "solution", "expect")).Fields
	if len(lines) > 0 {
		fields = append(fields, spec.NewField("rubric", spec.NewList(lines...)))
	}
	if withholds {
		fields = append(fields, pointsField("withheld", withheld))
	}
	return spec.NewMap(fields...)
}

func pointsField(key string, points mark.Points) spec.Field {
	return spec.NewField(key, spec.NewScalar(points.String()))
}

// relocate returns a copy of keys in which the data file and the networks lie beside the assignment.
func (c *copier) relocate(keys *spec.Value) *spec.Value {
	keys = Without(keys)
	for i, f := range keys.Fields {
		_, isFile := c.data[f.Value.Text]
		switch {
		case isFile && strings.EqualFold(f.Key.Text, "data"):
			keys.Fields[i].Value = spec.NewScalar(c.include(f.Value.Text))
		case f.Value.IsMap() && strings.EqualFold(f.Key.Text, "networks"):
			keys.Fields[i].Value = c.relocateNetworks(f.Value)
		}
	}
	return keys
}

func (c *copier) relocateNetworks(networks *spec.Value) *spec.Value {
	networks = Without(networks)
	for i, f := range networks.Fields {
		path := strings.TrimSpace(f.Value.Text)
		networks.Fields[i].Value = spec.NewScalar(c.include(path))
		for _, name := range onnx.DataFiles(c.data[path]) {
			beside := resolve.Beside(path, name)
			_, isRead := c.data[beside]
			if isRead && c.include(beside) != name { // the model holds that name, so it cannot change
				c.err = f.Value.Errorf("this model keeps its weights in %s, and so is another file of the assignment called: export one of them under another name", name)
			}
		}
	}
	return networks
}

// include adds a file to the copy, and returns its name there.
func (c *copier) include(path string) string {
	if !slices.Contains(c.paths, path) {
		c.paths = append(c.paths, path)
	}
	return c.dataName(slices.Index(c.paths, path))
}

// dataName keeps a data file's name, unless an earlier one from another folder has it.
func (c *copier) dataName(i int) string {
	name := filepath.Base(c.paths[i])
	if slices.ContainsFunc(c.paths[:i], func(path string) bool { return strings.EqualFold(filepath.Base(path), name) }) {
		return fmt.Sprintf("%d-%s", i+1, name)
	}
	return name
}
