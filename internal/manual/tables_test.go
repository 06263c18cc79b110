package manual

import (
	"fmt"
	"regexp"
	"strings"

	"approx/internal/construct"
	"approx/spec"
)

// fill rewrites, from the declarations, each region of a Markdown page that
// lies between "<!-- generated: NAME -->" and "<!-- end -->".
func fill(page string) (filled string, err error) {
	tables := map[string]func() string{
		"keys": keysTable, "measures": measuresTable, "functions": functionsTable, "names": namesTable, "limits": limitsTable, "kinds": kindSections,
	}
	region := regexp.MustCompile(`(?ms)^<!-- generated: (\S+) -->$.*?^<!-- end -->$`)
	filled = region.ReplaceAllStringFunc(page, func(old string) string {
		name := region.FindStringSubmatch(old)[1]
		table, ok := tables[name]
		if !ok {
			err = fmt.Errorf("no table is named %q", name)
			return old
		}
		return "<!-- generated: " + name + " -->\n" + table() + "<!-- end -->"
	})
	return filled, err
}

func optionsTable(heading string, options []spec.Option) string {
	var rows [][]string
	for _, o := range flatten("", options) {
		fallback := code(o.Default)
		if o.Required {
			fallback = "required"
		}
		rows = append(rows, []string{code(o.Name), accepts(o), fallback, o.Help})
	}
	return markdownTable([]string{heading, "takes", "default", "meaning"}, rows)
}

// kindSections returns a table of the kinds, then a section on each.
func kindSections() string {
	var rows [][]string
	var sections strings.Builder
	for _, k := range construct.Kinds() {
		rows = append(rows, []string{"[" + code(k.Name) + "](#" + k.Name + ")", code(k.Size), k.Help})
		sections.WriteString("\n## " + k.Name + "\n\n" + wrap(k.Theorem) + "\n\n")
		if len(k.Options) > 0 {
			sections.WriteString(optionsTable("option", k.Options) + "\n")
		}
		sections.WriteString("```yaml\n" + Starter(k) + "```\n")
	}
	return markdownTable([]string{"kind", "size", "builds"}, rows) + sections.String()
}

func markdownTable(header []string, rows [][]string) string {
	line := func(cells []string) string {
		return "| " + strings.ReplaceAll(strings.ReplaceAll(strings.Join(cells, "\n"), "|", `\|`), "\n", " | ") + " |\n"
	}
	var table strings.Builder
	table.WriteString(line(header) + strings.Repeat("|---", len(header)) + "|\n")
	for _, row := range rows {
		table.WriteString(line(row))
	}
	return table.String()
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}
