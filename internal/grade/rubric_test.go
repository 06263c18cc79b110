package grade_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"approx/internal/fixture"
	"approx/internal/grade"
	"approx/internal/grade/mark"
)

func TestRubrics(t *testing.T) {
	type test struct {
		problem, answer string
		want
	}
	const n8 = "params: {n: 8}, target: x^2, "
	each(t, map[string]test{
		// The error is 1/4n²: 1/16, 1/64, 1/256.
		"a line holds in every case": {`target: x^2, sweep: {n: [2, 4, 8]}, rubric: [{claim: error <= 0.25/n^2, points: 1},
			{claim: error <= 0.02, points: 2}, {claim: "near(rate, -2, 0.05)", points: 4}]`, chords, want{mark.Graded, 5, "At n=2: Still needed"}},
		"with merges params": {`params: {n: 2, a: 1}, target: a*x^2, rubric: [{claim: error <= 0.01, points: 1},
			{claim: error <= 0.01, points: 2, with: {params: {n: 8}}}]`, chords, want{mark.Graded, 2, ""}},
		"with sweeps a param": {n8 + `rubric: [{claim: error <= 0.25/n^2, points: 1, with: {sweep: {n: 1..3}}}]`, chords, want{mark.Graded, 1, ""}},
		"invalid only there": {n8 + `rubric: [{claim: error <= 0.01, points: 1},
			{claim: error <= 1, points: 2, with: {params: {n: 2.5}}}]`, chords, want{mark.Graded, 1, "invalid here"}},
		"invalid as stated": {`params: {n: 2.5}, target: x^2, rubric: [{claim: error <= 1, points: 2, with: {params: {n: 8}}}]`, chords, want{mark.Invalid, 0, ""}},
		"a student's param is not the target's index": {`target: "sum(k, 2, 2, x^k)", params: {n: 8}, rubric: [{claim: error <= 0.01, points: 1}]`,
			"params: {k: 5}\n" + chords, want{mark.Graded, 1, ""}},
		"a hidden target's param is not the student's": {`target: x, rubric: [{claim: error == 0, points: 1, hidden: {params: {a: 3}, target: a*x}}]`,
			"params: {a: 1}\n" + layers("{weights: target(a)}"), want{mark.Graded, 1, ""}},
		"nor can the student set it": {`target: x, rubric: [{claim: error == 0, points: 1, hidden: {params: {a: 3}, target: a*x}}]`,
			"params: {a: 0}\n" + zero, want{mark.Graded, 0, ""}},
		"a hidden size reaches the recipe": {`target: x^2, rubric: [{claim: error <= 0.01 and nodes == n, points: 1, hidden: {params: {n: 8}}}]`,
			"params: {n: 2}\n" + chords, want{mark.Graded, 1, ""}},
		"an integral norm": {n8 + `norm: L1, rubric: [{claim: "near(error, 1/384)", points: 1}]`, chords, want{mark.Graded, 1, ""}},
		"rows of data":     {`data: [[0, 0], [1, 2]], rubric: [{claim: error == 0, points: 1}]`, layers("{weights: 2}"), want{mark.Graded, 1, ""}},
		"undecided": {`target: "sin(1/(x + 1e-9))^2 + cos(1/(x + 1e-9))^2", check: {effort: 1e-4},
			rubric: [{claim: error <= 1e-6, points: 2}, {claim: nodes == 0, points: 1}]`, layers("{weights: 0, bias: 1}"), want{mark.Review, 1, "Staff will review"}},
	}, func(t *testing.T, test test) {
		assignment := "problems: [{id: p, domain: [0, 1], " + strings.ReplaceAll(test.problem, "\t", " ") + "}]"
		test.check(t, gradeOne(t, assignment, files{"p.yaml": test.answer}).Students[0])
	})
}

func TestWrongAssignments(t *testing.T) {
	changed := func(old, new string) string { return strings.Replace(square, old, new, 1) }
	solved := func(answer string) string { return square + "    solution: {" + strings.TrimSpace(answer) + "}\n" }
	each(t, map[string]string{
		"must earn full marks":    solved(zero),
		"solution of square is":   solved("architecture: {kind: relu-hat, cells: 8}"),
		"already a problem":       square + strings.TrimPrefix(changed("square", "Square"), "problems:\n"),
		"an id is a file's name":  changed("square", "../square"),
		"points run from 0":       changed("points: 4", "points: -4"),
		"rubric":                  changed("rubric", "rubrik"),
		"error":                   changed("error <= 0.012", "eror <= 0.012"),
		"network":                 square + "    allow: [netwrok]\n",
		"relu":                    square + "    activations: [rleu]\n",
		"architecture":            square + "    architecture: relu\n",
		"limit":                   changed("nodes <= n", "nodes <= limit"),
		"the target is undefined": changed("x^3", "sqrt(x - 0.5)"),
		"lipschitz":               square + "    lipschitz: 1\n",
		"not an assignment":       chords,
	}, func(t *testing.T, assignment string) {
		_, _, err := grade.Load(t.Context(), filepath.Join(files{"hw.yaml": assignment}.write(t), "hw.yaml"), grade.Options{})
		says := strings.ReplaceAll(filepath.Base(t.Name()), "_", " ")
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	})
}

func TestWarnsOfLoopholes(t *testing.T) {
	dir := files{"hw.yaml": square + "    allow: [formula, least-squares]\n    check: {prove: false}\n"}.write(t)
	_, warnings, err := grade.Load(t.Context(), filepath.Join(dir, "hw.yaml"), grade.Options{})
	fixture.NoError(t, err)
	for _, says := range []string{"a copy of the target earns 4 of the 15 points", "where least-squares is allowed", "between the samples"} {
		if !strings.Contains(warnings.Error(), says) {
			t.Errorf("got %q, want %q", warnings, says)
		}
	}
}

func TestMarksAgreeInEveryFormat(t *testing.T) {
	const thirds = `problems: [{id: p, target: x, domain: [0, 1], rubric: [{claim: nodes == 0, points: 1/3}, {claim: nodes < 1, points: 1/3},
  {claim: nodes < 2, points: 1/3}, {claim: nodes < 3, points: 0.1}, {claim: nodes < 4, points: 0.2, hidden: true}, {claim: error == 0, points: 0.7}]}]`
	outputs := everything(t, gradeOne(t, thirds, files{"p.yaml": zero}))
	for format, says := range map[string]string{
		"text": "s1: 1.3 of 2 points", "json": `"score": 1.3,`, "csv": "s1,,1.3,2,1.3,graded",
		"gradescope": `"score": 1.3,`, "prairielearn": `"score": 0.65,`, "feedback": "<b>1.3</b> / 2", "class": "<b>1.3</b>",
	} {
		if !strings.Contains(outputs[format], says) {
			t.Errorf("%s lacks %q:\n%s", format, says, outputs[format])
		}
	}
	for _, format := range []string{"gradescope", "prairielearn"} {
		var results struct {
			Tests []struct{ Score, Points float64 }
		}
		fixture.NoError(t, json.Unmarshal([]byte(outputs[format]), &results))
		var sum mark.Points
		for _, test := range results.Tests {
			sum += mark.Round(test.Score + test.Points)
		}
		if sum != mark.Round(1.3) {
			t.Errorf("%s's tests add up to %s", format, sum)
		}
	}
}
