package construct_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/internal/construct"
	"approx/internal/fixture"
	"approx/internal/model"
	"approx/spec"
)

func TestEveryKindIsDeclaredInFull(t *testing.T) {
	for _, k := range construct.Kinds() {
		if k.Help == "" || k.Theorem == "" || !strings.HasPrefix(k.Example, "#") {
			t.Errorf("%s lacks help, a theorem or a commented example", k.Name)
		}
		if (k.Pick == nil) == (k.Build == nil) {
			t.Errorf("%s needs either Pick or Build", k.Name)
		}
		if _, declared := spec.Find(k.Options, k.Size); k.Size != "" && !declared {
			t.Errorf("%s does not declare its size, %s", k.Name, k.Size)
		}
	}
}

func TestEveryExamplePassesAndExports(t *testing.T) {
	for _, k := range construct.Kinds() {
		t.Run(k.Name, func(t *testing.T) {
			t.Parallel()
			cases := passes(t, "%s", k.Example).Cases
			subject := cases[len(cases)-1].Subject
			checkExport(t, subject.Model, subject.Case.Domain, subject.Case.Variables)
		})
	}
}

// checkExport compares a model with the network or formula that it exports.
func checkExport(t *testing.T, m model.Model, domain eval.Box, variables []string) {
	t.Helper()
	var exported *eval.Program
	switch m := m.(type) {
	case model.Layered:
		exported = m.Network().Lower()
	case model.Written:
		exported = fixture.Compile(t, m.Text(variables), new(formula.Scope).WithVariables(variables...))
	default:
		t.Fatalf("a %T can be exported neither as a network nor as a formula", m)
	}
	original, random := m.Lower(), rand.New(rand.NewPCG(1, 2))
	x := make([]float64, len(domain))
	for range 50 {
		for axis, side := range domain {
			x[axis] = side.Lo + (side.Hi-side.Lo)*random.Float64()
		}
		if got, want := fast.Of(exported).At(x...), fast.Of(original).At(x...); !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
			t.Fatalf("at %v the export gives %v, and the model %v", x, got, want)
		}
	}
}

func TestEnormousModelsAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	for _, architecture := range []string{
		"threshold, cells: 3e7", "sigmoid, cells: 2^53", "relu-hat, cells: 1e7, form: hats", "relu-hat, cells: 1e9, knots: adaptive",
		"relu-deep, levels: 1e15", "trained, hidden: [1e4, 1e4]", "trained, hidden: 8, steps: 1e15", "graph, beta: 1, rounds: 1e15",
		"network, layers: [{units: 2^32, weights: 1}, {units: 2^32, weights: 1}, {weights: 1}]",
		"network, layers: [{repeat: 1e5, from: 0..l-1, weights: 1}]",
		"network, layers: [{repeat: 2^53, weights: 1}]",
		"network, layers: [{repeat: 1e7, units: l, weights: 1}, {weights: 1}]",
		"network, layers: [{repeat: 1e4, units: l, weights: 1}, {weights: 1}]",
	} {
		refuses(t, "limit", "target: x^2 | domain: [0, 1] | architecture: {kind: %s}", architecture)
	}
	for _, architecture := range []string{"partition, cells: 2", "relu-box, cells: 2^53", "relu-simplex, cells: 1", "attention, keys: 2"} {
		refuses(t, "limit", "target: x[1] | domain: [0, 1] | dim: 64 | architecture: {kind: %s}", architecture)
	}
}

func TestOddOptionsNeverPanic(t *testing.T) {
	for _, k := range construct.Kinds() {
		for _, option := range k.Options {
			size := ""
			if k.Size != "" && k.Size != option.Name {
				size = k.Size + ": 2, "
			}
			for _, value := range []string{"[]", "[[]]", "[0]", "[1, 1]", "0", "-1", "0.5", "1e-320", "1e308", "-1e308", "smallest"} {
				const format = "target: exp(x) | domain: [1, 2] | check: {prove: false, grid: 9, samples: 0} | architecture: {kind: %s, %s%s: %s}"
				if said := describe(run(t, format, k.Name, size, option.Name, value)); strings.Contains(said, "internal error") {
					t.Errorf("%s with %s: %s: %s", k.Name, option.Name, value, said)
				}
			}
		}
	}
}

func TestKindsNameOneThatCanServe(t *testing.T) {
	for kind, other := range map[string]string{"threshold": "partition", "relu-hat": "relu-simplex", "sigmoid": "relu-box"} {
		refuses(t, "one variable.*"+other, "target: x*y | domain: {x: [0, 1], y: [0, 1]} | epsilon: 1 | architecture: %s", kind)
	}
	for _, kind := range []string{"relu", "partition", "relu-box", "relu-simplex", "relu-deep", "attention"} {
		refuses(t, "only data.*memorize", "data: [[0, 0], [1, 1]] | epsilon: 1 | architecture: %s", kind)
	}
}

func TestATargetUndefinedAtAKnotIsNamed(t *testing.T) {
	for _, architecture := range []string{"relu-hat, cells: 10", "threshold, cells: 10", "relu-simplex, cells: 10", "attention, keys: 5"} {
		refuses(t, `x = 0\.3\b`, "target: 1/(x - 0.3) | domain: [0, 1] | check: {grid: 2, samples: 0, prove: false} | architecture: {kind: %s}", architecture)
	}
}
