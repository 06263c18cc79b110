package proof

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A proof rests on these packages and the standard library. The graph carries the vector kernels for
// batches, so it links simd, and packages layered and spectral bound the rounding of their sums and products.
// Nothing else may import it.
func TestTheKernelImportsNothingThatOnlyEstimates(t *testing.T) {
	trusted := []string{
		"internal/proof", "internal/doubled", "internal/fused", "eval", "eval/bound", "eval/layered", "eval/polyhedral", "eval/internal/fraction", "eval/singular", "eval/fine", "eval/internal/special", "eval/interval", "eval/jet", "eval/elementary",
		"eval/internal/expansion", "eval/internal/extended", "eval/internal/polytope", "eval/internal/precise", "eval/internal/scratch", "eval/internal/spectral", "eval/internal/taylor", "eval/internal/wide",
	}
	withVectors := []string{"approx/eval", "approx/eval/layered", "approx/eval/internal/spectral"}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{if not .Standard}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if len(paths) == 0 || !slices.Contains(trusted, strings.TrimPrefix(paths[0], "approx/")) {
			continue
		}
		checked++
		for _, path := range paths[1:] {
			own, isOwn := strings.CutPrefix(path, "approx/")
			allowed := slices.Contains(trusted, own) || own == "eval/simd" && slices.Contains(withVectors, paths[0])
			if isOwn && !allowed || strings.HasPrefix(path, "math/rand") {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
	if checked != len(trusted) {
		t.Errorf("the kernel rests on %d of the %d packages listed", checked, len(trusted))
	}
}
