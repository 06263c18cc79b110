package assignment

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"approx/spec"
)

// ExampleName is the name of a handout's worked answer.
const ExampleName = "worked-example.yaml"

// handoutHeading is the first line of the students' copy of an assignment.
const handoutHeading = "# The students' copy, written by verify handout.\n"

var (
	//go:embed worked-example.yaml
	workedExample []byte
	//go:embed readme.md
	readmeSource string
)

// Handout returns what students get: the assignment without its hidden lines, solutions and comments,
// the data that are left, a read-me, a worked answer, and a starter for each problem that takes an answer.
// The assignment is the first, and the starters are the last.
func (a *Assignment) Handout() ([]File, error) {
	name := filepath.Base(a.File)
	for name == ExampleName || a.Problem(strings.TrimSuffix(name, filepath.Ext(name))) != nil {
		name = "assignment-" + name
	}
	c := &copier{Assignment: a}
	files, err := c.copy(name)
	if err != nil {
		return nil, err
	}
	files[0].Data = slices.Concat([]byte(handoutHeading), files[0].Data)
	files = append(files, a.guides(name)...)
	for _, p := range a.Problems {
		for _, drawn := range p.drawnFiles() {
			files = append(files, File{drawn.name, drawn.csv()})
		}
	}
	return append(files, c.starters(name)...), nil
}

// guides returns the read-me and the worked answer.
func (a *Assignment) guides(assignmentName string) []File {
	first := ""
	at := slices.IndexFunc(a.Problems, func(p *Problem) bool { return !p.IsWritten() })
	if at >= 0 {
		first = shellWord(a.Problems[at].ID + ".yaml")
	}
	var readme bytes.Buffer
	page := template.Must(template.New("").Funcs(template.FuncMap{"plain": asMarkdown}).Parse(readmeSource))
	_ = page.Execute(&readme, struct { // the template is ours, and a buffer takes every write
		Title, File, First, Example string
		Problems                    []*Problem
	}{a.Title, shellWord(assignmentName), first, ExampleName, a.Problems})
	return []File{{"README.md", readme.Bytes()}, {ExampleName, workedExample}}
}

func shellWord(name string) string {
	if strings.Contains(name, " ") {
		return strconv.Quote(name)
	}
	return name
}

// markup matches what Markdown could take for emphasis, code, a link or HTML.
var markup = regexp.MustCompile("[\\\\`*\\[]|<[ =]?|\\b_|&[#a-zA-Z]")

// asMarkdown keeps an instructor's text as text.
func asMarkdown(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = markup.ReplaceAllStringFunc(spec.Printable(line), func(found string) string {
			switch found {
			case "<":
				return "&lt;"
			case "< ", "<=": // no tag starts so
				return found
			}
			return `\` + found
		})
	}
	return strings.Join(lines, "\n")
}
