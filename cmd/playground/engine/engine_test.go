package engine

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"approx/internal/grade"
	"approx/internal/grade/assignment"
	"approx/internal/grade/submission"
)

// serve returns the last event of each sort.
func serve(t *testing.T, e *Engine, r Request) (last Event) {
	t.Helper()
	err := e.Serve(t.Context(), r, func(event Event) {
		switch {
		case event.Report != nil:
			last.Report = event.Report
		case event.Drawing != nil:
			last.Drawing = event.Drawing
		case event.Saved != nil:
			last.Saved = event.Saved
		case event.Marks != nil:
			last.Marks = event.Marks
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return last
}

func checking(text string) Request {
	return Request{Job: "check", Name: "s.yaml", Files: Files{"s.yaml": []byte(text)}}
}

// The chord of x² over a cell of width h misses by h²/4.
const square = "target: x^2\ndomain: [0, 1]\n"

func TestCheckReportsAndDraws(t *testing.T) {
	got := serve(t, new(Engine), checking(square+"epsilon: 0.02\narchitecture: relu"))
	if got.Report.Status != "pass" || !strings.Contains(got.Report.Error, "0.0156") || len(got.Drawing.Plots[0].Images) != 2 {
		t.Errorf("got %+v, with %d rows of plots", got.Report, len(got.Drawing.Plots))
	}
	if want := []Size{{Option: "cells", Value: 4, Least: 1}}; !slices.Equal(got.Report.Sizes, want) {
		t.Errorf("got the sizes %v, want %v", got.Report.Sizes, want)
	}
}

func TestMistakeHasItsPlace(t *testing.T) {
	got := serve(t, new(Engine), checking("domain: [0, 1]\ntarget: 1 + sine(x)\nepsilon: 1\narchitecture: relu")).Report
	if m := got.Messages[0]; got.Status != "invalid" || m.Line != 2 || m.Column != 13 || m.Width != len("sine") {
		t.Errorf("got %+v", got)
	}
}

func TestChangedDataAreCheckedAgain(t *testing.T) {
	var e Engine
	for _, step := range []struct{ rows, want string }{{"0,0\n1,1\n2,2", "pass"}, {"0,0\n1,5\n2,2", "fail"}, {"", "invalid"}} {
		r := checking("data: folder/rows.csv\nepsilon: 0.1\narchitecture: linear")
		if step.rows != "" {
			r.Files["rows.csv"] = []byte(step.rows)
		}
		if got := serve(t, &e, r).Report; string(got.Status) != step.want {
			t.Errorf("with the rows %q got %+v, want %s", step.rows, got, step.want)
		}
	}
}

func TestSavedWeightsAreThoseOfTheChosenCase(t *testing.T) {
	var e Engine
	r := checking(square + "sweep: {n: [2, 4, 8]}\narchitecture: {kind: relu-hat, cells: n}")
	report := serve(t, &e, r).Report
	if len(report.Sizes) > 0 {
		t.Errorf("a swept size has a slider: %v", report.Sizes)
	}
	r.Job = "save"
	r.Format = "yaml"
	r.View.Cases = map[int]string{0: report.Cases[0].Label}
	weights := serve(t, &e, r).Saved.Data
	if got := serve(t, &e, checking(string(weights))).Report; !strings.Contains(got.Error, "0.0625") {
		t.Errorf("two cells miss by 1/16, but got %+v", got)
	}
}

func TestMarksAreTheGraders(t *testing.T) {
	const course = "../../../docs/course/"
	full, err := assignment.Load(t.Context(), course+"homework.yaml")
	if err != nil {
		t.Fatal(err)
	}
	files, err := full.Handout()
	if err != nil {
		t.Fatal(err)
	}
	r := Request{Job: "mark", Name: files[0].Name, Files: Files{}, Answers: Files{}}
	for _, f := range files {
		r.Files[f.Name] = f.Data
	}
	for _, path := range []string{"s2/tent.yaml", "s2/staircase.yaml", "s2/Square-1.yml", "s3/taylor.yaml"} {
		r.Answers[path[len("s2/"):]], err = os.ReadFile(course + "class/" + path)
		if err != nil {
			t.Fatal(err)
		}
	}
	r.Answers["bumps.yaml"] = r.Files["bumps.yaml"]
	class, err := grade.Class(t.Context(), full, submission.InMemory("s", maps.Clone(r.Answers)), grade.Options{})
	if err != nil || class.Students[0].Score == 0 {
		t.Fatalf("got %+v (error: %v)", class, err)
	}
	var e Engine
	for _, want := range class.Students[0].Problems {
		r.Problem = want.ID
		got := serve(t, &e, r).Marks
		var visible []Line
		for _, l := range want.Lines {
			if !l.Hidden {
				visible = append(visible, Line{Outcome: l.Outcome, Score: l.Score})
			}
		}
		if !slices.EqualFunc(got.Lines, visible, func(a, b Line) bool { return a.Outcome == b.Outcome && a.Score == b.Score }) {
			t.Errorf("%s: got %+v, want %+v", want.ID, got.Lines, visible)
		}
	}
}
