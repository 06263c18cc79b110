package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat"

	"approx/eval"
	"approx/eval/fast"
	"approx/spec"
)

func testKinds() []spec.Kind {
	return []spec.Kind{{Name: "hat", Options: []spec.Option{
		{Name: "cells", Type: spec.Count, Choices: []string{"smallest"}},
		{Name: "knots", Type: spec.List, Choices: []string{"uniform", "adaptive"}, Default: "uniform"},
		{Name: "from", Type: spec.Count | spec.List},
		{Name: "formula", Type: spec.Formula},
		{Name: "file", Type: spec.Path},
		{Name: "layers", Type: spec.Records, Options: []spec.Option{{Name: "bias", Type: spec.Formula}}},
	}}}
}

// parse completes a spec with whichever required keys it lacks.
func parse(text string) *spec.Spec {
	for _, line := range []string{"target: x", "domain: [0, 1]", "architecture: hat"} {
		key, _, _ := strings.Cut(line, " ")
		if !strings.Contains(strings.ToLower(text), key) && (key == "architecture:" || !strings.Contains(text, "data:")) {
			text += "\n" + line
		}
	}
	return spec.Parse("a.yaml", []byte(text), testKinds())[0]
}

func withFiles(files map[string]string) Settings {
	return Settings{ReadFile: func(_, path string, _ int64) ([]byte, error) {
		if text, ok := files[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}}
}

func mustResolve(t testing.TB, text string, settings Settings) []*Case {
	t.Helper()
	cases, err := Cases(context.Background(), parse(text), settings)
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDomains(t *testing.T) {
	for text, want := range map[string]string{
		"domain: [-1/2, 2^3]":                                 "[x] -0.5..8",
		"domain: {y: [0, 1], x: [2, 3]}":                      "[y x] 0..1 2..3",
		"target: x[2]\ndomain: [[0, 1], [2, 3]]":              "[x[1] x[2]] 0..1 2..3",
		"target: x[2]\ndomain: [0, 1]\ndim: 2":                "[x[1] x[2]] 0..1 0..1",
		"params: {I: [1, 2]}\ndomain: I":                      "[x] 1..2",
		"params: {B: [[1, 2], [3, 4]]}\ntarget: 1\ndomain: B": "[x[1] x[2]] 1..2 3..4",
		"data: [[3, 0], [-1, 0]]":                             "[x] -1..3",
		"data: [[0, 4, 9], [1, 4, 9]]":                        "[x[1] x[2]] 0..1 2..6",
	} {
		c := mustResolve(t, text, Settings{})[0]
		got := fmt.Sprint(c.Variables)
		for _, side := range c.Domain {
			got += fmt.Sprintf(" %v..%v", side.Lo, side.Hi)
		}
		equal(t, got, want)
	}
}

func TestSweep(t *testing.T) {
	cases := mustResolve(t, `
params: {m: 2, a: n*epsilon, h: [m, a]}
target: h[2]*x
sweep: {n: 1..m, Epsilon: [1/2, 1/4]}
expect: nodes > 0
architecture:
  - {kind: hat, cells: n/epsilon}
  - {kind: hat, cells: m, expect: [sup < 1]}`, Settings{})
	var got []string
	for _, c := range cases {
		cells, _ := c.Options.Count("cells", 1)
		got = append(got, fmt.Sprint(c.Architecture, c.Swept, *c.Epsilon, fast.Of(c.Target).At(1), cells, len(c.Claims)))
	}
	equal(t, got, []string{
		"0 [{n 1} {epsilon 0.5}] 0.5 0.5 2 2", "0 [{n 1} {epsilon 0.25}] 0.25 0.25 4 2",
		"0 [{n 2} {epsilon 0.5}] 0.5 1 4 2", "0 [{n 2} {epsilon 0.25}] 0.25 0.5 8 2",
		"1 [{n 1} {epsilon 0.5}] 0.5 0.5 2 3", "1 [{n 1} {epsilon 0.25}] 0.25 0.25 2 3",
		"1 [{n 2} {epsilon 0.5}] 0.5 1 2 3", "1 [{n 2} {epsilon 0.25}] 0.25 0.5 2 3",
	})
	equal(t, cases[0].Claims[0].Text(), "error <= epsilon")
}

func TestSweepRepeatsNothing(t *testing.T) {
	reads := 0
	cases := mustResolve(t, "target: sin(k*x)\ndomain: [0, 1]\ndata: a.csv\nsweep: {n: 1..50, k: 1..3}", Settings{
		ReadFile: func(string, string, int64) ([]byte, error) { reads++; return []byte("0,2"), nil },
	})
	targets := map[*eval.Program]bool{}
	for _, c := range cases {
		if targets[c.Target] = true; c.Measure != cases[0].Measure || c.Data != cases[0].Data {
			t.Fatal("the measure or the data were worked out again")
		}
	}
	equal(t, []int{len(cases), len(targets), reads}, []int{150, 3, 1})
}

func TestSweepReachesEveryPart(t *testing.T) {
	cases := mustResolve(t, `
sweep: {d: [1, 2]}
target: sum(k, 1, d, x[k])
domain: [0, d]
dim: d
measure: lebesgue
data: {points: d}
loss: {kind: hinge, label: -d}
lipschitz: d
check: {grid: d}`, Settings{})
	c := cases[1]
	equal(t, []float64{fast.Of(c.Target).At(1, 2), c.Measure.Mass(), float64(c.Data.Len()), fast.Of(c.Loss.Of(c.Target)).At(1, 2), *c.Lipschitz, float64(c.Check.Grid)},
		[]float64{3, 4, 2, 7, 2, 2})
}

func TestEpsilonAmongParams(t *testing.T) {
	c := mustResolve(t, "params: {k: 3, n: ceil(1/epsilon)}\nepsilon: 2^-k\narchitecture: {kind: hat, cells: n}", Settings{Set: []string{"k=4"}})[0]
	cells, err := c.Options.Count("cells", 1)
	if cells != 16 || err != nil {
		t.Errorf("got %d, %v; want 16", cells, err)
	}
	equal(t, c.Check, Check{Grid: 1e5, Samples: 1e5, Seed: 1, Prove: true, Effort: 1})
}

func TestOptions(t *testing.T) {
	o := mustResolve(t, "params: {m: 3}\narchitecture: {kind: hat, cells: 0.07/0.01, from: [0, 2..m], knots: [l/2, target(4)]}", Settings{})[0].Options
	cells, err1 := o.Count("cells", 1)
	from, err2 := o.Counts("from", 0)
	first, err3 := o.With("l", 1).Numbers("knots")
	second, err4 := o.With("l", 2).Numbers("knots")
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	equal(t, fmt.Sprint(cells, from, first, second, o.IsArray("knots"), o.Has("formula")), "7 [0 2 3] [0.5 4] [1 4] true false")
	if _, err := o.As(spec.Kind{Name: "other", Options: testKinds()[0].Options[1:]}); err == nil || !strings.Contains(err.Error(), "no option cells") {
		t.Errorf("got %v", err)
	}
}

func TestAnArchitecturesOwnParamsStayPrivate(t *testing.T) {
	s := parse("params: {a: 1}\ntarget: a\narchitecture: {kind: hat, formula: a + b}")
	s.Architectures[0].Params = []spec.Field{spec.NewField("a", spec.NewScalar("a + 1")), spec.NewField("b", spec.NewScalar("10*a"))}
	cases, err := Cases(t.Context(), s, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := cases[0].Options.Program("formula")
	if _, leaked := cases[0].Scope.Lookup("b"); err != nil || leaked || fast.Of(p).At(0) != 22 || fast.Of(cases[0].Target).At(0) != 1 {
		t.Errorf("leaked: %v; error: %v", leaked, err)
	}
}

func TestMeasures(t *testing.T) {
	m := mustResolve(t, "measure: {kind: mixture, parts: [{kind: Uniform, weight: 3}, {kind: points, at: [1/2, 1], weights: [1, 3]}]}", Settings{})[0].Measure
	equal(t, fmt.Sprint(m.Parts[0].Weight, m.Parts[1].Weight, m.Parts[1].Atoms, m.Parts[1].AtomWeights), "0.75 0.25 [[0.5] [1]] [0.25 0.75]")
}

func TestHeadingsOrderTheColumns(t *testing.T) {
	d := mustResolve(t, "domain: {x: [0, 9], y: [0, 9]}\ndata: a.csv", withFiles(map[string]string{"a.csv": "f,Y,x\n1,2,3"}))[0].Data
	equal(t, append(d.Point(0), d.Outputs...), []float64{3, 2, 1})
}

func TestDrawnData(t *testing.T) {
	const n = 10000
	draw := func(seed int) *Data {
		return mustResolve(t, fmt.Sprintf("target: 5*x\ndomain: [0, 1]\ndata: {points: %d, noise: 0.3, seed: %d}", n, seed), Settings{})[0].Data
	}
	d := draw(1)
	noise := make([]float64, n)
	for i := range noise {
		noise[i] = d.Outputs[i] - 5*d.Inputs[0][i]
	}
	mean, sd := stat.MeanStdDev(noise, nil)
	if limit := 5 / math.Sqrt(n); math.Abs(mean) > 0.3*limit || math.Abs(sd-0.3) > 0.3*limit || math.Abs(stat.Correlation(noise, d.Inputs[0], nil)) > limit {
		t.Errorf("the noise has mean %v and deviation %v, or follows x", mean, sd)
	}
	if !slices.Equal(d.Outputs, draw(1).Outputs) || slices.Equal(d.Outputs, draw(2).Outputs) {
		t.Error("the seed does not decide the rows")
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Cases(ctx, parse("params: {a: 2^3}"), Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHash(t *testing.T) {
	const base = "params: {a: 1, b: [1, 2]}\ntarget: a*x^2\ndomain: [0, 1]\ndata: a.csv\narchitecture: {kind: hat, cells: 10, file: w}\n"
	settings := withFiles(map[string]string{"a.csv": "0,1.0", "same.csv": "x;y\r\n0;1,0\r\n", "other.csv": "0,2", "w": "1", "w2": "2"})
	hash := func(text string) string {
		h, err := mustResolve(t, text, settings)[0].Hash()
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	for _, edit := range []struct {
		old, new string
		same     bool
	}{
		{"target:", "title: t # note\nexpect: nodes < 9\nTARGET:", true},
		{"a*x^2", `"a · x**2.0"`, true},
		{"{a: 1, b: [1, 2]}", "\n  b: [1.0," + strings.Repeat(" ", 70) + "2e0]\n  a: 1", true},
		{"kind: hat, cells: 10", "Cells: 1e1, kind: HAT, knots: Uniform, expect: sup < 1", true},
		{"data:", "norm: Linf\nmeasure: uniform\ncheck: {seed: 1}\ndata:", true},
		{"a.csv", "same.csv", true},
		{"a.csv", "other.csv", false},
		{"file: w", "file: w2", false},
		{"x^2", "x^3", false},
		{"[1, 2]", "[2, 1]", false},
		{"cells: 10", "cells: 11", false},
		{"data:", "norm: L1\ndata:", false},
		{"data:", "epsilon: 1\ndata:", false},
		{"data:", "measure: lebesgue\ndata:", false},
		{"data:", "check: {seed: 2}\ndata:", false},
	} {
		if same := hash(base) == hash(strings.Replace(base, edit.old, edit.new, 1)); same != edit.same {
			t.Errorf("%q for %q: the same hash is %v", edit.new, edit.old, same)
		}
	}
}

func TestReadFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.csv"), []byte("0,1"), 0o600); err != nil {
		t.Fatal(err)
	}
	from := filepath.Join(dir, "a.yaml")
	if data, err := ReadFile(from, "a.csv", 3); err != nil || string(data) != "0,1" {
		t.Errorf("got %q, %v", data, err)
	}
	for path, want := range map[string]string{"a.csv": "limit", ".": "folder"} {
		if _, err := ReadFile(from, path, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func BenchmarkCases(b *testing.B) {
	for _, bench := range []struct{ name, text string }{
		{"small", "target: sin(6*x)*exp(-x)\nepsilon: 1e-3\narchitecture: {kind: hat, cells: 50}"},
		{"1e3 with their own", "target: sin(n*x)\nsweep: {n: 1..1e3}\narchitecture: {kind: hat, cells: n}"},
		{"1e4 with one target", "target: sum(k, 1, 1000, sin(k*x))\nsweep: {n: 1..1e4}\narchitecture: {kind: hat, cells: n}"},
		{"1e4 with their own", "target: sin(n*x)\nsweep: {n: 1..1e4}\narchitecture: {kind: hat, cells: n}"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustResolve(b, bench.text, Settings{})
			}
		})
	}
}
