package assignment

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approx/internal/construct"
	"approx/spec"
)

// gradeCommand starts the line that tells a student what to run.
const gradeCommand = "verify grade"

// starters returns an answer to fill in for each problem that takes one. The copy must be made first, as it names the data files.
func (c *copier) starters(assignmentName string) (files []File) {
	for _, p := range c.Problems {
		if !p.IsWritten() {
			files = append(files, File{p.ID + ".yaml", c.starter(p, assignmentName)})
		}
	}
	return files
}

// starter states the problem in comments, above an answer that is 0 everywhere.
func (c *copier) starter(p *Problem, assignmentName string) []byte {
	paragraphs := [][]string{
		{strings.Join(strings.Fields(p.Title), " ")},
		strings.Split(p.Statement, "\n"),
		p.facts(),
		p.rubric(),
		slices.Concat(c.dataTips(p), p.tips()),
		{"Only architecture and your own params count. To see your marks, run this here:", "    " + gradeCommand + " " + shellWord(assignmentName) + " ."},
	}
	var text strings.Builder
	for _, lines := range paragraphs {
		if strings.Join(lines, "") == "" {
			continue
		}
		if text.Len() > 0 {
			text.WriteString("#\n")
		}
		for _, line := range lines {
			text.WriteString(strings.TrimSpace("# "+spec.Printable(line)) + "\n")
		}
	}
	fmt.Fprintf(&text, "problem: %s\narchitecture:\n  kind: %s\n%s", p.ID, p.Allow[0].Kind.Name, p.starterOptions())
	return []byte(text.String())
}

// facts lists the problem's keys, and then its rules.
func (p *Problem) facts() (lines []string) {
	for _, f := range Without(p.Settings[0].Keys, "check", "data").Fields {
		lines = append(lines, Inline(spec.NewMap(f)))
	}
	lines = append(lines, "allow: "+p.AllowedKinds())
	if p.Allows("network") {
		lines = append(lines, "activations: "+p.ActivationList(), "skips: "+strconv.FormatBool(p.Skips))
	}
	for _, layer := range p.Source.Get("given").Get("layers").Items() {
		lines = append(lines, "given layer: "+Inline(layer))
	}
	return lines
}

// rubric lists the visible lines with their points, and what the others are worth.
func (p *Problem) rubric() (lines []string) {
	withheld := p.Withheld
	for _, l := range p.Lines {
		switch {
		case l.Hidden:
			withheld += l.Points
		case l.IsManual():
			lines = append(lines, strings.TrimSuffix(fmt.Sprintf("[%s] marked by staff: %s", l.Points, strings.Join(strings.Fields(l.Title), " ")), ": "))
		case l.Setting == p.Settings[0]:
			lines = append(lines, fmt.Sprintf("[%s] %s", l.Points, Inline(l.Claim)))
		default:
			lines = append(lines, fmt.Sprintf("[%s] %s, with %s", l.Points, Inline(l.Claim), Inline(l.Setting.Changes)))
		}
	}
	if withheld > 0 {
		lines = append(lines, fmt.Sprintf("[%s] checked only later, after you hand in", withheld))
	}
	return lines
}

// dataTips says where the rows of data are.
func (c *copier) dataTips(p *Problem) (lines []string) {
	const columns = " Each has the inputs and then the output."
	data := c.relocate(p.Settings[0].Keys).Get("data")
	if data != nil && !data.IsMap() {
		place := "the assignment's file"
		_, isFile := c.data[p.Source.Get("data").Text]
		if isFile {
			place = data.Text
		}
		lines = append(lines, "The rows of data are in "+place+"."+columns)
	}
	for _, f := range p.drawnFiles() {
		if f.where == "" {
			lines = append(lines, "The rows of data are in "+f.name+"."+columns)
		} else {
			lines = append(lines, "With "+f.where+", the rows of data are in "+f.name+".")
		}
	}
	return lines
}

// tips tells of the parts of the format that the problem needs. They rest on its visible lines alone.
func (p *Problem) tips() (lines []string) {
	changesTarget := func(s *Setting) bool {
		return !s.Hidden && (s.Changes.Get("target") != nil || s.Changes.Get("params") != nil || s.Keys.Get("sweep") != nil)
	}
	const reading = "can read the target at a point, as in target(0.5), and can use the params above."
	switch {
	case p.Settings[0].Keys.Get("target") == nil:
	case slices.ContainsFunc(p.Settings, changesTarget):
		lines = append(lines, "Your answer is tried on several targets or sizes, so write a recipe.", "Any number in it "+reading)
	case p.Source.Get("params") != nil:
		lines = append(lines, "Any number in your answer "+reading)
	default:
		lines = append(lines, "Any number in your answer can read the target at a point, as in target(0.5).")
	}
	if p.Source.Get("given") != nil {
		lines = append(lines, "The given layers come first: do not copy them. Your first layer reads the last one's "+spec.Plural(p.inputs(), "unit")+".")
	}
	stated := p.Settings[0].Cases[0]
	if p.Allows("network") && (p.AnyModel || stated.Data != nil || stated.Dim() > 2) {
		lines = append(lines, "To hand in a network that you trained, save it as "+p.ID+".onnx (ONNX), and leave this file as it is.")
	}
	return lines
}

// inputs returns how many numbers an answer's first layer reads.
func (p *Problem) inputs() int {
	_, inputs, _ := construct.GivenShape(p.Settings[0].Cases[0]) // reading has checked them
	return inputs
}

func (p *Problem) starterOptions() string {
	kind := p.Allow[0].Kind
	outputs := p.Settings[0].outputs()
	switch kind.Name {
	case "formula":
		if outputs > 1 {
			return "  formula: [0" + strings.Repeat(", 0", outputs-1) + "]\n"
		}
		return "  formula: 0\n"
	case "network":
		activation := "identity"
		if len(p.Activations) > 0 {
			activation = Inline(p.Activations[0])
		} else if p.AnyModel {
			activation = "relu"
		}
		if strings.ContainsAny(activation, ":#") {
			activation = strconv.Quote(activation)
		}
		row := "[1" + strings.Repeat(", 0", p.inputs()-1) + "]"
		return fmt.Sprintf(`  layers:
    - activation: %s
      weights: [%s]  # a row for each unit, or units and one formula in i and j
      bias: [0]
    - weights: [[0]%s]  # the output
`, activation, row, strings.Repeat(", [0]", outputs-1))
	}
	return fmt.Sprintf("  # State the size here: see verify explain %s\n", kind.Name)
}
