package onnx

import (
	"math"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/stable"
)

// evaluate works an expression out as ONNX defines its operators, with Go's math.
func evaluate(t *testing.T, s spelling, variables ...float64) float64 {
	truth := map[bool]float64{true: 1}
	values := make([]float64, len(s.steps))
	for k, step := range s.steps {
		var x [3]float64
		for i, arg := range step.args {
			x[i] = values[arg]
		}
		a, b := x[0], x[1]
		value, ok := map[string]float64{
			"": step.value, "Add": a + b, "Sub": a - b, "Mul": a * b, "Div": a / b, "Neg": -a, "Pow": math.Pow(a, b),
			"Max": max(a, b), "Min": min(a, b), "Abs": math.Abs(a), "Sign": truth[a > 0] - truth[a < 0],
			"Floor": math.Floor(a), "Ceil": math.Ceil(a), "Sqrt": math.Sqrt(a), "Relu": max(a, 0),
			"Exp": math.Exp(a), "Log": math.Log(a), "Sin": math.Sin(a), "Tanh": math.Tanh(a), "Sigmoid": (1 + math.Tanh(a/2)) / 2, // as in onnxruntime, small values lose their digits
			"GreaterOrEqual": truth[a >= b], "LessOrEqual": truth[a <= b], "Greater": truth[a > b], "Less": truth[a < b], "Equal": truth[a == b],
			"Cast": a, "Where": map[bool]float64{true: b, false: x[2]}[a != 0],
		}[step.operator]
		if !ok {
			t.Fatalf("onnxruntime is not known to have %s in float64", step.operator)
		}
		if values[k] = value; step.variable {
			values[k] = variables[step.axis]
		}
	}
	return values[s.root]
}

func TestEveryFunctionIsWrittenToWithinRounding(t *testing.T) {
	texts := []string{"z != b", "not (z > b)", "z > 0 and b <= z", "z < 0 or z == b", "z ? b : 2", "z % b", "-z", "sigmoid(z)*z", "z*sigmoid(b*z)"}
	for _, op := range eval.Functions() {
		if op == eval.Gamma || op == eval.LogGamma || op == eval.BesselJ {
			written := &expression{}
			written.Apply(op, []eval.Ref{written.Const(1), written.Var(0)}[2-op.Arity():]...)
			if written.err == nil {
				t.Errorf("%s is not refused", op.Name())
			}
			continue
		}
		arguments := []string{1: "(z)", 2: "(z, b)", 3: "(z, -1, b)"}[op.Arity()]
		texts = append(texts, op.Name()+[]string{arguments, "(6, z)", "(1, 2)"}[len(op.Wholes())])
	}
	for _, text := range texts {
		program, err := mustParse(text).Program(variables("z", "b"))
		if err != nil {
			t.Fatal(err)
		}
		written := traced(text, true)
		for _, z := range []float64{-40, -5.5, -1, -0.5, -1e-9, 0, 1e-20, 0.3, 0.75, 0.999, 1, 2.5, 7, 300} {
			want, got := fast.Of(program).At(z, 0.75), evaluate(t, written, z, 0.75)
			if want*0 == 0 && !(math.Abs(got-want) <= 1e-13*max(1, math.Abs(want))) {
				t.Errorf("%s at z = %v: got %v, want %v", text, z, got, want)
			}
		}
	}
}

func TestSmallAndLargePartsAreWrittenInStableForms(t *testing.T) {
	for _, c := range []struct {
		text    string
		z, want float64
	}{
		{"log(sigmoid(20*z))", -2, -40},
		{"log(1 - sigmoid(20*z))", 2, -40},
		{"log(softplus(20*z))", -2, -40},
		{"sqrt(sigmoid(20*z))", -2, math.Exp(-20)},
		{"log(1 + exp(1000*z))/1000", 1, 1},
		{"exp(z)/(1 + exp(z))", 800, 1},
		{"log(cosh(z))", -800, 800 - math.Ln2},
		{"log(cosh(z))", 0.5, math.Log(math.Cosh(0.5))},
		{"log(exp(z) + exp(2*z) + 1)", 800, 1600},
		{"log(1 - erf(z))", 2, math.Log(math.Erfc(2))},
		{"log(1 - erf(z))", 20, math.Log(math.Erfc(20))},
	} {
		e := &expression{portable: true}
		root, err := stable.Lower(e, func(g eval.Algebra) (eval.Ref, error) { return mustParse(c.text).Lower(variables("z"), g) })
		if err != nil || e.err != nil {
			t.Fatal(err, e.err)
		}
		if got := evaluate(t, spelling{steps: e.steps, root: root}, c.z); !(math.Abs(got-c.want) <= 1e-13*math.Abs(c.want)) {
			t.Errorf("%s at %v: got %v, want %v", c.text, c.z, got, c.want)
		}
	}
}

func TestEverySpellingOfSeveralOperatorsIsLookedFor(t *testing.T) {
	for last, ways := range spellings().byOperator {
		for _, s := range ways {
			operators := slices.DeleteFunc(slices.Clone(s.steps), func(s step) bool { return s.operator == "" })
			if len(operators) > 1 && !slices.Contains(lastOperators, last) {
				t.Errorf("a spelling of %s ends in %s, which lastOperators lacks", s.means.Name, last)
			}
		}
	}
}
