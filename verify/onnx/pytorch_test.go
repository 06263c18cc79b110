package onnx

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"approx/eval/fast"

	"github.com/google/go-cmp/cmp"
)

// The files in testdata are PyTorch's own exports, and values.json is what PyTorch computes.
func TestPyTorchExports(t *testing.T) {
	var want struct {
		Points [][]float64
		Values map[string][]float64
	}
	if err := json.Unmarshal(fixture(t, "values.json"), &want); err != nil || len(want.Values) == 0 {
		t.Fatal("no values: ", err)
	}
	modules := map[string]struct {
		activations []string
		nodes       int
		skips       bool
	}{
		"relu":      {[]string{"relu"}, 40, false},
		"named":     {[]string{"sigmoid", "tanh", "sin", "cos", "exp", "gelu", "softplus"}, 21, false},
		"step":      {[]string{"step"}, 3, false},
		"composite": {[]string{"silu", tanhGelu, "softplus", "sin"}, 12, false},
		"skips":     {[]string{"relu", "tanh"}, 6, true},
	}
	for name, values := range want.Values {
		t.Run(name, func(t *testing.T) {
			n, err := Read(t.Context(), fixture(t, name+".onnx"), settings())
			if err != nil {
				t.Fatal(err)
			}
			tolerance := 1e-14
			if strings.HasSuffix(name, "float32") {
				tolerance = 2e-6
			}
			for k, x := range want.Points {
				if got := fast.Of(n.Lower()).At(x...); !(math.Abs(got-values[k]) <= tolerance) {
					t.Errorf("at %v: got %v, PyTorch has %v", x, got, values[k])
				}
			}
			var activations []string
			for _, a := range n.Activations() {
				activations = append(activations, a.Name)
			}
			module := modules[strings.Split(name, "-")[0]]
			if !cmp.Equal(activations, module.activations) || *n.Size().Nodes != module.nodes || n.Skips() != module.skips {
				t.Errorf("got %d nodes of %q, skips %v; want %+v", *n.Size().Nodes, activations, n.Skips(), module)
			}
		})
	}
}
