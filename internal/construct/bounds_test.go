package construct_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/internal/construct"
	"approx/verify/result"
)

// randomProblem returns the target and domain of a spec. The domain is off centre, and not a cube.
func randomProblem(random *rand.Rand, dim int, kinked bool) string {
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	var sides, offsets, phase []string
	for _, name := range []string{"x", "y", "w"}[:dim] {
		lo := between(-4, 3) * []float64{1, 1, 100}[random.IntN(3)]
		offset := fmt.Sprintf("(%s - %v)", name, lo)
		sides = append(sides, fmt.Sprintf("%s: [%v, %v]", name, lo, lo+between(0.5, 2)))
		offsets, phase = append(offsets, offset), append(phase, fmt.Sprintf("%v*%s", between(-3, 3), offset))
	}
	target := fmt.Sprintf("%v + sin(%s) + %v*%s*%s", between(-3, 3), strings.Join(phase, " + "), between(-1, 1), offsets[0], offsets[dim-1])
	if kinked {
		target += fmt.Sprintf(" + %v*abs(%s - %v)", between(-2, 2), offsets[0], between(0.1, 0.5))
	}
	return fmt.Sprintf("target: %s | domain: {%s}", target, strings.Join(sides, ", "))
}

// TestErrorsStayWithinTheirBounds tries every kind that declares a bound. It samples each error,
// and leaves proving it to the prover's tests.
func TestErrorsStayWithinTheirBounds(t *testing.T) {
	variants := map[string][]string{
		"threshold":  {", values: midpoint"},
		"relu-hat":   {", form: hats"},
		"sigmoid":    {", steepness: 0.7", ", steepness: 9"},
		"partition":  {", values: corner"},
		"relu-box":   {", margin: 0.3", ", values: corner"},
		"relu-ridge": {", cells: 3"},
		"attention":  {", temperature: 0.05"},
	}
	norms := []string{"L1 | measure: lebesgue", "sup", "L2 | measure: {kind: beta, alpha: 2, beta: 3}"}
	for _, k := range construct.Kinds() {
		// The theorem of graph is about one target, which its own test varies.
		if k.SupBound == nil && k.NormBound == nil || k.Name == "graph" {
			continue
		}
		t.Run(k.Name, func(t *testing.T) {
			t.Parallel()
			random, options, bounded := rand.New(rand.NewPCG(7, 7)), append(variants[k.Name], ""), 0
			for trial, dim := range []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3} {
				norm := norms[trial%3]
				if dim == 1 && k.NormBound == nil {
					norm = "sup" // the sharpest test of a SupBound, and quicker than quadrature
				}
				architecture := k.Name + options[trial/3%len(options)]
				if k.Size != "" {
					architecture += fmt.Sprintf(", %s: %d", k.Size, k.Least+1+random.IntN(6/dim))
				}
				text := fmt.Sprintf("%s | norm: %s | check: {prove: false, grid: 0, samples: 4000} | expect: error <= bound | "+
					"architecture: {kind: %s}", randomProblem(random, dim, trial%2 == 0), norm, architecture)
				switch r := run(t, "%s", text); {
				case r.Status == result.Pass:
					bounded++
				case !strings.Contains(describe(r), "works in one variable") && !strings.Contains(describe(r), "bound does not apply"):
					t.Errorf("%s\n%s", specText("%s", text), describe(r))
				}
			}
			if bounded < 4 {
				t.Errorf("only %d of the problems had a bound", bounded)
			}
		})
	}
}
