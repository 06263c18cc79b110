package grade_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/internal/grade"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/verify"
	"approx/verify/export"
	"approx/verify/plot"
)

// problem returns an assignment of one problem, p, on [0, 1], whose one line is worth 1.
func problem(keys, claim string) string {
	return fmt.Sprintf("problems: [{id: p, domain: [0, 1], %s, rubric: [{claim: %q, points: 1}]}]", keys, claim)
}

// onnxOf returns an architecture as a model whose inputs are the variables of the domain.
func onnxOf(t *testing.T, domain, architecture string) string {
	s := verify.Parse("m.yaml", []byte("target: 0\ndomain: "+domain+"\ncheck: {prove: false, grid: 9, samples: 0}\n"+architecture))[0]
	return string(fixture.Must(export.ONNX(verify.Run(t.Context(), s, verify.Options{Keep: true}).Cases[0])))
}

func TestRulesOfAProblem(t *testing.T) {
	// The given units are tanh(x) and tanh(2x), which the default activations would refuse.
	const given = "params: {k: 2}, target: tanh(x) - tanh(2*x), given: {layers: [{activation: tanh, weights: [1, k]}]}"
	const hats = "architecture: {kind: relu-hat, cells: 8, knots: adaptive}"
	const plane = "{a: [0, 1], b: [0, 1]}"
	product := onnxOf(t, plane, "architecture: {kind: formula, formula: a*b}")
	const twoUnits = "target: x, given: {layers: [{weights: [1, 2]}]}"
	for name, c := range map[string]struct {
		keys, claim string
		work        files
		want
	}{
		"given layers count":         {given, "error == 0 and nodes == 2", files{"p.yaml": layers("{weights: [1, -1]}")}, want{mark.Graded, 1, ""}},
		"given layers keep their k":  {given, "error == 0", files{"p.yaml": "params: {k: 1}\n" + layers("{weights: [1, -1]}")}, want{mark.Graded, 1, "k is ignored"}},
		"layer 0 is the last given":  {given + ", skips: true", "error == 0", files{"p.yaml": layers("{weights: [0, 0]}, {from: 0, weights: [1, -1]}")}, want{mark.Graded, 1, ""}},
		"own layers are bound":       {given, "error == 0", files{"p.yaml": layers("{activation: tanh, weights: [1, -1]}")}, want{mark.Invalid, 0, "layer 1 has the activation tanh"}},
		"a wrong width after given":  {given, "error == 0", files{"p.yaml": layers("{weights: [1, 2, 3]}")}, want{mark.Invalid, 0, "the last given layer"}},
		"a model after given":        {given, "error == 0 and nodes == 2", files{"p.onnx": onnxOf(t, plane, layers("{weights: [1, -1]}"))}, want{mark.Graded, 1, ""}},
		"any model after given":      {"target: x*(1 - x), activations: any, given: {layers: [{weights: [1, -1], bias: [0, 1]}]}", "error == 0", files{"p.onnx": product}, want{mark.Graded, 1, ""}},
		"a model that is not plain":  {twoUnits, "error <= 9", files{"p.onnx": product}, want{mark.Invalid, 0, "not plain layers"}},
		"any model has no nodes":     {twoUnits + ", activations: any", "nodes <= 9", files{"p.onnx": product}, want{mark.Graded, 0, "nodes, which does not apply"}},
		"any activation":             {"target: x^2, activations: any", "error == 0", files{"p.yaml": layers("{weights: 1, activation: z^2}")}, want{mark.Graded, 1, ""}},
		"a choice that is refused":   {"target: x^2, allow: relu-hat", "error <= 0.1", files{"p.yaml": hats}, want{mark.Invalid, 0, "makes the kind choose"}},
		"a choice through relu":      {"target: x^2, allow: relu-hat", "error <= 0.1", files{"p.yaml": "architecture: {kind: relu, cells: 8, Knots: Adaptive}"}, want{mark.Invalid, 0, "makes the kind choose"}},
		"a choice that is allowed":   {"target: x^2, allow: [{kind: relu, knots: adaptive}]", "error <= 0.1", files{"p.yaml": hats}, want{mark.Graded, 1, ""}},
		"a size that is allowed":     {"target: x^2, epsilon: 1/16, allow: [{kind: relu-hat, cells: smallest}]", "nodes == 2", files{"p.yaml": "architecture: {kind: relu-hat, cells: smallest}"}, want{mark.Graded, 1, ""}},
		"no target":                  {"skips: false", "pieces == 2", files{"p.yaml": layers("{activation: relu, weights: 1, bias: -1/2}")}, want{mark.Graded, 1, ""}},
		"the number to reach":        {"params: {n: 20}, target: x", "1.5/n >= error", files{"p.yaml": zero}, want{mark.Graded, 0, "Still needed: error <= 0.075."}},
		"no activation":              {"target: abs(x - 1/2)", "error == 0", files{"p.yaml": layers("{weights: [1, -1]}, {weights: 1}")}, want{mark.Graded, 0, "None of your layers has an activation"}},
		"a rounded weight":           {"target: 2*x/3", "error == 0", files{"p.yaml": layers("{activation: relu, weights: 0.667}")}, want{mark.Graded, 0, "If 0.667 stands for 2/3"}},
		"no polynomial":              {"target: x, allow: formula", "degree <= 3", files{"p.yaml": "architecture: {kind: formula, formula: sin(x)}"}, want{mark.Graded, 0, "not a polynomial"}},
		"the worst row":              {"target: x, data: [[0, 0], [0.5, 3], [1, 1]]", "train_error <= 1", files{"p.yaml": zero}, want{mark.Graded, 0, "in row 2 of the data, at x = 0.5"}},
		"the worst row, two outputs": {"target: [x, x], data: [[0, 0, 0], [0.5, 1, 3], [1, 1, 1]]", "train_error <= 1", files{"p.yaml": layers("{weights: [0, 0]}")}, want{mark.Graded, 0, "in row 2 of the data, at x = 0.5, in output 2"}},
		"a ramp between the samples": {"target: x >= 0.3, norm: L1", "error <= 1e-9", files{"p.yaml": layers("{activation: relu, weights: [1, 1], bias: [1e-7 - 0.3, -0.3]}, {weights: [1e7, -1e7]}")}, want{mark.Graded, 0, "widest near x = 0.3,"}},
	} {
		t.Run(name, func(t *testing.T) {
			all := files{"hw.yaml": problem(c.keys, c.claim)}
			for file, content := range c.work {
				all["class/s1/"+file] = content
			}
			s := gradeAt(t, all.write(t), "class", grade.Options{Illustrate: plot.Answer}).Students[0]
			c.check(t, s)
			if p := s.Problems[0]; p.Status == mark.Graded && !strings.Contains(c.keys, "target: [") && len(p.Plots[0].Images) == 0 {
				t.Errorf("it is not drawn: %v", p.Plots)
			}
		})
	}
}

func TestMistakesInTheseKeys(t *testing.T) {
	for text, says := range map[string]string{
		problem("skips: false", "error <= 1"):                                                "target is missing, and this line asks about error",
		problem("target: x, allow: [{kind: relu-hat, cells: 4}]", "error <= 1"):              "only options that make the kind choose",
		problem("target: x, allow: formula, given: {layers: [{weights: 1}]}", "error <= 1"):  "only a network can follow",
		problem("target: x, given: {layers: [{weights: [[1, 2]]}]}", "error <= 1"):           "each row has 2 weights",
		problem("target: x, given: {layers: [{weights: nope}]}", "error <= 1"):               "nope",
		"problems: [{id: p, rubric: [{manual: true, claim: nodes <= 1, points: 1}]}]":        "has no claim",
		"problems: [{id: p, target: x, domain: [0, 1], rubric: [{title: what, points: 1}]}]": "claim is missing",
	} {
		_, _, err := grade.Load(t.Context(), filepath.Join(files{"hw.yaml": text}.write(t), "hw.yaml"), grade.Options{})
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", text, err, says)
		}
	}
}

func TestLoopholesAreNamed(t *testing.T) {
	for text, says := range map[string]string{
		// Four chords miss x² by 1/64, and three by 1/36.
		problem("target: x^2", "error <= 0.02 and nodes <= 4"):                      "earns 1 of the 1 points of p: line 1",
		problem("target: x^2, activations: [step]", "error <= 0.01 and nodes <= 4"): "",
		problem("target: x^3, activations: any", "error == 0 and nodes <= 1"):       "the target itself, handed in as a model, earns 1",
	} {
		_, warnings, err := grade.Load(t.Context(), filepath.Join(files{"hw.yaml": text}.write(t), "hw.yaml"), grade.Options{TryExports: true})
		fixture.NoError(t, err)
		if !strings.Contains(warnings.Error(), says) || says == "" && len(warnings) > 0 {
			t.Errorf("%s: got %q, want %q", text, warnings, says)
		}
	}
}

func TestTheGapIsNamedOnce(t *testing.T) {
	said := strings.Join(gradeOne(t, square, files{"square.yaml": zero}).Students[0].Problems[0].Messages(), "\n")
	if strings.Count(said, "gap is widest near x = 1,") != 1 || strings.Count(said, "activation") != 1 {
		t.Error(said)
	}
}

func TestSameAsListsThoseWhoLostPointsWithOneArchitecture(t *testing.T) {
	model := onnxOf(t, "[0, 1]", layers("{weights: 3}"))
	class := gradeAt(t, files{
		"hw.yaml":        problem("target: x", "error == 0"),
		"class/a/p.yaml": layers("{weights: [0.5], bias: 1/4}"),
		"class/b/p.yaml": "# mine\narchitecture:\n  layers:\n    - bias: 1 / 4\n      weights: [5e-1]\n  kind: network\n",
		"class/c/p.yaml": layers("{weights: [0.5], bias: 1/5}"),
		"class/d/p.yaml": layers("{weights: 1}"), "class/e/p.yaml": layers("{weights: 1}"),
		"class/f/p.onnx": model, "class/g/net.onnx": model, "class/h/p.onnx": onnxOf(t, "[0, 1]", layers("{weights: 4}")),
	}.write(t), "class", grade.Options{})
	if got := fmt.Sprint(class.SameAs()); got != "[[b] [a] [] [] [] [g] [f] []]" {
		t.Error(got)
	}
}

// The handout's rows are those that the assignment draws, and marking needs no file system.
func TestAHandoutIsMarkedInMemory(t *testing.T) {
	const text = `problems:
  - {id: p, target: x, domain: [0, 1], data: {points: 5, noise: 0.1}, allow: lagrange, rubric: [{claim: train_error <= 1e-9, points: 1},
      {claim: train_error <= 1, points: 1, hidden: {data: {points: 77}}}]}
  - {id: proof, rubric: [{manual: true, points: 2}]}`
	noFiles := func(_, path string, _ int64) ([]byte, error) { return nil, os.ErrNotExist }
	handout := fixture.Must(fixture.Must(assignment.Parse(t.Context(), "hw.yaml", []byte(text), noFiles)).Handout())
	work := map[string][]byte{}
	for _, f := range handout {
		work[f.Name] = f.Data
	}
	if names := slices.Sorted(maps.Keys(work)); fmt.Sprint(names) != "[README.md hw.yaml p.drawn.csv p.yaml worked-example.yaml]" {
		t.Fatal(names)
	}
	a := fixture.Must(assignment.Parse(t.Context(), "hw.yaml", work["hw.yaml"], noFiles))
	data := a.Problems[0].Settings[0].Cases[0].Data
	rows := strings.Fields(string(work["p.drawn.csv"]))
	if want := fmt.Sprintf("%v,%v", data.Inputs[0][4], data.Outputs[4]); len(rows) != 6 || rows[5] != want {
		t.Errorf("the rows are %q, and the last should be %s", rows, want)
	}
	work["p.yaml"] = []byte("architecture: lagrange")
	delete(work, "hw.yaml")
	s := fixture.Must(grade.Class(t.Context(), a, submission.InMemory("me", work), grade.Options{})).Students[0]
	if s.Score != mark.Round(1) || s.Problems[1].Status != mark.Review || len(s.Unused) > 0 {
		t.Errorf("%+v", s)
	}
}

func TestOneSlipHasOneCauseHoweverItIsSpelt(t *testing.T) {
	slips := [][2]string{
		{layers("{weights: 1, activation: tanh}"), layers("{weights: 1}, {weights: 1, activation: z^2}")},
		{layers("{weights: [1, 1}"), "architecture:\n\tkind: [network\n"},
		{layers("{weights: 1, bais: 1}"), layers("{wieghts: 1}")},
		{layers("{weights: [[1, 2]]}"), layers("{weights: [1, 2]}, {weights: [1, 2, 3]}")},
		{layers("{weights: slope}"), layers("{weights: 1, bias: cosine(1)}")},
		{layers("{weights: 1 +}"), layers("{weights: 1, bias: 2 *}")},
		{"architecture: {kind: formula, formula: x}", "architecture: {kind: relu-hat, cells: 1}"},
	}
	work := files{"hw.yaml": problem("target: x", "error == 0")}
	for i, slip := range slips {
		work[fmt.Sprintf("class/s%d/p.yaml", 2*i)] = slip[0]
		work[fmt.Sprintf("class/s%d/p.yaml", 2*i+1)] = slip[1]
	}
	students := gradeAt(t, work.write(t), "class", grade.Options{}).Students // s10 comes after s9
	seen := map[string]bool{}
	for i := range slips {
		first, second := students[2*i].Problems[0], students[2*i+1].Problems[0]
		if !slices.Equal(first.Causes, second.Causes) || seen[first.Causes[0]] {
			t.Errorf("%v for %v, and %v for %v", first.Causes, first.Faults, second.Causes, second.Faults)
		}
		seen[first.Causes[0]] = true
	}
}
