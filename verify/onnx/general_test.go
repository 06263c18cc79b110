package onnx

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/internal/model"

	"github.com/google/go-cmp/cmp"
)

func mustRead(tb testing.TB, file []byte) model.Model {
	tb.Helper()
	m, err := ReadModel(tb.Context(), file, settings())
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// Each model is exactly 0 or tiny at (3, 3), and is far from that if a constant is rounded on the way in.
func TestNothingIsRounded(t *testing.T) {
	const first = "input x 1,2; floats W 2,1 1,0; floats one 1 1; floats zero 1 0; floats three 1 3; z MatMul x W; "
	tenth := new(big.Rat).SetFloat64(0.1)
	squareLessFloat, _ := new(big.Rat).Sub(new(big.Rat).Mul(tenth, tenth), new(big.Rat).SetFloat64(0.010000000000000002)).Float64()
	for name, c := range map[string]struct {
		model string
		want  float64
	}{
		"a quotient":            {first + "q Div z three; y Sub q one", 0},
		"a quotient of weights": {first + "k Div one three; q Mul z k; y Sub q one", 0},
		"a batch norm":          {first + "floats v 1 8.5; n BatchNormalization z one zero zero v epsilon=0.5; y Sub n one", 0},
		"a unit read twice":     {first + "u Concat x x axis=1; floats U 4,1 1,0,1e-20,0; s MatMul u U; y Sub s three", 3e-20},
		"a product of weights":  {first + "floats t 1 0.1; floats h 1 0.010000000000000002; p Mul t t; d Sub p h; y Mul z d", 3 * squareLessFloat},
		"a mean, in a product":  {first + "floats u 1,1 1; c Concat z z u axis=1; m ReduceMean c axes=1; p Mul m z; floats k 1 7; y Sub p k", 0},
	} {
		got, _ := bound.Of(mustRead(t, assemble(c.model)).Lower()).Enclose(3, 3)
		if got.Lo > c.want+1e-30 || got.Hi < c.want-1e-30 || got.Width() > 1e-25 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTheLargestWeightIsThatOfTheFile(t *testing.T) {
	const first = "input x 1,2; floats W 2,1 1,0; floats one 1 1; floats three 1 3; z MatMul x W; "
	for name, c := range map[string]struct {
		model string
		want  *big.Rat
	}{
		"a quotient":            {first + "floats ten 1 10; u Mul z ten; y Div u three", big.NewRat(10, 3)},
		"a quotient of weights": {first + "floats ten 1 10; k Div ten three; y Mul z k", big.NewRat(10, 3)},
		// In floats 2^60 + 1 − 2^60 is 0.
		"a weight that cancels": {first + "floats h 1 1152921504606846976; s Add h one; d Sub s h; k Mul d three; r Relu z; y Mul r k", big.NewRat(3, 1)},
	} {
		got := mustRead(t, assemble(c.model)).(*model.Network).MaxWeight()
		isAbove := new(big.Rat).SetFloat64(got.Hi).Cmp(c.want) >= 0
		if !isAbove || new(big.Rat).SetFloat64(got.Lo).Cmp(c.want) > 0 || !c.want.IsInt() && got.Width() > 1e-13 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAWeightThatOnlyFloatsMakeZeroIsAParameter(t *testing.T) {
	// The weight is 2^60 + 1 − 2^60.
	const text = "input x 1,2; floats one 2,1 1,1; floats h 1 1152921504606846976; s Add h one; W Sub s h; y MatMul x W"
	if got := *mustRead(t, assemble(text)).Size().Parameters; got != 2 {
		t.Errorf("got %d parameters, want 2", got)
	}
}

func TestStoredTruthValuesAreParameters(t *testing.T) {
	const text = "input x 1,2; bools B 2 1,1; W Cast B to=11; s Softmax x; y MatMul s W"
	if got := *mustRead(t, assemble(text)).Size().Parameters; got != 2 {
		t.Errorf("got %d parameters, want 2", got)
	}
}

func TestPlainLayersAreRecognised(t *testing.T) {
	const start = "input x 1,2; floats W 2,3 1,2,3,4,5,6; floats v 3 1,2,3; floats two - 2; floats one - 1; z MatMul x W; "
	for middle, want := range map[string][]string{
		"r Relu z; h Pow r two":                             {"relu(z)^2"},
		"s Softplus z; t Tanh s; h Mul z t":                 {"z*tanh(softplus(z))"},
		"q Mul z z; n Neg q; h Exp n":                       {"exp(-(z*z))"},
		"e Exp z; p Add e one; l Log p; h Mul l two":        {"log(exp(z) + 1)"},
		"h Clip z one two":                                  {"min(max(z, 1), 2)"},
		"h LeakyRelu z alpha=0.25":                          {"leaky_relu(z, 0.25)"},
		"r Elu z; h Tanh r":                                 {"elu", "tanh"},
		"n BatchNormalization z v v v v; h Relu n":          {"relu"},
		"h PRelu z v":                                       nil,
		"h Softmax z":                                       nil,
		"h LayerNormalization z v":                          nil,
		"h Max z v":                                         nil,
		"r Relu z; floats U 3,3 1; u MatMul r U; h Mul u z": nil,
	} {
		m := mustRead(t, assemble(start+middle+"; y MatMul h v"))
		var got []string
		if n, ok := m.(*model.Network); ok {
			for _, a := range n.Activations() {
				got = append(got, a.Name)
			}
		}
		size := m.Size()
		if !cmp.Equal(got, want) || (size.Nodes == nil) != (want == nil) || want != nil && *size.Nodes != 3*len(want) || *size.Parameters < 9 {
			t.Errorf("%s: got %q, want %q with 3 nodes each", middle, got, want)
		}
	}
}

func TestAWeightOfZeroHidesNoPole(t *testing.T) {
	for _, end := range []string{"y MatMul l v", "p Mul l x; y MatMul p v"} {
		m := mustRead(t, assemble("input x 1,2; floats v 2 1,0; l Log x; "+end))
		if _, defined := bound.Of(m.Lower()).Enclose(1, -1); defined == eval.Defined {
			t.Errorf("%s is defined where it takes log(-1)", end)
		}
	}
}

func TestAUnitIsOneAffineNode(t *testing.T) {
	p := mustRead(t, assemble("input x 1,2; floats W 2,2 1,2,3,4; floats b 2 5,6; m MatMul x W; z Add m b; y ReduceProd z")).Lower()
	if len(p.Nodes) != 5 || fast.Of(p).At(1, 1) != 9*12 {
		t.Errorf("got %d nodes, want two variables, two sums and their product", len(p.Nodes))
	}
}

func TestOpset6BroadcastsAlongAnAxis(t *testing.T) {
	file := assembleAt(6, "input x 1,2,1; floats W 1,2,2 1; floats b 2 10,100; e Mul x W broadcast=1; s Mul e b broadcast=1 axis=1; "+
		"floats V 1,4 1,0,0,1; floats o 1 0; y Gemm s V o transB=1 broadcast=1")
	if got := fast.Of(mustRead(t, file).Lower()).At(2, 3); got != 320 {
		t.Errorf("got %v, want 2·10 + 3·100", got)
	}
}

// withFunctions adds functions of one input, a, and one output, b, each of one node or more.
func withFunctions(file []byte, bodies map[string][]message) []byte {
	m := message(file)
	for name, nodes := range bodies {
		f := message{}.text(functionName, name).text(functionDomain, "my").text(functionInput, "a").text(functionOutput, "b")
		for _, n := range nodes {
			f = f.nested(functionNode, n)
		}
		m = m.nested(modelFunction, f)
	}
	return m
}

func TestAFunctionTakesItsCallsAttributes(t *testing.T) {
	slope := message{}.text(attributeName, "alpha").text(attributeReference, "slope")
	body := assembleNode("b", "LeakyRelu", []string{"a"}).nested(nodeAttribute, slope)
	file := withFunctions(assemble(summed+"h my:bend z slope=0.5; y my:bend h"), map[string][]message{"bend": {body}})
	if got, want := fast.Of(mustRead(t, file).Lower()).At(-1, -1), -float64(float32(0.01)); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFunctionsAreHeldToTheLimits(t *testing.T) {
	call := func(output, name, input string) message { return assembleNode(output, "my:"+name, []string{input}) }
	file := assemble(summed + "y my:f0 z")
	requireRefusal(t, "deeper than the limit", withFunctions(file, map[string][]message{"f0": {call("b", "f0", "a")}}), settings())

	doubling := map[string][]message{"f40": {assembleNode("b", "Relu", []string{"a"})}}
	for k := range 40 {
		next := fmt.Sprint("f", k+1)
		doubling[fmt.Sprint("f", k)] = []message{call("h", next, "a"), call("b", next, "h")}
	}
	requireRefusal(t, "limit of 100000 nodes", withFunctions(file, doubling), settings())
}

func TestGeneralModelsAreRefusedFromTheirShapes(t *testing.T) {
	s := settings()
	s.Admit = func(float64, float64) error { t.Error("a model past the limits was about to be built"); return nil }
	const tall = "input x 1,2; floats W 2,900 1; h MatMul x W; t Transpose h; "
	requireRefusal(t, "weights, more than the limit", assemble(tall+"p Mul h t; q Mul p p; y ReduceMax q"), s)
	requireRefusal(t, "elements in all", assemble(tall+"ints s 3 1000,1000,900; e Expand h s; y Slice e starts=0,0 ends=1,1"), s)
	requireRefusal(t, "elements in all", assemble(tall+"ints n 1 1e9; i ConstantOfShape n; y Gather h i"), s)
}

func TestMasksOfMinusInfinity(t *testing.T) {
	m := mustRead(t, assemble("input x 1,2; floats k 3 0,-Inf,0; floats v 3 1,10,0; ints i 3 0,0,1; g Gather x i axis=1; a Add g k; s Softmax a; y MatMul s v"))
	if got := fast.Of(m.Lower()).At(math.Log(3), 0); math.Abs(got-0.75) > 1e-15 {
		t.Errorf("got %v, want 3/4", got)
	}
}

func BenchmarkReadAMillionWeights(b *testing.B) {
	const layers = "input x 0,2; floats A 2,700 0.5; floats W 700,700 0.25; floats c 700 1; floats v 700,1 1; " +
		"z0 Gemm x A c; h0 %s; z1 Gemm h0 W c transB=1; h1 Tanh z1; z2 Gemm h1 W c transB=1; h2 Tanh z2; y MatMul h2 v"
	for name, first := range map[string]string{"plain": "Tanh z0", "batch norm": "BatchNormalization z0 c c c c", "general": "LayerNormalization z0 c c"} {
		file := assemble(fmt.Sprintf(layers, first))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustRead(b, file).Lower()
			}
		})
	}
}
