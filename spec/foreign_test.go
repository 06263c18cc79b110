package spec

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhatPythonPrintsDrawsItsAdviceOnce(t *testing.T) {
	for _, printed := range []string{
		"np.float64(2.0)",
		"[np.float64(2.0), np.float32(-1e-05)]",
		"[[np.int64(2)], [np.int64(3)]]",
		"np.float64(2.0)*i + tensor(0.5)",
		`["np.float64(2.0)", "np.float64(3.0)"]`,
		"array([1., 2.])",
		"np.array([[1, 2]])",
		"array([[ 1. , -2. ],\n       [ 3.5,  4. ]], dtype=float32)",
		"[array([1., 2.]), array([3., 4.])]",
		"Array([1., 2.], dtype=float32)",
		"tensor(2.)",
		"tensor(-2., grad_fn=<SumBackward0>)",
		"tensor([[1., 2.],\n        [3., 4.]], device='cuda:0')",
		"Parameter containing:\ntensor([[1., 2.],\n        [3., 4.]], requires_grad=True)",
		"<tf.Tensor: shape=(2, 1), dtype=float32, numpy=\narray([[1.],\n       [2.]], dtype=float32)>",
		"[1. 2. 3.]",
		"[ 1 -2  3]",
		"[[ 1.0e-03 -2.0e+00]\n [ 3.0e+00  4.0e+00]]",
		"[[1.]\n [2.]]",
		"[0.1 0.2 ... 0.8\n 0.9]",
		"\n[[1. 2.]\n [3. 4.]]",
		"!!python/object/apply:numpy._core.multiarray._reconstruct\n        args:\n        - !!python/name:numpy.ndarray ''\n        - !!python/tuple\n          - 0\n        - !!binary |\n          Yg==",
		"!!python/object/apply:numpy.core.multiarray.scalar\n      - !!python/object/apply:numpy.dtype\n        args: [f8]\n      - !!binary |\n        AAAAAAAAAEA=",
	} {
		text := fmt.Sprintf("target: x\ndomain: [0, 1]\narchitecture:\n  kind: network\n  layers:\n    - weights: %[1]s\n      bias: %[1]s\n    - weights: %[1]s\nproblem: p\n", printed)
		s := parseOne(text)
		if len(s.Mistakes) != 1 || !strings.Contains(s.Mistakes[0].Message, ".tolist()") || s.Mistakes[0].Line > 7 || s.Problem == nil {
			t.Errorf("%q: got %v", printed, s.Mistakes)
		}
	}
}

func TestPythonInsideBraces(t *testing.T) {
	for _, printed := range []string{"[[1. 2.]\n [3. 4.]]", "array([[1., 2.],\n       [3., 4.]])", "[np.float64(1.0)]"} {
		s := parseOne(completed(fmt.Sprintf("architecture: {kind: network, layers: [{weights: %[1]s, bias: %[1]s}]}", printed)))
		if len(s.Mistakes) != 1 || !strings.Contains(s.Mistakes[0].Message, ".tolist()") || s.Mistakes[0].Column < 50 {
			t.Errorf("%q: got %v", printed, s.Mistakes)
		}
	}
}

func TestTextMayQuotePython(t *testing.T) {
	for _, title := range []string{"array([1]) and more", `"tensor([1., 2.])"`, "weights from np.array([1])", "|\n  array([1., 2.])\n  [1 2]"} {
		if s := parseOne(completed("title: " + title + "\n# array([1.])")); len(s.Mistakes) > 0 {
			t.Errorf("%q: %v", title, s.Mistakes)
		}
	}
}

func TestEscapesOfJSON(t *testing.T) {
	s := parseOne("{\n\t" + `"title":"\ud835\uDC65 \\/ \"\u00e9\"","target":"1\/x","domain":[1,2],"architecture":"relu-hat"}`)
	if len(s.Mistakes) > 0 || s.Title != `𝑥 \/ "é"` || s.Target.Text != "1/x" {
		t.Errorf("got the title %q, the target %v and %v", s.Title, s.Target, s.Mistakes)
	}
	s = parseOne(`{"target":"1\/x","domain":[1,2],"architecture":"relu-hat","epsilom":1}`)
	if len(s.Mistakes) != 1 || s.Mistakes[0].Column != 60 {
		t.Errorf("got %v", s.Mistakes)
	}
}

func TestDirectivesBetweenDocuments(t *testing.T) {
	one := completed("title: t")
	for _, between := range []string{"%YAML 1.2\n---\n", "...\n%YAML 1.1\n---\n", "...\n# next\n%YAML 1.2\n%TAG ! tag:example.com,2000:\n---\n"} {
		specs := Parse("a.yaml", []byte("%YAML 1.2\n---\n"+one+between+one), testKinds())
		if len(specs) != 2 || len(specs[0].Mistakes)+len(specs[1].Mistakes) > 0 {
			t.Errorf("%q: got %d specs, the first with %v", between, len(specs), specs[0].Mistakes)
		}
	}
}
