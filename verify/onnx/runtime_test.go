package onnx

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/fast"
)

var graphs = flag.String("graphs", "", "a folder of models, each with a JSON file of what another runtime computes")

// requireSameValues compares a model, and what it is written as, with the values in the JSON file beside it, which were computed in float32.
func requireSameValues(t *testing.T, path string) error {
	var want values
	text, _ := os.ReadFile(strings.TrimSuffix(path, ".onnx") + ".json")
	if err := json.Unmarshal(text, &want); err != nil || len(want.Points) == 0 {
		t.Fatal("no values: ", err)
	}
	file, _ := os.ReadFile(path)
	s := settings()
	s.Variables = len(want.Points[0])
	m, err := ReadModel(t.Context(), file, s)
	if err != nil {
		return err
	}
	written, err := WriteProgram(m.Lower(), make([]string, s.Variables))
	if err != nil {
		t.Fatal(err)
	}
	again, err := ReadModel(t.Context(), written, s)
	if err != nil {
		t.Fatal("once written out: ", err)
	}
	want.require(t, m.Lower())
	want.require(t, again.Lower())
	return nil
}

type values struct{ Points, Values [][]float64 }

func (want values) require(t *testing.T, p *eval.Program) {
	t.Helper()
	if len(p.Outputs()) != len(want.Values[0]) {
		t.Fatalf("got %d outputs, want %d", len(p.Outputs()), len(want.Values[0]))
	}
	for k := range p.Outputs() {
		output := fast.Of(p.Output(k))
		for i, x := range want.Points {
			if got, want := output.At(x...), want.Values[i][k]; !(math.Abs(got-want) <= 1e-4*max(1, math.Abs(want))) {
				t.Fatalf("output %d at %v: got %v, want %v", k+1, x, got, want)
			}
		}
	}
}

// The models in testdata/random are from random_graphs.py, and those in testdata/libraries from libraries.py.
func TestOtherRuntimesAgree(t *testing.T) {
	pattern := "testdata/*/*.onnx"
	if *graphs != "" {
		pattern = filepath.Join(*graphs, "*.onnx")
	}
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("no models")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			err := requireSameValues(t, path)
			if *graphs != "" && err != nil { // a random graph may mix its points, or do what ONNX leaves open
				t.Skip(err)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}
