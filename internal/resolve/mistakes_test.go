package resolve

import (
	"slices"
	"strings"
	"testing"

	"approx/internal/limits"
	"approx/spec"
)

var mistakes = []struct {
	text string
	line int
	want string
}{
	{"domain: [1, 0]", 1, "as in [0, 1]"},
	{"domain: [1, 1]", 1, "single point"},
	{"domain: [0, .inf]", 1, "finite"},
	{"domain: [0, .nan]", 1, "finite"},
	{"domain: [0, 0,5]", 1, "two ends"},
	{"domain: (0, 1)", 1, "square brackets"},
	{"domain: [0, 1)", 1, "square brackets"},
	{"domain: [0, 2pi]", 1, "2*pi"},
	{"domain: [-1e308, 1e308]", 1, "too wide"},
	{"domain: {e: [0, 1]}", 1, "reserved"},
	{"domain: {x: 1}", 1, "square brackets"},
	{"dim: 65", 1, "64"},
	{"dim: 0", 1, "at least 1"},
	{"domain: {x: [0, 1]}\ndim: 2", 2, "dim only repeats"},
	{"target: x1\ndim: 2", 1, "x[1]"},
	{"target: x[3]\ndim: 2", 1, "from 1 to 2"},
	{"target: x + y", 1, "the variable is x"},
	{"epsilon: -1", 1, "negative"},
	{"epsilon: 1%", 1, "1/100"},
	{"epsilon: 0,01", 1, "0.01"},
	{"sweep: {epsilon: [1, -1]}", 1, "(where epsilon = -1)"},
	{"lipschitz: -1", 1, "negative"},
	{"params: {pi: 3}", 1, "reserved as a constant"},
	{"params: {sin: 3}", 1, "reserved as a function"},
	{"params: {nodes: 3}\narchitecture: {kind: hat, cells: nodes}", 1, "reserved as a name in claims"},
	{"params: {x: 3}", 1, "is a variable"},
	{"params: {a-b: 3}", 1, "a name is a letter"},
	{"params: {a: b, b: 1}\ntarget: a*x", 1, "not defined before it"},
	{"params: {a: a + 1}", 1, "not defined before it"},
	{"params: {a: 1/0, b: a}\ntarget: b\nexpect: error < b", 1, "division by 0"},
	{"params: {a: 2*x}", 1, "only numbers and params"},
	{"params:\n  W:\n    - [1, 2]\n    - [3]", 4, "row 2 has 1 number"},
	{"params: {W: [[1], 2]}", 1, "want a row"},
	{"sweep: {n: 1..1e9}", 1, "limit of 10000"},
	{"sweep: {n: 1..101, m: 1..100}", 1, "10100 cases"},
	{"sweep: {n: 5..1}\ntarget: n", 1, "no values"},
	{"sweep: {n: 1...5}", 1, "two dots"},
	{"sweep: {n: 1..2.5}", 1, "whole number"},
	{"sweep: {n: [1], m: 1..n}", 1, "which is swept"},
	{"sweep: {n: [4, 8}\ntarget: n*x\nexpect: nodes == n", 1, "close it with ]"},
	{"sweep: {epslon: [0.1, 0.01]}", 1, "did you mean epsilon"},
	{"sweep: {n: 1-10}", 1, "such as 1..10"},
	{"sweep: {n: 1 to 10}", 1, "such as 1..10"},
	{"sweep: {epsilon: [1], Epsilon: [2]}", 1, "repeated"},
	{"sweep: {cells: [4, 8]}", 1, "write cells: cells among the options of hat"},
	{"params: {cells: 4}", 1, "write cells: cells"},
	{"sweep: {seed: 1..3}", 1, "inside check"},
	{"sweep: {norm: [sup, L1]}", 1, "cannot vary norm"},
	{"domain: [0..1]", 1, "a comma between"},
	{"domain: {min: 0, max: 1}", 1, "domain: [0, 1]"},
	{"expect:\n  -error < 1e-9", 2, "write - error < 1e-9"},
	{"expect: error and nodes < 30", 1, "compar"},
	{"expect: neurons < 30", 1, "did you mean nodes?"},
	{"measure:\n  kind: normal\n  sd: 0", 3, "positive"},
	{"check: {grid: 1e11}", 1, "limit of 1e+10"},
	{"check: {samples: -1}", 1, "at least 0"},
	{"check: {precision: 6}", 1, "1e-6"},
	{"check: {effort: 0}", 1, "positive"},
	{"check: {prove: no, grid: 0, samples: 0}", 1, "nothing would be checked"},
	{"expect: eror < 1", 1, "did you mean error?"},
	{"expect: error < epsilon", 1, "key epsilon"},
	{"architecture: {kind: hat, cells: 2.9}", 1, "whole number"},
	{"architecture: {kind: hat, cells: smalest}", 1, "did you mean smallest?"},
	{"architecture: {kind: hat, knots: adaptve}", 1, "did you mean adaptive?"},
	{"architecture: {kind: hat, knots: [0, 2x]}", 1, "2*x"},
	{"measure: {kind: normal, sd: [1, 2]}", 1, "one for each"},
	{"measure: {kind: mixture, parts: [lebesgue, normal]}\ndomain: [0, 2]", 1, "write uniform"},
	{"measure: gaussian", 1, "normal"},
	{"measure: {kind: points, at: [[0, 1]]}", 1, "1 coordinate"},
	{"measure: {kind: density, formula: x - 0.25}", 1, "negative"},
	{"loss: {label: 1}", 1, "either a kind"},
	{"loss: {formula: x^2, label: 1}", 1, "the variable is z"},
	{"data: [1, 2]", 1, "list of rows"},
	{"data: [[1, 2, 3]]\ndomain: [0, 1]", 1, "needs 2"},
	{"data: {points: 3}", 1, "need a target"},
	{"data: {points: 1e9}\ntarget: x\ndomain: [0, 1]", 1, "limit"},
	{"data: gone.csv", 1, "no such file"},
	{"data: bad.csv", 1, "bad.csv: row 2, column 2"},
}

func TestMistakes(t *testing.T) {
	for _, test := range mistakes {
		_, err := Cases(t.Context(), parse(test.text), withFiles(map[string]string{"bad.csv": "0,2\n1,?"}))
		t.Log(err)
		if got := spec.AsDiagnostics(err); len(got) != 1 || got[0].Line != test.line || !strings.Contains(got[0].Message, test.want) {
			t.Errorf("%q: got %v\nwant one mistake, with %q on line %d", test.text, err, test.want, test.line)
		}
	}
}

func TestAllMistakesAtOnce(t *testing.T) {
	const text = "taget: sqr(x)\ndomain: [1, 0]\nepsilon: -1\nexpect: nods < 1\narchitecture:\n  kind: hat\n  cells: 2.5\n  layers:\n  - bias: i\n  - bias: k"
	_, err := Cases(t.Context(), spec.Parse("a.yaml", []byte(text), testKinds())[0], Settings{})
	var lines []int
	for _, d := range spec.AsDiagnostics(err) {
		lines = append(lines, d.Line)
	}
	equal(t, lines, []int{1, 1, 2, 3, 4, 7, 10})
}

func TestOptionsAreCheckedWithoutADomain(t *testing.T) {
	_, err := Cases(t.Context(), parse("domain: (0, 1)\narchitecture: {kind: hat, cells: 2.5, formula: y}"), Settings{})
	if got := spec.AsDiagnostics(err); len(got) != 2 || !strings.Contains(got[1].Message, "whole number") {
		t.Errorf("got %v", err)
	}
}

func TestWorkIsLimited(t *testing.T) {
	small := limits.ForAnswer()
	small.Work = 1e5
	_, err := Cases(t.Context(), parse(`params: {a: "sum(k, 1, 1000, n)"}`+"\nsweep: {n: 1..1000}"), Settings{Limits: small})
	if err == nil || !strings.Contains(err.Error(), "limit of 1e+05 operations") {
		t.Errorf("got %v", err)
	}
}

func TestAnAnswerNeedNotUseTheProblemsNames(t *testing.T) {
	problem := spec.Documents("problem.yaml", []byte("target: x\ndomain: [0, 1]\nsweep: {cells: [4, 8]}"))[0].Root
	answer := spec.Documents("answer.yaml", []byte("architecture: {kind: hat, cells: 3}"))[0].Root
	s := spec.FromValue(problem.WithFields(slices.Concat(problem.Fields, answer.Fields)), testKinds())
	if cases, err := Cases(t.Context(), s, Settings{}); len(cases) != 2 {
		t.Errorf("got %d cases and %v", len(cases), err)
	}
}

func FuzzCases(f *testing.F) {
	for _, test := range mistakes {
		f.Add(test.text)
	}
	f.Add("params: {a: [1, 2]}\nsweep: {n: a}\nmeasure: {kind: mixture, parts: [normal, {kind: points, at: a}]}\nloss: {kind: hinge, label: n}")
	f.Fuzz(func(t *testing.T, text string) {
		settings := withFiles(nil)
		settings.Limits = limits.Limits{DataBytes: 1e4, Weights: 1e4, Variables: 3, Cases: 10, Points: 1e10, Work: 1e5}
		cases, err := Cases(t.Context(), parse(text), settings)
		if (err == nil) == (len(cases) == 0) {
			t.Fatalf("got %d cases and the error %v", len(cases), err)
		}
		for _, c := range cases {
			if c.Dim() == 0 || c.Dim() != len(c.Variables) || c.Measure == nil || c.Target == nil && c.Data == nil {
				t.Fatalf("incomplete: %+v", c)
			}
		}
	})
}
