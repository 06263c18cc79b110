package onnx

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"approx/eval/bound"
)

func FuzzRead(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.onnx")
	for _, file := range files {
		f.Add(fixture(f, filepath.Base(file)))
	}
	for _, c := range readings {
		f.Add(assemble(c.model))
	}
	for _, c := range refusals {
		f.Add(assemble(c[1]))
	}
	f.Fuzz(checkReading)
}

// FuzzGraph makes up well-formed files, which reach further than damaged ones. Each five bytes are a node.
func FuzzGraph(f *testing.F) {
	f.Add([]byte("\x01\x00\x00\x03\x06\x00\x0a\x00\x00\x00\x00\x01\x00\x04\x00\x00"))
	operators := strings.Fields("Gemm MatMul ReduceSum Add Sub Mul Div Neg Concat Gather Relu Slice Transpose Reshape Flatten Squeeze Unsqueeze Shape Cast CastLike Exp")
	attributes := strings.Fields("axis=0 axis=1 axis=-1 axes=0 axes=1 axes=-1,0 transA=1 transB=1 alpha=2.0 keepdims=0 perm=0,2,1 to=7 to=1 start=1 allowzero=1")
	f.Fuzz(func(t *testing.T, choices []byte) {
		if len(choices) == 0 || len(choices) > 100 {
			return
		}
		text := "input x " + []string{"0,2", "2,2", "2", "3,1,2"}[choices[0]%4] + "; floats A 2,2 1,2,3,4; floats v 2 5,6; floats k - 2; floats c 2,1 7; " +
			"floats none 0,2 1; ints o 1 0; ints i 1 1; ints m 1 -1; ints s 2 -1,1; ints z 2 0,0; ints big 1 9e18"
		names := strings.Fields("big z s m i o none c k v A x")
		for rest := choices[1:]; len(rest) >= 5; rest = rest[5:] {
			name := "n" + string(rune('a'+len(names)-12))
			text += "; " + name + " " + operators[int(rest[0])%len(operators)] + " " + attributes[int(rest[4])%len(attributes)]
			for k := range 1 + int(rest[0])/len(operators)%5 {
				text += " " + names[len(names)-1-int(rest[1+k%3]>>(k/3*4))%len(names)]
			}
			names = append(names, name)
		}
		checkReading(t, assemble(text+"; f Flatten "+names[len(names)-1]+"; y ReduceSum f axes=1"))
	})
}

// checkReading requires a message that is safe to print, or a network within the limit that can be written and read again.
func checkReading(t *testing.T, file []byte) {
	s := settings()
	s.Weights = 1e4
	n, err := Read(t.Context(), file, s)
	if err != nil {
		if strings.ContainsFunc(err.Error(), func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	if !n.Finite() || *n.Size().Parameters > 2*s.Weights {
		t.Fatalf("a network of %d parameters and %d outputs was accepted", *n.Size().Parameters, n.Width(n.Depth()))
	}
	for l := 1; l <= n.Depth(); l++ {
		if strings.Contains(n.Activation(l).Name, "?") { // a guarded softplus is written as a formula, which is not read
			return
		}
	}
	written, err := WriteNetwork(n, []string{"a", "b"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Weights = 1e8
	again, err := Read(t.Context(), written, s)
	if err != nil {
		t.Fatal(err)
	}
	first, _ := bound.Of(n.Lower()).Enclose(0.3, -0.7)
	second, _ := bound.Of(again.Lower()).Enclose(0.3, -0.7)
	if first.Lo > second.Hi || second.Lo > first.Hi {
		t.Fatalf("the value %v became %v", first, second)
	}
}
