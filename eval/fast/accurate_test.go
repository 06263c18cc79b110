package fast_test

import (
	"math"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/spec"
)

// asWritten compiles a formula in x with nothing rewritten.
func asWritten(t *testing.T, text string) *eval.Program {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(err)
	}
	b := eval.NewBuilder(1)
	out, err := f.Lower((*formula.Scope)(nil).WithVariables("x"), b)
	if err != nil {
		t.Fatal(err)
	}
	return b.Program(out)
}

func TestAccurateSeesPastFloat64(t *testing.T) {
	for _, c := range []struct {
		text    string
		x, want float64
	}{
		{"log(1 + exp(x))", 1e6, 1e6},
		{"x^200/(1 + x^200)", 1000, 1},
		{"log(exp(-x^2))", 40, -1600},
		{"exp(-x)*exp(x - 200)", 900, math.Exp(-200)},
		{"cosh(x)^2 - sinh(x)^2", 30, 1},
		{"cosh(x)^2 - sinh(x)^2", 1000, 1},
		{"1/(1 - erf(x))", 7, 1 / math.Erfc(7)},
		{"(x - sin(x))/x^3", 1e-9, 1.0 / 6},
		{"1e30*((1 + 1e-30*x) - 1)", 3, 3},
		{"sqrt(0.01 - x^2)", 0.1, 0},
	} {
		if got := fast.Of(asWritten(t, c.text)).Accurate(c.x); !(math.Abs(got-c.want) <= 1e-12*math.Abs(c.want)) {
			t.Errorf("%s at %v: got %v, want %v", c.text, c.x, got, c.want)
		}
	}
}

func TestOnlyWhatIsProvedIsUndefined(t *testing.T) {
	for text, wantProved := range map[string]bool{
		"log(x - 1000)":              true,
		"sqrt(-exp(x)/(1 + exp(x)))": true,
		"sin(exp(exp(x)))":           false,
		"1/(exp(x)^2 - exp(2*x))":    false,
	} {
		value, proved := bound.Of(asWritten(t, text)).Resolve([]float64{1000}, 0, bound.Thorough)
		if proved != wantProved || !math.IsNaN(value) {
			t.Errorf("%s: got %v, proved %v", text, value, proved)
		}
	}
}

func TestAWideIntervalIsNoRounding(t *testing.T) {
	// The argument is −1, but moving x by an ulp would take it across the jump, to 1.
	if _, definedness := bound.Of(asWritten(t, "sqrt(1 - 2*step(x - 0.5))")).Enclose(0.5); definedness != eval.Undefined {
		t.Errorf("got %v", definedness)
	}
}

func TestAccurateValuesCheckFewPointsAndMany(t *testing.T) {
	for text, want := range map[string]func(x float64) float64{
		"x == 0 ? 0.5 : (1 - cos(x))/x^2": func(x float64) float64 { return 2 * math.Pow(math.Sin(x/2)/x, 2) },
		"exp(15*x)*(1 - tanh(7.5*x))":     func(x float64) float64 { return 2 / (1 + math.Exp(-15*x)) },
	} {
		for _, count := range []int{50, 20000} {
			x, values := make([]float64, count), make([]float64, count)
			for i := range x {
				x[i] = math.Pow(float64(i+1)/float64(count), 0.5) * 0.7
			}
			x[0] = 1e-7
			fast.Of(asWritten(t, text)).AccurateValues(values, x)
			for i, got := range values {
				if !(math.Abs(got-want(x[i])) <= 1e-11) {
					t.Fatalf("%s at %v: got %v, want %v", text, x[i], got, want(x[i]))
				}
			}
		}
	}
}
