// Package layout holds the test of which package may import which.
package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the module's packages from the bottom up. A package may import its own layer and those
// before it. A name covers the packages under it too, unless they are listed themselves.
var layers = []struct {
	name     string
	packages string
}{
	{"arithmetic", "eval internal/doubled internal/fused internal/floating internal/limits internal/parallel internal/show internal/atomicfile"},
	{"language", "internal/norm spec eval/formula"},
	{"numerics", "internal/chebyshev internal/leastsquares internal/remez internal/rational internal/model internal/sawtooth internal/train " +
		"internal/measure internal/sample internal/proof internal/search internal/region internal/reference internal/fixture internal/oracle"},
	{"claims", "internal/quantity internal/claim"},
	{"cases", "internal/resolve verify/onnx verify/result"},
	{"building", "internal/construct internal/sizing"},
	{"stages", "verify"},
	{"output", "internal/golden internal/report internal/manual verify/batch verify/export verify/plot"},
	{"grading", "internal/grade internal/playground"},
	{"commands", "cmd specs internal/layout"},
}

// layerOf returns the index of the layer that has the longest name above a package, or -1.
func layerOf(path string) int {
	for {
		for i, layer := range layers {
			if slices.Contains(strings.Fields(layer.packages), path) {
				return i
			}
		}
		slash := strings.LastIndex(path, "/")
		if slash < 0 {
			return -1
		}
		path = path[:slash]
	}
}

func TestImportsPointDownwards(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "approx/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], "approx/")
		own := layerOf(importer)
		if own < 0 {
			t.Errorf("%s is in no layer: add it to this test and to docs/architecture.md", importer)
			continue
		}
		for _, path := range paths[1:] {
			imported, isOurs := strings.CutPrefix(path, "approx/")
			if isOurs && layerOf(imported) > own {
				t.Errorf("%s (%s) imports %s (%s), which lies above it", importer, layers[own].name, imported, layers[layerOf(imported)].name)
			}
		}
	}
}
