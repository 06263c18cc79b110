package construct_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"approx/internal/construct"
	"approx/internal/limits"
	"approx/internal/resolve"
	"approx/verify"
)

// afford returns what the prediction alone says of a spec that states its size, given so many bytes.
func afford(t *testing.T, bytes float64, text string) error {
	t.Helper()
	allowed := limits.ForSpec()
	allowed.Memory = limits.NewMemory(bytes, "this test")
	cases, err := resolve.Cases(t.Context(), verify.Parse("test.yaml", specText("%s", text))[0], resolve.Settings{Limits: allowed})
	if err != nil {
		return err
	}
	kind, request, err := construct.Choose(&construct.Request{Case: cases[0]})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := kind.Plan(request)
	if err != nil {
		t.Fatal(err)
	}
	return kind.Afford(request, plan.Size)
}

const roughLine = "target: sin(3*x) + abs(x - 0.3) | domain: [0, 1] | "
const roughSquare = "target: abs(x[1] - x[2]) | domain: [0, 1] | dim: 2 | "

func TestMemoryIsPredictedBeforeBuilding(t *testing.T) {
	for _, text := range []string{
		roughLine + "architecture: {kind: attention, keys: 1e5}",
		roughLine + "architecture: {kind: relu-hat, cells: 1e6}",
		roughLine + "architecture: {kind: threshold, cells: 1e6}",
		roughLine + "architecture: {kind: sigmoid, cells: 1e5}",
		roughLine + "architecture: {kind: cos, terms: 1e5}",
		roughLine + "architecture: {kind: kernel, centers: 2500}",
		roughLine + "architecture: {kind: trained, hidden: [1000, 1000], steps: 1}",
		roughLine + "architecture: {kind: network, layers: [{repeat: 1e6, weights: 1, activation: tanh}, {weights: 1}]}",
		roughLine + `architecture: {kind: network, layers: [{units: 1000, weights: i, activation: "iterate(t, z, 1000, sin(t))"}, {weights: 1}]}`,
		roughLine + `architecture: {kind: least-squares, features: {count: 100, formula: "sum(k, 1, 5000, sin(i*k*x))"}}`,
		roughLine + "data: {points: 1e5} | architecture: memorize",
		roughLine + "data: {points: 1e7} | architecture: linear",
		roughSquare + "architecture: {kind: partition, cells: 2000}",
		roughSquare + "architecture: {kind: relu-box, cells: 500}",
		roughSquare + "architecture: {kind: relu-simplex, cells: 500}",
		roughSquare + "architecture: {kind: relu-ridge, terms: 30, cells: 1e4}",
		roughSquare + "architecture: {kind: chebyshev, degree: 2000}",
		roughSquare + "architecture: {kind: graph, beta: 2, rounds: 1e6}",
		"target: x^2 | domain: [0, 1] | architecture: {kind: relu-deep, levels: 1e5}",
		`target: sum(k, 1, 1e4, sin(k*x + a)) | domain: [0, 1] | sweep: {a: 1..40} | architecture: linear`,
	} {
		if err := afford(t, 64<<20, text); !errors.As(err, new(limits.MemoryError)) {
			t.Errorf("%s: got %v, want too little memory", text, err)
		}
	}
}

func TestMemoryIsPredictedForWhatIsMeasured(t *testing.T) {
	const hats = "target: x^2 | domain: [0, 1] | architecture: {kind: relu-hat, cells: 1e5}"
	const dense = "target: x[1] | domain: [0, 1] | dim: 6 | architecture: {kind: network, layers: [{repeat: 2, units: 1000, weights: 1, activation: tanh}, {weights: 1}]}"
	for _, values := range []string{hats, dense} {
		if err := afford(t, 256<<20, values); err != nil {
			t.Errorf("%s: %v", values, err)
		}
		for _, costly := range []string{"norm: H1", "norm: W1inf", "norm: L1", "expect: h1 < 1", "expect: w1inf < 1", "expect: l2 < 1"} {
			if err := afford(t, 256<<20, values+" | "+costly); !errors.As(err, new(limits.MemoryError)) {
				t.Errorf("%s, %s: got %v, want too little memory", values, costly, err)
			}
		}
	}
}

func TestLimitsAreMetBeforeBuilding(t *testing.T) {
	const network = roughLine + "architecture: {kind: network, layers: [{units: 1000, weights: 1}, {units: 1000, %s}, {weights: 1}]}"
	for text, want := range map[string]string{
		fmt.Sprintf(network, `weights: "sum(k, 1, 1000, sin(k*i + j))"`):                                 "additions",
		fmt.Sprintf(network, `weights: "sum(k, 1, i, sin(k*i + j))"`):                                    "additions",
		fmt.Sprintf(network, `weights: "sum(k, 1, 100, sin(k*i + j))"`):                                  "",
		fmt.Sprintf(network, `weights: "i == 1 ? sum(k, 1, 1e4, sin(k*j)) : 0"`):                         "",
		fmt.Sprintf(network, `repeat: 30, weights: 0, bias: "sum(k, 1, 1e5, sin(k))"`):                   "additions",
		roughLine + `params: {a: "sum(k, 1, 1e5, sin(k*n))"} | sweep: {n: 1..5000} | architecture: relu`: "params of the sweep",
		roughLine + "architecture: {kind: least-squares, degree: 2400}":                                  "points × weights²",
		roughLine + "architecture: {kind: least-squares, degree: 2500}":                                  "limit of 2500",
		roughLine + "architecture: {kind: trained, hidden: [64, 64], steps: 1e9}":                        "training",
		roughLine + "architecture: {kind: kernel, centers: 3, kernel: polynomial, degree: 1e6}":          "degree",
		roughLine + "architecture: {kind: taylor, degree: 2001}":                                         "limit of 2000",
		roughSquare + "architecture: {kind: graph, beta: 2, rounds: 1e9}":                                "weights",
		roughSquare + "architecture: {kind: relu-ridge, terms: 30, cells: 1e7}":                          "weights",
		"target: x^2 | domain: [0, 1] | architecture: {kind: relu-deep, levels: 1e8}":                    "weights",
	} {
		err := afford(t, math.MaxInt64/2, text)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
