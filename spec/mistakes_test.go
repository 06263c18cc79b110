package spec

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// testKinds stands in for the architectures, which this package does not know.
func testKinds() []Kind {
	return []Kind{
		{Name: "relu-hat", Options: []Option{
			{Name: "cells", Type: Count, Choices: []string{"smallest"}},
			{Name: "form", Choices: []string{"merged", "hats"}, Default: "merged"},
		}},
		{Name: "formula", Options: []Option{{Name: "formula", Type: Formula, Required: true}}},
		{Name: "network", Options: []Option{{Name: "layers", Type: Records, Options: []Option{
			{Name: "weights", Type: Formula | List | Matrix, Required: true},
			{Name: "bias", Type: Formula | List},
		}}}},
	}
}

// completed appends whichever of the required keys text lacks.
func completed(text string) string {
	text += "\n"
	for key, value := range map[string]string{"target": "x", "domain": "[0, 1]", "architecture": "relu-hat"} {
		if !strings.Contains(strings.ToLower(text), key[:3]) {
			text += key + ": " + value + "\n"
		}
	}
	return text
}

func parseOne(text string) *Spec { return Parse("a.yaml", []byte(text), testKinds())[0] }

// Each slip draws one message, at its place, that says what to type.
var slips = []struct{ name, text, at, want string }{
	{"comma in a list", "params: {a: [max(0,1), 2]}", "1:14", `params: {a: ["max(0,1)", 2]}`},
	{"comma in a claim", "expect: [near(a, b)]", "1:10", `expect: ["near(a, b)"]`},
	{"comma in a map", "architecture: {kind: formula, formula: max(x, 0)}", "1:40", `{kind: formula, formula: "max(x, 0)"}`},
	{"comma on a later line", "params:\n  a: [1,\n    min(1, 2)]", "3:5", `a: [1, "min(1, 2)"]`},
	{"index in a map", "architecture:\n  kind: network\n  layers:\n    - {weights: 1, bias: -h[i]}", "4:26", `- {weights: 1, bias: "-h[i]"}`},
	{"choice in a map", "architecture: {kind: formula, formula: x > 0 ? 1 : 0}", "1:40", `formula: "x > 0 ? 1 : 0"}`},
	{"choice", "title: t\ntarget: x > 0.5 ? 1 : 0", "2:21", `target: "x > 0.5 ? 1 : 0"`},
	{"choice in a list", "expect:\n  - n > 1 ? error < 1 : error < 2", "2:23", `- "n > 1 ? error < 1 : error < 2"`},
	{"choice over two lines", "target: x > 0\n  ? 1 : 0", "2:7", `target: "x > 0 ? 1 : 0"`},
	{"colon in a title", "title: Lecture 2: bumps", "1:17", `title: "Lecture 2: bumps"`},
	{"item indented too far", "params:\n  a:\n    - 1\n      - 2", "4:7", "line the dashes up"},
	{"commas left out", "params: {a: [1 -2]}", "1:13", "write [1, -2]"},
	{"comma left out between rows", "params: {a: [[1, 2] [3, 4]]}", "1:20", "comma is missing"},
	{"comma left out between keys", "architecture: {kind: relu-hat cells: 3}", "1:22", "comma is missing before the key cells"},
	{"two commas", "params: {a: [1,, 2]}", "1:16", "missing before this comma"},
	{"anchor", "target: &x + 1", "1:9", "remove the &"},
	{"tag", "target: !x + 1", "1:9", "write not (...)"},
	{"bare tag", "expect: ! (error < 1)", "1:9", "write not (...)"},
	{"alias", "target: *x", "1:9", "a value before its *"},
	{"bars", "target: |x|", "1:9", "abs(x)"},
	{"bars in a map", "architecture: {kind: formula, formula: |x|}", "1:40", "abs(x)"},
	{"minus and a space", "target: - x", "1:9", `target: "- x"`},
	{"power of an interval", "domain: [0,1]^2", "1:14", "dim: 2"},
	{"product of intervals", "domain: [0, 1] x [0, 2]", "1:15", "[[a, b], [c, d]]"},
	{"half-open interval", "domain: [0, 1)", "1:14", "square brackets"},
	{"French interval", "domain: ]0, 1[", "1:9", "square brackets"},
	{"unclosed list", "domain: [0, 1", "1:9", "never closed; add ]"},
	{"unclosed map", "architecture: {kind: relu-hat", "1:15", "never closed; add }"},
	{"wrong bracket", "architecture: {kind: relu-hat]", "1:15", "close it with }"},
	{"brackets as parentheses", "target: [x + 1]*2", "1:16", "group with ( )"},
	{"tab", "architecture:\n\tkind: relu-hat\n\tcells: 3", "2:1", "tab"},
	{"escape", `target: "\tan(x)"`, "1:9", "tan(x)"},
	{"unknown escape", `target: "\sin(x)"`, "1:10", "not LaTeX"},
	{"Windows path", `data: "files\rows.csv"`, "1:7", "written with /"},
	{"unclosed quote", `target: "x^2`, "1:9", "never closed"},
	{"half quoted", `target: "x" + 1`, "1:12", "whole formula"},
	{"no space", "target:x^2", "1:7", "write target: x^2"},
	{"no space in a block", "architecture:\n  kind:relu-hat\n  cells: 3", "2:7", "write kind: relu-hat"},
	{"no space in a map", "architecture: {kind: relu-hat, cells:10}", "1:32", "write cells: 10"},
	{"equals sign", "title: t\nepsilon = 0.1", "2:8", "write epsilon: 0.1"},
	{"no colon", "title: t\nmy first spec", "2:1", "key: value"},
	{"map on one line", "architecture: kind: relu-hat", "1:19", "architecture: {kind: relu-hat}"},
	{"indented too far", "title: t\n  epsilon: 1", "2:3", "indented further"},
	{"indented unevenly", "architecture:\n    kind: relu-hat\n  cells: 3", "3:3", "indent it by 4"},
	{"Markdown fence", "```yaml\ntitle: t", "1:1", "Markdown"},
	{"alias cycle", "params: &p {a: *p}", "1:16", "inside the value"},
	{"merge of a number", "<<: 3", "1:5", "merges a map"},
	{"null item", "params: {a: [1, ~, 3]}", "1:17", "empty"},
	{"empty key", "epsilon:", "1:1", "epsilon is empty"},
	{"repeated key", "epsilon: 1\nEpsilon: 2", "2:1", "already given on line 1"},
	{"repeated param", "params: {a: 1, a: 2}", "1:16", "repeated"},
	{"misspelt key", "epsilom: 1", "1:1", "did you mean epsilon?"},
	{"abbreviated key", "eps: 1", "1:1", "did you mean epsilon?"},
	{"guessed key", "tolerance: 1", "1:1", "did you mean epsilon?"},
	{"misspelt required key", "architechture: relu-hat", "1:1", "did you mean architecture?"},
	{"misspelt option", "architecture: {kind: relu-hat, cell: 1}", "1:32", "did you mean cells?"},
	{"misspelt kind", "architecture: relu_hta", "1:15", "did you mean relu-hat?"},
	{"type for kind", "architecture: {type: relu-hat}", "1:16", "did you mean kind?"},
	{"kind as a call", "architecture: relu-hat(10)", "1:15", "{kind: relu-hat, cells: ...}"},
	{"kind left out", "architecture: {layers: []}", "1:15", "add kind: network"},
	{"misspelt choice", "architecture: {kind: relu-hat, form: hat}", "1:38", "did you mean hats?"},
	{"unknown norm", "norm: L3", "1:7", "sup, L1, L2"},
	{"option outside", "cells: 3", "1:1", "inside architecture"},
	{"key inside", "architecture:\n  kind: relu-hat\n  epsilon: 1", "3:3", "indent it less"},
	{"another kind's option", "architecture: {kind: relu-hat, layers: 3}", "1:32", "option of network"},
	{"decimal comma", "measure: {kind: normal, sd: 0,5}", "1:31", "decimal point"},
	{"list for a number", "epsilon: [1, 2]", "1:10", "sweep"},
	{"map for a list", "architecture: {kind: network, layers: {weights: 1}}", "1:39", `"- "`},
	{"missing option", "architecture: formula", "1:15", "formula is missing"},
	{"not a truth", "check: {prove: maybe}", "1:16", "true or false"},
	{"truth for a number", "epsilon: true", "1:10", "takes a number"},
	{"no space after a dash", "expect:\n  - a < 1\n  -b < 1", "3:3", "write - b < 1"},
	{"no space after any dash", "params:\n  a:\n    -1\n    -2", "3:5", "space after its dash"},
	{"stray quote on a line", "title: t\n\"", "2:1", "key: value"},
	{"decimal commas", "params: {a: [0,5, 1,5]}", "1:13", "decimal points"},
	{"decimal comma before 0", "params: {a: [0,01]}", "1:13", "decimal points"},
	{"semicolons", "params: {a: [1; 2]}", "1:14", "separated by commas"},
	{"tuple", "params: {a: (1, 2)}", "1:13", "write [1, 2]"},
	{"spaced minus in a list", "domain: [- 1, 1]", "1:10", "no space after it"},
	{"comma after a list", "domain: [0, 1],", "1:15", "remove it"},
	{"set for a list", "domain: {0, 1}", "1:10", "square brackets"},
	{"list of names", "domain:\n  - x: [0, 1]", "2:5", `no "- "`},
	{"equals sign in params", "params:\n  n = 3", "2:3", "name: value"},
	{"four dashes", "title: t\n----", "2:1", "three dashes"},
	{"merge conflict", "title: t\n=======", "2:1", "merge conflict"},
	{"backticks", "target: `x`", "1:9", "backticks"},
	{"bracket in a title", "title: [draft] one", "1:15", `title: "[draft] one"`},
	{"options below a kind", "architecture: relu-hat\n  cells: 3", "2:3", "{kind: relu-hat, cells: 10}"},
	{"options as an item", "architecture:\n  - kind: relu-hat\n  - knots: 3", "3:5", `remove the "- "`},
	{"kinds without brackets", "architecture: relu-hat, network", "1:15", "[relu-hat, network]"},
	{"list of kinds", "architecture: {kind: [relu-hat]}", "1:22", "one name"},
	{"formula for a kind", "architecture: x - 0.5", "1:15", `formula: "x - 0.5"`},
	{"guessed kind", "architecture: neural network", "1:15", "did you mean network?"},
	{"guessed norm", "norm: mae", "1:7", "did you mean L1?"},
	{"file in a map", "data: {file: a.csv}", "1:7", "data: rows.csv"},
	{"loss by name", "loss: hinge", "1:7", "{kind: hinge, ...}"},
	{"claim as a map", "expect: {error: 0.01}", "1:9", "error <= 0.01"},
	{"no space before a list", "domain: {x:[0, 1]}", "1:11", "write x: ["},
	{"no colon before a list", "domain: {x [0, 1]}", "1:11", "write x: [0, 1]"},
	{"no colon before a block", "title: t\nexpect\n  - a < 1", "2:7", "write expect:"},
	{"semicolon for a colon", "title: t\nepsilon; 1", "2:8", "write epsilon: 1"},
	{"item among keys", "expect:\n  - a < 1\n- b < 1", "3:1", "like the other items"},
	{"key among items", "expect:\n  - a < 1\n  epsilon: 1", "3:3", "dashes of a list"},
	{"stray colon", "domain: [0, :1]", "1:13", "remove the colon"},
	{"comma left out after a quote", `expect: ["a < 1" "b < 1"]`, "1:17", "comma is missing"},
	{"no colon in a map", "params: {n 6}", "1:10", "write n: 6"},
	{"any other syntax", "title: t\nsweep: {b:) [5]}", "2:1", "not valid YAML"},
	{"control character", "title: a\x00", "1:9", "not a plain text file"},
}

func TestSlips(t *testing.T) {
	for _, slip := range slips {
		t.Run(slip.name, func(t *testing.T) {
			mistakes := parseOne(completed(slip.text)).Mistakes
			t.Log(mistakes)
			if len(mistakes) != 1 {
				t.Fatalf("got %d mistakes, want 1", len(mistakes))
			}
			d := mistakes[0]
			if at := fmt.Sprintf("%d:%d", d.Line, d.Column); at != slip.at || !strings.Contains(d.Message, slip.want) {
				t.Errorf("want %q at %s", slip.want, slip.at)
			}
		})
	}
}

func TestAllMistakesAtOnce(t *testing.T) {
	s := parseOne("target: x > 0 ? 1 : 0\ndomain: [0, 1)\nepsilom: 1\nnorm: L3\narchitecture:\n\tkind: relu-hat\n\tcell: 3\n")
	var lines []int
	for _, d := range s.Mistakes {
		lines = append(lines, d.Line)
	}
	if got := fmt.Sprint(lines); got != "[1 2 3 4 6 7]" {
		t.Errorf("mistakes on lines %s, want [1 2 3 4 6 7]:\n%v", got, s.Mistakes)
	}
}

func TestMistakeInAMendedLineStaysOnIt(t *testing.T) {
	if got := parseOne(completed("title: t\nnorm:L3\nproblem: L3")).Mistakes; len(got) != 2 || got[1].Line != 2 {
		t.Errorf("got %v", got)
	}
}

func TestEnormousNameIsClipped(t *testing.T) {
	if got := mustParse(t, plainSpec).Target.Errorf("%s", strings.Repeat("a", 60000)).Error(); len(got) > 1100 {
		t.Errorf("the message has %d bytes", len(got))
	}
}

func TestEveryLineLacksItsColon(t *testing.T) {
	if got := parseOne("target = x\ndomain = [0, 1]\narchitecture = relu-hat").Mistakes; len(got) != 3 || !strings.Contains(got[1].Message, "domain: [0, 1]") {
		t.Errorf("got %v", got)
	}
}

// When one line is wrong, the lines that are right draw no message, however they are laid out.
func TestMendingSparesValidLines(t *testing.T) {
	s := parseOne(`title: >
  a note: with "odd [things
target: x
  - x^2
params:
  a: [1, 2,   # first
      3]
  b:
  - - 1
    - 2
  -   [3, 4]
  c: 'it''s'
  d:
    1 + 2
  f: &f {x: [
    1, 2
  ]}
domain: [0, 1)
expect: ["near(a, b)", error < 1]  # fine
architecture:
  - kind: network
    layers:
      -
        weights: 1
      - weights:
          - [1]
`)
	for _, d := range s.Mistakes {
		if d.Line != 18 && d.Line != 15 {
			t.Error(d)
		}
	}
	if len(s.Mistakes) != 2 {
		t.Errorf("want the open interval and the param that is a map, got\n%v", s.Mistakes)
	}
}

func TestMendingSparesTheExamples(t *testing.T) {
	paths, err := filepath.Glob("../specs/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range (&source{name: path, text: plainSpaces(string(data))}).chunks() {
			if _, mistakes := c.mend(); mistakes != nil {
				t.Error(mistakes)
			}
		}
	}
}

func TestAliasBombIsRefused(t *testing.T) {
	text := "params:\n  p0: &p0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i <= 30; i++ {
		text += fmt.Sprintf("  p%d: &p%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*p%d, ", i-1), 10))
	}
	if got := parseOne(completed(text)).Mistakes.Error(); !strings.Contains(got, "aliases of this spec exceed") {
		t.Errorf("got %s", got)
	}
}

func TestLongLineIsClipped(t *testing.T) {
	d := parseOne(completed("params: {a: [" + strings.Repeat("é, ", 10000) + "~, " + strings.Repeat("1, ", 10000) + "]}")).Mistakes[0]
	source := []rune(d.Source)
	if d.Column != 30014 || len(source) > 130 || source[strings.Index(d.Caret, "^")] != '~' || !strings.HasSuffix(d.Caret, " ^") {
		t.Errorf("column %d of\n%s\n%s", d.Column, d.Source, d.Caret)
	}
}

func TestControlCharactersStayOutOfMessages(t *testing.T) {
	d := parseOne(completed(`"\e[2J\u202e": 1`)).Mistakes[0]
	if strings.ContainsAny(d.Error()+d.Source, "\x1b\u202e") {
		t.Errorf("got %q", d.Error())
	}
}
