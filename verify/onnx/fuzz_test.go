package onnx

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"approx/eval"
	"approx/eval/bound"
	"approx/internal/model"
)

func FuzzRead(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.onnx")
	more, _ := filepath.Glob("testdata/*/*.onnx")
	for _, file := range append(files, more...) {
		f.Add(fixture(f, strings.TrimPrefix(filepath.ToSlash(file), "testdata/")))
	}
	for _, c := range readings {
		f.Add(assemble(c.model))
	}
	for _, c := range refusals {
		f.Add(assemble(c[1]))
	}
	f.Fuzz(checkReading)
}

// FuzzGraph makes up well-formed files, which reach further than damaged ones. Each six bytes are a node.
func FuzzGraph(f *testing.F) {
	f.Add([]byte("\x01\x00\x00\x03\x06\x00\x0a\x00\x00\x00\x00\x01\x00\x04\x00\x00"))
	f.Fuzz(func(t *testing.T, choices []byte) {
		if len(choices) > 0 && len(choices) <= 120 {
			checkReading(t, madeUpModel(choices))
		}
	})
}

func madeUpModel(choices []byte) []byte {
	names := slices.Sorted(maps.Keys(operators))
	values := strings.Fields("0 1 -1 2 7 9 11 0.5 -1,0 1,1 2,2 0,2,1 1,0,0,1 9e18 - ij,jk->ik ...i,i ii reflect SAME_UPPER")
	text := "input x " + []string{"0,2", "2,2", "2", "3,1,2", "1,1,2,1", "2,2,1,1"}[choices[0]%6] + "; floats A 2,2 1,2,3,4; floats v 2 5,6; floats k - 2; " +
		"floats c 1,1,2 7; floats none 0,2 1; ints o 1 0; ints i 1 1; ints m 1 -1; ints s 2 -1,1; ints z 2 0,0; ints p 4 0,1,0,2; ints big 1 9e18"
	tensors := strings.Fields("big p z s m i o none c k v A x")
	for rest := choices[1:]; len(rest) >= 6; rest = rest[6:] {
		name := names[int(rest[0])%len(names)]
		op := operators[name]
		result := "n" + string(rune('a'+len(tensors)-13))
		text += "; " + result + " " + strings.Replace(name, "ml.", "ml:", 1)
		if allowed := strings.Fields(op.attributes); len(allowed) > 0 && rest[4] > 0 {
			text += " " + allowed[int(rest[4])%len(allowed)] + "=" + values[int(rest[5])%len(values)]
		}
		for k := range min(op.least+int(rest[3]>>6), op.most) {
			text += " " + tensors[len(tensors)-1-int(rest[1+k%3]>>(k/3*4))%len(tensors)]
		}
		tensors = append(tensors, result)
	}
	return assembleAt([]int{17, 6, 21}[choices[0]/6%3], text+"; y Identity "+tensors[len(tensors)-1])
}

// checkReading requires a message that is safe to print, or a model within the limit that can be written and read again.
func checkReading(t *testing.T, file []byte) {
	s := settings()
	s.Weights = 1e4
	s.Variables = 0
	m, err := ReadModel(t.Context(), file, s)
	if err != nil {
		if strings.ContainsFunc(err.Error(), func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	p := m.Lower()
	if p.Len() > 100*s.Weights {
		t.Fatalf("a program of length %d was accepted", p.Len())
	}
	variables := make([]string, p.Dim())
	written, err := WriteProgram(p, variables)
	if n, ok := m.(*model.Network); ok {
		written, err = WriteNetwork(n, variables, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.Weights = 1e7
	again, err := ReadModel(t.Context(), written, s)
	x := slices.Repeat([]float64{0.3, -0.7}, p.Dim())[:p.Dim()]
	first, defined := bound.Of(p.Output(0)).Enclose(x...)
	if defined != eval.Defined || first.Mag() > 1e6 || p.MayJump() {
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	// What is written is the same to within rounding.
	second, defined := bound.Of(again.Lower().Output(0)).Enclose(x...)
	if defined == eval.Defined && (first.Lo > second.Hi+1e-3 || second.Lo > first.Hi+1e-3) {
		t.Fatalf("the value %v became %v", first, second)
	}
}
