package export_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"approx/eval/fast"
	"approx/internal/construct"
	"approx/internal/model"
	"approx/internal/resolve"
	"approx/verify"
	"approx/verify/export"
	"approx/verify/onnx"
	"approx/verify/result"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// quick measures little, for tests that look only at the model.
var quick = []string{"prove=false", "grid=10", "samples=0"}

func run(tb rapid.TB, text string, set ...string) result.Result {
	tb.Helper()
	r := verify.Run(context.Background(), verify.Parse("test.yaml", []byte(text))[0], verify.Options{Keep: true, Settings: resolve.Settings{Set: set}})
	if r.Status == result.Invalid {
		tb.Fatalf("invalid: %+v\n%.2000s", r.Diagnostics, text)
	}
	return r
}

func yamlOf(tb rapid.TB, c result.Case) string {
	tb.Helper()
	text, err := export.YAML(".", c)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func onnxOf(tb rapid.TB, c result.Case) []byte {
	tb.Helper()
	file, err := export.ONNX(c)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func read(tb rapid.TB, file []byte, variables int) *model.Network {
	tb.Helper()
	n, err := onnx.Read(context.Background(), file, onnx.Settings{Variables: variables, Weights: 5e7})
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// throughONNX returns the network that a case's export reads back as.
func throughONNX(tb rapid.TB, c result.Case) *model.Network {
	tb.Helper()
	return read(tb, onnxOf(tb, c), len(c.Variables))
}

func requireSameValues(tb rapid.TB, s *result.Subject, other model.Model, tolerance float64) {
	tb.Helper()
	program, x := other.Lower(), make([]float64, s.Case.Dim())
	for k := range 20 {
		for axis, side := range s.Case.Domain {
			_, share := math.Modf(float64(k+1) * math.Sqrt(float64(axis)+0.1))
			x[axis] = side.Lo + share*(side.Hi-side.Lo)
		}
		if got, want := fast.Of(program).At(x...), fast.Of(s.Approximant).At(x...); math.Abs(got-want) > tolerance*max(1, math.Abs(want)) || math.IsNaN(got) != math.IsNaN(want) {
			tb.Fatalf("at %v the export gives %v, and the model %v", x, got, want)
		}
	}
}

func TestEveryKindVerifiesToTheSameError(t *testing.T) {
	for _, k := range construct.Kinds() {
		t.Run(k.Name, func(t *testing.T) {
			cases := run(t, k.Example).Cases
			built := cases[len(cases)-1]
			r := run(t, yamlOf(t, built))
			got, want := r.Cases[0], built.Error
			if r.Status != result.Pass || got.Evidence != built.Evidence ||
				got.Error.Lower.Or(0) > want.Upper.Or(math.Inf(1))+1e-13 || want.Lower.Or(0) > got.Error.Upper.Or(math.Inf(1))+1e-13 {
				t.Errorf("got %v with the error %+v, want a pass with %+v: %+v", r.Status, got.Error, want, r.Diagnostics)
			}
			requireSameValues(t, built.Subject, got.Subject.Model, 1e-11)
			if _, isLayered := built.Subject.Model.(model.Layered); isLayered {
				requireSameValues(t, built.Subject, throughONNX(t, built), 1e-11)
			} else if _, err := export.ONNX(built); err != nil {
				t.Error(err)
			}
		})
	}
}

// randomNetwork draws the spec of a network with skips, idle units, and layers both dense and sparse.
func randomNetwork(t *rapid.T) string {
	dim, depth := rapid.IntRange(1, 3).Draw(t, "dim"), rapid.IntRange(1, 5).Draw(t, "depth")
	activations := append(model.ActivationNames(), "z*sigmoid(z)")
	text := fmt.Sprintf("target: x[1]\ndomain: [-1, 1]\ndim: %d\narchitecture:\n  kind: network\n  layers:\n", dim)
	for l := 1; l <= depth; l++ {
		units := rapid.SampledFrom([]int{1, 2, 3, 70}).Draw(t, "units")
		if l == depth {
			units = 1
		}
		from := rapid.SliceOfNDistinct(rapid.IntRange(0, l-1), 1, l, rapid.ID).Draw(t, "from")
		text += fmt.Sprintf("  - {units: %d, from: %s, activation: %s, weights: '(i + j) %% %d == 0 ? sin(i*j + %d)/(j + 1) : 0', bias: %v*cos(i)}\n",
			units, strings.ReplaceAll(fmt.Sprint(from), " ", ", "), rapid.SampledFrom(activations).Draw(t, "activation"),
			rapid.SampledFrom([]int{1, 2, 9}).Draw(t, "gap"), l, rapid.Float64Range(-1, 1).Draw(t, "bias"))
	}
	return text
}

func TestANetworkComesBackBitForBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		built := run(t, randomNetwork(t), quick...).Cases[0]
		text := yamlOf(t, built)
		again := run(t, text).Cases[0]
		if diff := cmp.Diff(built.Size, again.Size) + cmp.Diff(text, yamlOf(t, again)); diff != "" {
			t.Fatal(diff)
		}
		requireSameValues(t, built.Subject, again.Subject.Model, 1e-15)
		requireSameValues(t, built.Subject, throughONNX(t, built), 1e-15)
	})
}

func TestASparseNetworkStaysSmall(t *testing.T) {
	built := run(t, "target: x[1]*x[2]\ndomain: [0, 1]\ndim: 2\narchitecture: {kind: relu-box, cells: 60}", quick...).Cases[0]
	text := yamlOf(t, built) // in full, its second layer would have 1e8 weights
	for _, m := range []model.Model{run(t, text).Cases[0].Subject.Model, throughONNX(t, built)} {
		if !cmp.Equal(m.Size(), built.Subject.Model.Size()) || !m.Lower().Equal(built.Subject.Approximant) {
			t.Error("the network has changed")
		}
	}
}

func TestWhatAFormulaReadsComesAlong(t *testing.T) {
	const problem = "params: {h: [2, 3], k: 4, coefficients: 1}\ntarget: exp(x)\ndomain: [0, 1]\narchitecture: "
	for _, architecture := range []string{
		"{kind: formula, formula: 'h[2]*x + k*target(1)'}",
		"{kind: least-squares, features: {count: 2, formula: 'cos(h[i]*x)'}}",
		"{kind: network, layers: [{repeat: 2, weights: 1, activation: 'z > 0 ? h[l]*z + k : target(0)'}]}",
		"{kind: kernel, centers: 3}",
		"{kind: bernstein, degree: 3}",
	} {
		built := run(t, problem+architecture, quick...).Cases[0]
		requireSameValues(t, built.Subject, run(t, yamlOf(t, built)).Cases[0].Subject.Model, 1e-13)
		if _, err := export.ONNX(built); err != nil {
			t.Errorf("%s: %v", architecture, err)
		}
	}
}

func TestALongPolynomialKeepsItsCoefficientsInAParam(t *testing.T) {
	built := run(t, "params: {coefficients: 0.3}\ntarget: abs(x - coefficients)\ndomain: [0, 1]\narchitecture: {kind: chebyshev, degree: 1500}", quick...).Cases[0]
	text := yamlOf(t, built)
	if !strings.Contains(text, "coefficients_:") {
		t.Errorf("no param of coefficients in\n%.300s", text)
	}
	requireSameValues(t, built.Subject, run(t, text).Cases[0].Subject.Model, 1e-13)
}

func TestSweptValuesBecomeParams(t *testing.T) {
	r := run(t, "params: {n: 1, m: 2*n}\nsweep: {n: [3], EPSILON: [0.5]}\ntarget: m*x\ndomain: [0, 1]\narchitecture: {kind: threshold, cells: 12}\n"+
		"expect: [m == 6, error == epsilon, size == 12]")
	if again := run(t, yamlOf(t, r.Cases[0])); again.Status != result.Pass || len(again.Cases[0].Claims) != 3 {
		t.Errorf("got %v with the claims %+v", again.Status, again.Cases[0].Claims)
	}
}

func TestWhatCannotBeExported(t *testing.T) {
	large := run(t, "target: x\ndomain: [0, 1]\narchitecture: {kind: network, layers: [{units: 1e5, weights: 1}, {units: 10, weights: 1/(i + j)}, {weights: 1}]}", quick...)
	if _, err := export.YAML(".", large.Cases...); err == nil || !strings.Contains(err.Error(), "16 MB") {
		t.Errorf("a spec that could not be read again: %v", err)
	}
	if _, err := export.ONNX(result.Case{}); err == nil {
		t.Error("a case with no subject was exported")
	}
}
