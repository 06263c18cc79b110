package onnx

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"approx/eval/bound"
	"approx/eval/fast"

	"github.com/google/go-cmp/cmp"
)

// Each model is a function of two variables, and its value at (2, 3) is worked out by hand.
var readings = map[string]struct {
	model string
	want  float64
}{
	"Gemm":                   {"input x 0,2; floats W 2,1 10,1; floats b 1 5; y Gemm x W b alpha=2.0 beta=-0.5", 2*23 - 2.5},
	"Gemm of columns":        {"input x 0,2; floats W 1,2 10,1; c Transpose x; y Gemm c W transA=1 transB=1", 23},
	"weights on the left":    {"input x 2; floats W 2,2 1,2,3,4; floats v 2 1,100; h MatMul W x; y MatMul v h", 8 + 1800},
	"a fixed batch":          {"input x 5,2; floats W 2 10,1; y MatMul x W", 23},
	"two inputs":             {"input a 0,1; input b 0,1; floats W 2,1 10,1; c Concat b a axis=-1; y MatMul c W", 32},
	"two inputs of one axis": {"input a 4; input b 4; y Sub a b", -1},
	"weights as inputs":      {"input x 1,2; input W 2; floats W 2 10,1; y MatMul x W", 23},
	"an input twice":         {"input x 1,2; floats W 4 1,10,100,1000; c Concat x x axis=1; y MatMul c W", 3232},
	"a constant feature":     {"input x 1,2; floats k 1,1 7; floats W 3 1,10,100; c Concat x k axis=1; y MatMul c W", 732},
	"constant minus units":   {"input x 1,2; floats k 2 10,20; floats W 2 1,100; d Sub k x; y MatMul d W", 1708},
	"scaled inputs":          {"input x 1,2; floats k 2 4,8; floats W 2 1,1; d Div x k; n Neg d; y MatMul n W", -0.875},
	"a slice backwards":      {"input x 3,2; ints s 1 -1; ints e 1 -1e18; ints a 1 1; floats W 2 10,1; r Slice x s e a s; y MatMul r W", 32},
	"an old slice":           {"input x 1,2; y Slice x starts=0,1 ends=1,9", 3},
	"Gather from the end":    {"input x 0,2; ints i - -2; y Gather x i axis=1", 2},
	"Reshape with 0 and -1":  {"input x 4,2; ints s 3 0,-1,1; ints a 1 1; r Reshape x s; y ReduceSum r a", 5},
	"an outer sum":           {"input x 2; u Unsqueeze x axes=1; s Sub u x; f Flatten s axis=0; floats W 4 1,10,100,1000; y MatMul f W", 90},
	"a constant scale":       {"input x 1,2; floats k - 0; e Exp k; floats W 2 1,1; w Add W e; y MatMul x w", 10},
	"a cast that rounds":     {"input x 1,2; floats W 2 0.1,0; w Cast W to=1; y MatMul x w", 2 * float64(float32(0.1))},
	"a cast like float32":    {"input x 1,2; floats W 2 0.1,0; f Cast x to=1; r Relu f; w CastLike W r; y MatMul x w", 2 * float64(float32(0.1))},
	"whole division":         {"input x 1,2; ints a 2 7,0; ints b - 2; r Relu a; q Div r b; w Cast q to=11; y MatMul x w", 6},
	"a guard at a small beta": {"input x 1,2; floats W 2 20000,0; floats b - 0.001; floats t - 20; z MatMul x W; " +
		"m Mul z b; s Softplus m; d Div s b; g Greater m t; y Where g z d", 40000},
	"a far centre":         {"input x 1,2; floats k - 1e17; floats W 2 1,0; a Add x k; b Sub a k; y MatMul b W", 2},
	"a strict step":        {"input x 1,2; floats W 2 3,-2; floats o - 0; z MatMul x W; g Greater z o; y Cast g to=11", 0},
	"a step":               {"input x 1,2; floats W 2 3,-2; floats o - 0; z MatMul x W; g GreaterOrEqual z o; y Cast g to=11", 1},
	"a choice of integers": {"input x 1,2; floats t - 2.5; ints a - 4; ints b - 7; floats W 2 1,10; g Less x t; i Where g a b; f Cast i to=11; y MatMul f W", 74},
	"a constant":           {"input x 1,2; y Constant value_float=1.5", 1.5},
}

func TestOperators(t *testing.T) {
	for name, c := range readings {
		n, err := ReadModel(t.Context(), assemble(c.model), settings())
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, _ := bound.Of(n.Lower()).Enclose(2, 3); got.Lo > c.want || got.Hi < c.want || got.Hi-got.Lo > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

const summed = "input x 0,2; floats W 2,1 1; z MatMul x W; "

// refusals pairs a pattern of the message with a model of two variables.
var refusals = [][2]string{
	{"uses TopK and LSTM, which", summed + "c LSTM z; y TopK c"},
	{`Relu .* attribute "alpha"`, summed + "y Relu z alpha=0.5"},
	{"Dropout .* training mode", summed + "floats r - 0.5; ints on - 1; y Dropout z r on"},
	{"BatchNormalization .* training mode", summed + "floats k 1 1; y BatchNormalization z k k k k training_mode=1"},
	{"Gather .* cannot depend on the input", summed + "y Gather W z"},
	{"Cast .* how a runtime rounds", summed + "floats k - 2; r Sqrt k; s Mul r r; i Cast s to=7; f Cast i to=11; y Mul z f"},
	{"Sub .* out of the range", summed + "ints k - 1e17; d Sub k k; f Cast d to=11; y Mul z f"},
	{"Add .* works on int64", summed + "floats o - 0; g Less z o; i Cast g to=7; s Add i i; y Cast s to=11"},
	{"Where .* out of the range", summed + "floats o - 0; ints k - 4294967297; g Less z o; w Where g k k; i Cast w to=6; y Cast i to=11"},
	{"ReduceProd .* out of the range", summed + "ints k 2 65536,65536; i Cast k to=6; p ReduceProd i; f Cast p to=11; y Mul z f"},
	{"Celu .* alpha", summed + "y Celu z alpha=0.0"},
	{"BatchNormalization .* whole number", summed + "ints i 1 3; floats k 1 2; y BatchNormalization z i k k k"},
	{"IsNaN", summed + "l Log z; n IsNaN l; y Cast n to=11"},
	{"NaN or infinite", "input x 2; floats k - 0; p MatMul x x; y Div p k"},
	{"points of the batch", "input x 2,2; floats W 2 1; floats b 2 1,2; z MatMul x W; y Add z b"},
	{"points of the batch", "input x 2,2; m ReduceMean x axes=0; y Sub x m"},
	{`uses mine\.Relu`, summed + "y mine:Relu z"},
	{`uses \\x1b`, summed + "y \x1b[2J z"},
	{"Cast .* int64", summed + "y Cast z to=7"},
	{"Cast .* out of the range of int32", summed + "ints k - 4294967297; i Cast k to=6; f Cast i to=11; y Mul z f"},
	{"Div .* out of the range", summed + "ints k - 1; ints o - 0; i Div k o; f Cast i to=11; y Mul z f"},
	{"Squeeze .* is empty", summed + "ints a 0 -; y Squeeze z a"},
	{"Cast .* float16", summed + "y Cast z to=10"},
	{"takes 3 numbers .* 2 variables", "input x 0,3; y Relu x"},
	{`shapes \[1 2\] and \[3 1\] do not fit`, "input x 0,2; floats W 3,1 1; y MatMul x W"},
	{"NaN or infinite", summed + "floats k - NaN; y Add z k"},
	{"NaN or infinite", summed + "floats k - 0; y Div z k"},
	{"index lies outside", "input x 0,2; ints i - 2; y Gather x i axis=1"},
	{"no axis 2", "input x 0,2; y Concat x x axis=2"},
	{"is empty", "input x 0,2; y Slice x starts=1 ends=1 axes=1"},
	{"damaged: .* reads \"y\"", summed + "y Add z y"},
	{"damaged: two tensors", summed + "z Relu z; y Relu z"},
	{"damaged: nothing computes", summed + "h Relu z"},
	{"damaged: .* number of inputs", summed + "y Add z"},
	{"damaged: .* does not hold the 2 numbers", "input x 0,2; floats W 2,1 1,2,3; y MatMul x W"},
	{"points of the batch", "input x 2,2; floats W 2,2 1; y MatMul W x"},
	{"points of the batch", "input x 2,2; floats W 2 1; t Transpose x; y MatMul t W"},
	{"points of the batch", "input x 2,2; floats W 2 1; z MatMul x W; u Unsqueeze z axes=1; s Add z u; y MatMul s W"},
	{"points of the batch", "input x 2,2; ints a 1 0; y ReduceSum x a"},
	{"own folder", "input x 0,2; external W 2 location=../w.data; y MatMul x W"},
	{"own folder", "input x 0,2; external W 2 location=/w.data; y MatMul x W"},
	{"own folder", `input x 0,2; external W 2 location=sub\w.data; y MatMul x W`},
	{"own folder", "input x 0,2; external W 2 location=; y MatMul x W"},
	{`"w.data", which is missing`, "input x 0,2; external W 2 location=w.data; y MatMul x W"},
	{"cut short", "input x 0,2; external W 2 location=values.json offset=1000000; y MatMul x W"},
	{"damaged", "input x 0,2; external W 2 location=values.json length=8; y MatMul x W"},
	{"damaged", "input x 0,2; external W 2 location=values.json offset=-8; y MatMul x W"},
	{"limit of 16 MB", "input x 0,2; external W 2 location=values.json offset=20000000; y MatMul x W"},
}

func requireRefusal(t *testing.T, pattern string, file []byte, s Settings) {
	t.Helper()
	if _, err := ReadModel(t.Context(), file, s); err == nil || !regexp.MustCompile(pattern).MatchString(err.Error()) {
		t.Errorf("got %v, want an error with %q", err, pattern)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		requireRefusal(t, c[0], assemble(c[1]), settings())
	}
}

func TestOtherFiles(t *testing.T) {
	output := message{}.nested(graphOutput, message{}.text(infoName, "y"))
	for pattern, file := range map[string]string{
		"empty":            "",
		"torch.save":       "PK\x03\x04 and so on",
		"git lfs pull":     "version https://git-lfs.github.com/spec/v1\n",
		"not an ONNX":      "target: x\n",
		"opset 5":          string(modelOf(output, 5)),
		"damaged or cut":   string(bytes.ReplaceAll(fixture(t, "named-script-17-float64.onnx"), []byte("\n"), []byte("\r\n"))),
		"sparse initializ": string(modelOf(output.nested(graphSparseInitializer, nil), 17)),
	} {
		requireRefusal(t, pattern, []byte(file), settings())
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	file := fixture(t, "skips-script-11-float32.onnx")
	for size := range file {
		requireRefusal(t, "cut short|empty", file[:size], settings())
	}
}

// chain returns a model in which count nodes follow h0, each made by a format from its number and the one before.
func chain(start, format string, count int, end string) []byte {
	var text strings.Builder
	for k := 1; k <= count; k++ {
		fmt.Fprintf(&text, format+"; ", k, k-1)
	}
	return assemble(start + "; " + text.String() + fmt.Sprintf(end, count))
}

func TestLimitsAreRefusedCheaply(t *testing.T) {
	const wide = "input x 0,2; floats A 2,300 1; floats W 300,300 1; floats v 300 1; h0 MatMul x A"
	s := settings()
	s.Weights, s.Bytes = 5e7, 256<<20
	s.ReadBeside = func(string, int64) ([]byte, error) { return nil, errors.New("the data were read") }
	for _, c := range []struct {
		pattern string
		file    []byte
	}{
		{"weights, more than the limit of 5", chain(wide, "h%d MatMul h%d W", 600, "y MatMul h%d v")},
		{"weights, more than the limit of 5", chain("input x 2; h0 Identity x", "h%d Concat h%[2]d h%[2]d axis=0", 26, "y ReduceSum h%d axes=0")},
		{"weights, more than the limit of 5", assemble("input x 0,2; external A 2,2e7 location=a; external v 2e7 location=a; h MatMul x A; y MatMul h v")},
		{"limit on weights", chain("input x 2; h0 Identity x", "h%d Concat h%[2]d h%[2]d axis=0", 80, "y ReduceSum h%d axes=0")},
		{"limit of 100000 nodes", chain(wide, "h%d Relu h%d", mostParts, "y MatMul h%d v")},
		{"limit of 2000000 names", modelOf(message{}.nested(graphNode, bytes.Repeat(message{}.text(nodeAttribute, ""), 1e6)), 17)},
		{"limit of 2000000 names", modelOf(message{}.nested(graphNode, bytes.Repeat(message{}.text(nodeInput, ""), 3e6)), 17)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		requireRefusal(t, c.pattern, c.file, s)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 200<<20 {
			t.Errorf("refusing with %q allocated %d MB", c.pattern, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestAResidualStreamGrowsWithItsBlocks(t *testing.T) {
	const blocks = 200
	file := chain("input x 2; floats W 2,2 0.001; h0 Identity x", "a%[1]d MatMul h%[2]d W; r%[1]d Relu a%[1]d; h%[1]d Add h%[2]d r%[1]d", blocks, "y ReduceSum h%d axes=0")
	n, err := Read(t.Context(), file, settings())
	if err != nil {
		t.Fatal(err)
	}
	// Each block multiplies the sum of the two entries by 1.002.
	if got, want := fast.Of(n.Lower()).At(2, 3), 5*math.Pow(1.002, blocks); math.Abs(got-want) > 1e-12 || *n.Size().Parameters > 8*blocks {
		t.Errorf("got %v from %d parameters, want %v from at most 8 a block", got, *n.Size().Parameters, want)
	}
}

func TestExternalData(t *testing.T) {
	file := assemble("input x 0,2; external W 2,1 location=./b offset=8 length=16; external k 1 location=a; external l 1 location=b; " +
		"z Gemm x W k; y Add z l")
	if got := DataFiles(file); !cmp.Equal(got, []string{"a", "b"}) {
		t.Errorf("the data files are %q", got)
	}
	contents := map[string][]float64{"a": {1000}, "b": {100, 10, 1}}
	s := settings()
	s.ReadBeside = func(name string, _ int64) ([]byte, error) {
		values := contents[name]
		if delete(contents, name); values == nil { // each is read once
			return nil, fs.ErrNotExist
		}
		return binary.Append(nil, binary.LittleEndian, values)
	}
	if n, err := Read(t.Context(), file, s); err != nil || fast.Of(n.Lower()).At(2, 3) != 1123 {
		t.Errorf("want a network with the value 1123: %v", err)
	}
	contents, s.Bytes = map[string][]float64{"a": {1000}, "b": {100, 10, 1}}, int64(len(file))+31
	requireRefusal(t, "data files are larger", file, s)
}

func TestReadingStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, assemble(summed+"y Relu z"), settings()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
