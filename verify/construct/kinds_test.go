package construct_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/spec"
	"approx/verify/construct"
	"approx/verify/model"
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
		exported = compile(t, m.Text(variables), variables)
	default:
		t.Fatalf("a %T can be exported neither as a network nor as a formula", m)
	}
	original, random := m.Lower(), rand.New(rand.NewPCG(1, 2))
	x := make([]float64, len(domain))
	for range 50 {
		for axis, side := range domain {
			x[axis] = side.Lo + (side.Hi-side.Lo)*random.Float64()
		}
		if got, want := exported.At(x...), original.At(x...); !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
			t.Fatalf("at %v the export gives %v, and the model %v", x, got, want)
		}
	}
}

func compile(t *testing.T, text string, variables []string) *eval.Program {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(err)
	}
	program, err := f.Program(new(formula.Scope).WithVariables(variables...))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// randomProblem returns the target and domain of a spec in x, or in x and y. The domain is off centre.
func randomProblem(random *rand.Rand, dim int, kinked bool) string {
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	x, y := between(-4, 3), between(-4, 3)
	domain, u := fmt.Sprintf("x: [%v, %v]", x, x+between(0.5, 2)), fmt.Sprintf("(x - %v)", x)
	v := u
	if dim == 2 {
		domain, v = fmt.Sprintf("%s, y: [%v, %v]", domain, y, y+between(0.5, 2)), fmt.Sprintf("(y - %v)", y)
	}
	target := fmt.Sprintf("%v + sin(%v*%s + %v*%s) + %v*%s*%s", between(-3, 3), between(-3, 3), u, between(-2, 2), v, between(-1, 1), u, v)
	if kinked {
		target += fmt.Sprintf(" + %v*abs(%s - %v)", between(-2, 2), u, between(0.1, 0.5))
	}
	return fmt.Sprintf("target: %s | domain: {%s}", target, domain)
}

// TestErrorsStayWithinTheirBounds samples each error, and leaves proving it to the prover's tests.
func TestErrorsStayWithinTheirBounds(t *testing.T) {
	// The theorem of graph is about one target, which its own test varies.
	variants := map[string][]string{
		"graph":     nil,
		"threshold": {"", ", values: midpoint"},
		"relu-hat":  {"", ", form: hats"},
		"sigmoid":   {"", ", steepness: 0.7", ", steepness: 9"},
		"partition": {"", ", values: corner"},
		"relu-box":  {"", ", margin: 0.3", ", values: corner"},
		"attention": {"", ", temperature: 0.05"},
	}
	for _, k := range construct.Kinds() {
		options, special := variants[k.Name]
		if !special {
			options = []string{""}
		}
		if k.SupBound == nil && k.NormBound == nil || options == nil {
			continue
		}
		t.Run(k.Name, func(t *testing.T) {
			random, bounded := rand.New(rand.NewPCG(7, 7)), 0
			for trial := range 12 {
				norm := []string{"sup", "L1 | measure: lebesgue", "L2 | measure: {kind: beta, alpha: 2, beta: 3}"}[random.IntN(3)]
				text := fmt.Sprintf("%s | norm: %s | check: {prove: false, grid: 0, samples: 4000} | architecture: {kind: %s, %s: %d%s}",
					randomProblem(random, 1+trial%2, trial%4 < 2), norm, k.Name, k.Size, k.Least+1+random.IntN(6), options[random.IntN(len(options))])
				if r := run(t, "%s", text); len(r.Cases) == 1 && !r.Cases[0].Bound.IsZero() && r.Cases[0].Error != nil {
					passes(t, "%s | expect: error <= bound", text)
					bounded++
				}
			}
			if bounded < 3 {
				t.Errorf("only %d of the problems had a bound", bounded)
			}
		})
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

// BenchmarkKinds builds and lowers each kind at a small and a large size.
func BenchmarkKinds(b *testing.B) {
	const line, square = "target: sin(3*x) | domain: [0, 1] | ", "target: sin(3*x + y) | domain: {x: [0, 1], y: [0, 1]} | "
	for _, row := range []struct {
		name, spec   string
		small, large int
	}{
		{"threshold", line + "architecture: {kind: threshold, cells: %d}", 100, 1e5},
		{"relu-hat", line + "architecture: {kind: relu-hat, cells: %d}", 100, 1e5},
		{"relu-hat/hats", line + "architecture: {kind: relu-hat, form: hats, cells: %d}", 100, 1e5},
		{"relu-hat/adaptive", line + "architecture: {kind: relu-hat, knots: adaptive, cells: %d}", 100, 1e4},
		{"sigmoid", line + "architecture: {kind: sigmoid, cells: %d}", 100, 1e5},
		{"partition", square + "architecture: {kind: partition, cells: %d}", 10, 1000},
		{"relu-box", square + "architecture: {kind: relu-box, cells: %d}", 10, 200},
		{"relu-simplex", square + "architecture: {kind: relu-simplex, cells: %d}", 10, 200},
		{"relu-deep", square + "architecture: {kind: relu-deep, levels: %d}", 4, 24},
		{"attention", square + "architecture: {kind: attention, keys: %d}", 10, 300},
		{"graph", "target: x[1] | domain: [0, 1] | dim: 64 | architecture: {kind: graph, beta: 9, rounds: %d}", 1, 100},
		{"memorize", square + "data: {points: %d, noise: 0.1} | architecture: memorize", 100, 1e5},
		{"trained/line", line + "data: {points: 40} | architecture: {kind: trained, hidden: %d}", 100, 1e4},
		{"trained/dense", square + "architecture: {kind: trained, activation: tanh, hidden: [32, %d]}", 8, 128},
		{"formula", line + "architecture: {kind: formula, formula: 'sum(k, 1, %d, sin(k*x)/k)'}", 10, 1e4},
		{"network", line + "architecture: {kind: network, layers: [{repeat: 2, units: %d, weights: i/j, activation: relu}, {weights: 1}]}", 10, 1000},
	} {
		for _, size := range []int{row.small, row.large} {
			b.Run(fmt.Sprintf("%s/%d", row.name, size), func(b *testing.B) {
				_, construct := builder(b, row.spec, size)
				for b.Loop() {
					construct().Lower()
				}
			})
		}
	}
}
