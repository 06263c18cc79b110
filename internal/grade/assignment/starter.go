package assignment

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"approx/internal/construct"
	"approx/spec"
)

// statement lists what a student is told of the problem: its keys, then its rules.
func (p *Problem) statement() []string {
	var lines []string
	for _, f := range Without(p.Settings[0].Keys, "check", "data").Fields {
		lines = append(lines, Inline(spec.NewMap(f)))
	}
	lines = append(lines, "allow: "+strings.Join(p.Allow, ", "))
	if slices.Contains(p.Allow, "network") {
		lines = append(lines, "activations: "+p.ActivationList(), "skips: "+strconv.FormatBool(p.Skips))
	}
	return lines
}

// ActivationList names the activations that an answer may use.
func (p *Problem) ActivationList() string {
	var names []string
	for _, v := range p.Activations {
		names = append(names, Inline(v))
	}
	if !slices.Contains(names, "identity") {
		names = append(names, "identity")
	}
	return strings.Join(names, ", ")
}

// gradeCommand starts the comment that tells a student what to run.
const gradeCommand = "    verify grade"

// starter returns an answer to fill in, with the problem stated in comments.
func starter(p *Problem, assignmentName string) []byte {
	var text strings.Builder
	comment := func(format string, args ...any) {
		line := strings.TrimSpace("# " + spec.Printable(fmt.Sprintf(format, args...)))
		text.WriteString(line + "\n")
	}
	if p.Title != "" {
		comment("%s", strings.Join(strings.Fields(p.Title), " "))
		comment("")
	}
	for _, line := range p.statement() {
		comment("%s", line)
	}
	comment("")
	withheld := p.Withheld
	for _, l := range p.Lines {
		switch {
		case l.Setting.Hidden:
			withheld += l.Points
		case l.Setting == p.Settings[0]:
			comment("[%s] %s", l.Points, Inline(l.Claim))
		default:
			comment("[%s] %s, with %s", l.Points, Inline(l.Claim), Inline(l.Setting.Changes))
		}
	}
	if withheld > 0 {
		comment("[%s] checked only later, after you hand in", withheld)
	}
	comment("")
	comment("Only architecture and your own params count. To see your marks, run this here:")
	comment("%s %s .", gradeCommand, assignmentName)
	fmt.Fprintf(&text, "problem: %s\narchitecture:\n  kind: %s\n%s", p.ID, p.Allow[0], starterOptions(p))
	return []byte(text.String())
}

func starterOptions(p *Problem) string {
	kind, _ := construct.Lookup(p.Allow[0])
	switch kind.Name {
	case "formula":
		return "  formula: 0\n"
	case "network":
		activation := "identity"
		if len(p.Activations) > 0 {
			activation = Inline(p.Activations[0])
		}
		if strings.ContainsAny(activation, ":#") {
			activation = strconv.Quote(activation)
		}
		row := "[1" + strings.Repeat(", 0", p.Settings[0].Cases[0].Dim()-1) + "]"
		return fmt.Sprintf(`  layers:
    - activation: %s
      weights: [%s]  # a row for each unit, or units and one formula in i and j
      bias: [0]
    - weights: [[0]]  # the output
`, activation, row)
	}
	return fmt.Sprintf("  # State the size here: see verify explain %s\n", kind.Name)
}
