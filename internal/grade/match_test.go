package grade_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"approx/internal/fixture"
	"approx/internal/grade"
	"approx/internal/grade/assignment"
	"approx/internal/grade/mark"
	"approx/internal/grade/submission"
	"approx/internal/limits"
	"approx/verify/result"
)

const (
	twoProblems = `problems:
  - {id: kink, target: abs(x), domain: [-1, 1], rubric: [{claim: error == 0, points: 2}, {claim: error <= 1, points: 1}]}
  - {id: line, target: x, domain: [-1, 1], rubric: [{claim: error == 0, points: 4}]}
`
	kink = "architecture: {kind: network, layers: [{activation: relu, weights: [1, -1]}, {weights: [1, 1]}]}\n"
	line = "architecture: {kind: network, layers: [{weights: 1}]}\n"
)

// summary gives each problem's score, or its status unless it is graded, and then the unused files.
func summary(s mark.Student) string {
	var parts []string
	for _, p := range s.Problems {
		if p.Status == mark.Graded {
			parts = append(parts, p.Score.String())
		} else {
			parts = append(parts, string(p.Status))
		}
	}
	for _, u := range s.Unused {
		parts = append(parts, "-"+u.File)
	}
	return strings.Join(parts, " ")
}

func starters(t *testing.T) files {
	a, err := assignment.Parse(t.Context(), "another name.yaml", []byte(twoProblems), nil)
	fixture.NoError(t, err)
	handout, err := a.Handout()
	fixture.NoError(t, err)
	return files{"kink.yaml": string(handout[len(handout)-2].Data), "line.yaml": string(handout[len(handout)-1].Data)}
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func TestWhichFileAnswers(t *testing.T) {
	untouched := starters(t)
	answers := files{"answers.yaml": "problem: kink\n" + kink + "---\nproblem: line\n" + line}
	for name, test := range map[string]struct {
		work files
		want string
	}{
		"starters alone":            {untouched, "missing missing -kink.yaml -line.yaml"},
		"starters beside answers":   {untouched.with(answers), "3 4 -kink.yaml -line.yaml"},
		"a starter saved anew":      {files{"kink.yaml": "\ufeff" + strings.ReplaceAll(untouched["kink.yaml"], "\n", "\r\n")}, "missing missing -kink.yaml"},
		"a starter with a name":     {answers.with(files{"kink.yaml": "# S One\n" + untouched["kink.yaml"]}), "3 4 -kink.yaml"},
		"identical copies":          {files{"kink.yaml": kink, "kink (1).yaml": "# again\n" + kink, "old/kink.yaml": kink}, "3 missing -kink.yaml -old/kink.yaml"},
		"different answers":         {files{"kink.yaml": kink, "kink (1).yaml": zero}, "invalid missing"},
		"decorated names":           {files{"hw3_kink.yaml": kink, "line copy.yaml": line}, "3 4"},
		"a draft beside the answer": {files{"kink.yaml": kink, "kink draft.yaml": zero}, "3 missing -kink draft.yaml"},
		"a copy of a starter":       {untouched.with(files{"kink copy.yaml": kink}), "3 missing -kink.yaml -line.yaml"},
		"a name with two problems":  {files{"kink_line.yaml": kink}, "missing missing -kink_line.yaml"},
		"a model of no problem":     {files{"net.onnx": "x"}, "missing missing -net.onnx"},
		"a spec and a model":        {files{"kink.yaml": kink, "kink.onnx": "x"}, "3 missing -kink.onnx"},
	} {
		if got := summary(gradeOne(t, twoProblems, test.work).Students[0]); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWhatTheGraderCannotReadGoesToReview(t *testing.T) {
	if os.Geteuid() <= 0 {
		t.Skip("needs permissions that bind")
	}
	for locked, want := range map[string]string{
		"":          "review review -s1/",
		"sub":       "review 4 -sub/",
		"line.yaml": "invalid review -line.yaml",
		"net.onnx":  "review 4",
		"notes.pdf": "invalid 4",
	} {
		dir := files{
			"hw.yaml": twoProblems, "class/s1/line.yaml": line, "class/s1/kink.yaml": "architecture: {kind: network, file: net.onnx}",
			"class/s1/net.onnx": "no model", "class/s1/sub/.keep": "", "class/s1/notes.pdf": "",
		}.write(t)
		path := filepath.Join(dir, "class/s1", locked)
		fixture.NoError(t, os.Chmod(path, 0))
		got := summary(gradeAt(t, dir, "class", grade.Options{}).Students[0])
		fixture.NoError(t, os.Chmod(path, 0o700))
		if strings.Replace(got, " -notes.pdf", "", 1) != want {
			t.Errorf("with %q locked: got %q, want %q", locked, got, want)
		}
	}
}

func TestAnUnknownDownloadIsNoClassOfZeros(t *testing.T) {
	dir := files{"hw.yaml": twoProblems, "class/hw_s1_q1.yaml": "problem: kink\n" + kink, "class/hw_s1_q2.yaml": "problem: line\n" + line}.write(t)
	a, _, err := grade.Load(t.Context(), filepath.Join(dir, "hw.yaml"), grade.Options{})
	fixture.NoError(t, err)
	work, err := grade.Open(a, filepath.Join(dir, "class"), submission.Options{})
	fixture.NoError(t, err)
	_, err = grade.Class(t.Context(), a, work, grade.Options{})
	if err == nil || !strings.Contains(err.Error(), "layouts that verify reads") {
		t.Errorf("got %v", err)
	}
	fixture.NoError(t, work.Close())
}

func TestAnAnswerThatTheMachineCannotHoldGoesToReview(t *testing.T) {
	machine := limits.Process
	t.Cleanup(func() { limits.Process = machine })
	limits.Process = limits.NewMemory(5<<20, "this container")
	for name, answer := range map[string]string{
		"building": layers("{units: 1000, activation: relu, weights: i}, {units: 900, activation: relu, weights: i + j}, {weights: j}"),
		"reading":  layers("{activation: relu, weights: [" + strings.Repeat("1/2, ", 30_000) + "1]}, {weights: 1}"),
	} {
		s := gradeOne(t, twoProblems, files{"kink.yaml": answer, "line.yaml": line}).Students[0]
		if !strings.HasPrefix(summary(s), "review 4") || !strings.Contains(s.Problems[0].Lines[0].Detail, "this container") {
			t.Errorf("%s: got %q, %q", name, summary(s), s.Problems[0].Messages())
		}
	}
}

// The drawing here ends only when the test does, and takes no notice of its context.
func TestDrawingKeepsToTheTimeoutAndChangesNoMark(t *testing.T) {
	dir := files{"hw.yaml": square, "class/s1/square.yaml": chords}.write(t)
	never := func(context.Context, *result.Result) { <-t.Context().Done() }
	p := gradeAt(t, dir, "class", grade.Options{Timeout: time.Second, Illustrate: never}).Students[0].Problems[0]
	if got := fmt.Sprint(p.Score, " ", p.Plots[0].Caption); got != "15 No plots: drawing them ran out of time." {
		t.Errorf("got %q", got)
	}
}
