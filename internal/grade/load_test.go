package grade

import (
	"testing"

	"approx/internal/grade/assignment"
	"approx/spec"
)

// FuzzReadAnswer checks that any file gives an answer or a mistake, and that
// forgiving slips never changes a file that has none.
func FuzzReadAnswer(f *testing.F) {
	const answer = "architecture:\n  kind: network\n  layers:\n    - {weights: [1, n], activation: relu}\n    - weights: a\n"
	for _, seed := range []string{answer, "problem: p\nparams: {n: 1, a: [1, 2]}\n" + answer, "```yaml\ntitle: a: b\n" + answer + "---\n- &a [1]\n- *a\n"} {
		f.Add([]byte(seed))
	}
	a, err := assignment.Parse(f.Context(), "hw.yaml", []byte("problems: [{id: p, params: {n: 2}, target: x, domain: [0, 1], rubric: [{claim: error == 0, points: 1}]}]"), nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		documents, plain := load("p.yaml", data), spec.Documents("p.yaml", data)
		if len(documents) == 0 {
			t.Fatal("there is no document")
		}
		if was := plain[0].Root.Get("architecture"); len(plain) == 1 && len(plain[0].Mistakes) == 0 && was != nil {
			if now := documents[0].Root.Get("architecture"); now == nil || !spec.Same(was, now) {
				t.Error("a sound architecture was changed")
			}
		}
		for _, d := range documents {
			got := readAnswer(a.Problems[0], []upload{{document: func() document { return d }, name: "p.yaml"}})
			if len(got.mistakes) == 0 && got.architecture == nil {
				t.Error("there is neither an architecture nor a mistake")
			}
		}
	})
}
