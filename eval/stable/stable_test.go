package stable_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/spec"
)

// programs returns a formula in x and y as it is written, and rewritten.
func programs(t *testing.T, text string) (written, rewritten *eval.Program) {
	t.Helper()
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		t.Fatal(text, err)
	}
	scope, b := (*formula.Scope)(nil).WithVariables("x", "y"), eval.NewBuilder(2)
	out, err := f.Lower(scope, b)
	if err != nil {
		t.Fatal(text, err)
	}
	if rewritten, err = f.Program(scope); err != nil {
		t.Fatal(text, err)
	}
	return b.Program(out), rewritten
}

// spellings lists, after each function, other ways to write it.
var spellings = [][]string{
	{"softplus(x)", "log(1 + exp(x))", "ln(exp(x) + 1)", "log1p(exp(x))", "x + log(1 + exp(-x))", "-log(sigmoid(-x))", "-log(1 - sigmoid(x))",
		"-log(1/(1 + exp(x)))", "log(1 + e^x)", "log(1 + 1/exp(-x))", "log(1 + exp(x/2)^2)", "log(1 + sqrt(exp(2*x)))", "log(2 + expm1(x))",
		"log(0.1 + 0.1*exp(x)) - log(0.1)", "log((1 + exp(x))/2) + log(2)", "3*log((1 + exp(x))^(1/3))", "-log((1 - tanh(x/2))/2)",
		"log(exp(x/2) + exp(-x/2)) + x/2", "log(1 + exp(x - y)*exp(y))", "log(1 + cosh(x) + sinh(x))"},
	{"softplus(1000*x - 300)/1000", "log(1 + exp(1000*(x - 0.3)))/1000", "log(exp(300) + exp(1000*x))/1000 - 0.3", "0.001*log1p(exp((x - 0.3)/0.001))"},
	{"softplus(x*log(2))/log(2)", "log2(1 + 2^x)"},
	{"softplus(x*log(10))/log(10)", "log10(1 + 10^x)"},
	{"sigmoid(x)", "1/(1 + exp(-x))", "exp(x)/(1 + exp(x))", "(1 + exp(-x))^-1", "exp(x)*(1 + exp(x))^-1", "1 - 1/(exp(x) + 1)", "exp(x)*(1/(1 + exp(x)))",
		"exp(x/2)/(2*cosh(x/2))", "exp(x/2)/(exp(x/2) + exp(-x/2))", "e^x/(1 + e^x)", "-exp(x)/(-1 - exp(x))", "exp(x)*sigmoid(-x)", "exp(x + y)/(exp(x + y) + exp(y))",
		"exp(x - 3)/(1 + exp(x))*exp(3)", "exp(x)/(2 + expm1(x))"},
	{"7*sigmoid(x/0.3 - log(69))", "7*0.1*exp(x/0.3)/(7 + 0.1*(exp(x/0.3) - 1))"},
	{"sigmoid(10*x - 1)", "exp(10*(x - 0.1))/(1 + exp(10*x - 1))"},
	{"x*sigmoid(x)", "x/(1 + exp(-x))", "x*exp(x)/(1 + exp(x))"},
	{"sigmoid(x)*sigmoid(-x)", "exp(x)/(1 + exp(x))^2", "exp(-x)/(1 + exp(-x))/(1 + exp(-x))", "exp(x)/((1 + exp(x))*(1 + exp(x)))"},
	{"tanh(x)", "(exp(2*x) - 1)/(exp(2*x) + 1)", "(exp(x) - exp(-x))/(exp(x) + exp(-x))", "sinh(x)/cosh(x)", "2/(1 + exp(-2*x)) - 1", "1 - 2/(exp(2*x) + 1)",
		"expm1(2*x)/(expm1(2*x) + 2)", "(1 - exp(-2*x))/(1 + exp(-2*x))", "(exp(x) - 1/exp(x))/(exp(x) + 1/exp(x))", "(e^x - e^-x)/(e^x + e^-x)", "sinh(x)*sech(x)",
		"(exp(x)^2 - 1)/(exp(x)^2 + 1)", "let u = exp(x); (u*u - 1)/(u*u + 1)"},
	{"x*tanh(softplus(x))", "x*tanh(log(1 + exp(x)))"},
	{"abs(x) + softplus(-2*abs(x)) - log(2)", "log(cosh(x))", "log((exp(x) + exp(-x))/2)", "log(exp(x) + exp(-x)) - log(2)", "-log(sech(x))",
		"log(0.5*exp(x) + 0.5*exp(-x))", "log(cosh(x)^2)/2", "log((1 + exp(2*x))/(2*exp(x)))"},
	{"max(x, y) + softplus(-abs(x - y))", "log(exp(x) + exp(y))", "log(sum(k, 0, 1, exp(k*x + (1 - k)*y)))", "x + y - log(exp(x)*exp(y)/(exp(x) + exp(y)))"},
	{"let m = max(x, y, 0); m + log(exp(x - m) + exp(y - m) + exp(-m))", "log(1 + exp(x) + exp(y))"},
	{"let m = max(x, y, 0); exp(x - m)/(exp(x - m) + exp(y - m) + exp(-m))", "exp(x)/(1 + exp(x) + exp(y))"},
	{"x*sigmoid(x - y) + y*sigmoid(y - x)", "(x*exp(x) + y*exp(y))/(exp(x) + exp(y))"},
}

func TestSpellingsNeitherOverflowNorChange(t *testing.T) {
	for _, group := range spellings {
		plain, _ := programs(t, group[0])
		for _, text := range group[1:] {
			_, p := programs(t, text)
			for _, x := range []float64{-1e5, -800, -30, -1, 0, 0.3, 2, 45, 800, 1e5} {
				want := fast.Of(plain).At(x, 0.7)
				// Range is plain interval arithmetic in float64, which any overflow on the way would spoil.
				got, definedness := p.Range(eval.PointBox([]float64{x, 0.7}))
				if definedness != eval.Defined || !(got.Shift(-want).Mag() <= 1e-14*(100+math.Abs(x))) {
					t.Errorf("%s at %v: got %v, want %v", text, x, got, want)
				}
			}
		}
	}
}

func TestWhatCancelsStaysUndefined(t *testing.T) {
	for _, text := range []string{
		"exp(log(x))/(exp(log(x)) + exp(log(x) + y))", "exp(sqrt(x))*exp(-sqrt(x))", "log(exp(y) + 1 + 0*sqrt(x)*exp(y))", "log(exp(0/(x + 1)))",
		"exp(y)/(exp(y) - exp(y))", "log(-1 - exp(y))", "log((-1 - exp(y))^2.5)", "exp(y)/(1/(exp(x + 1) - 1) + exp(y))",
	} {
		if _, p := programs(t, text); !math.IsNaN(fast.Of(p).At(-1, 0.5)) {
			t.Errorf("%s has a value at x = -1", text)
		}
	}
}

func randomFormula(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	if depth == 0 {
		exponent := pick("x", "-x", "2*x", "x/0.3", "-x/0.3", "y", "x - y", "x + 0.1", "x*y", "sqrt(y)")
		return fmt.Sprintf(pick("exp(%s)", "exp(%s)", "(1 + exp(%s))", "(0.1 + 3*exp(%s))", "cosh(%s)", "sinh(%s)", "sigmoid(%s)", "tanh(%s)",
			"sech(%s)", "expm1(%s)", "2^(%s)", "(1 - erf(%s))", "(%s)"), exponent)
	}
	shape := pick("(%s + %s)", "(%s + %s)", "(%s - %s)", "(%s*%s)", "(%s/%s)", "(%s/%s)", "(-%s/%s^2)", "(%s*%s^-1)", "(%s/3 + 0.7*%s)",
		"log(%s + %s)", "log(%s/%s)", "log2(%s*%s)", "(log1p(%s) + log(%s^0.3))")
	return fmt.Sprintf(shape, randomFormula(r, r.IntN(depth)), randomFormula(r, r.IntN(depth)))
}

func TestRandomFormulasKeepTheirValues(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(3, 4)), 0
	for range 600 {
		text := randomFormula(r, 1+r.IntN(3))
		written, rewritten := programs(t, text)
		x := []float64{6*r.Float64() - 3, 4*r.Float64() - 1}
		want, ok := bound.Of(written).Resolve(x, 1e-14, bound.Thorough)
		got, _ := bound.Of(rewritten).Resolve(x, 1e-14, bound.Thorough)
		if !ok {
			continue
		}
		compared++
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-12*max(1, math.Abs(want)) {
			t.Errorf("%s at %v: got %v, want %v", text, x, got, want)
		}
	}
	if compared < 550 {
		t.Errorf("only %d formulas were compared", compared)
	}
}

func TestNoConstantIsRounded(t *testing.T) {
	// 3·0.1 − 0.3 is 2⁻⁵⁵ for these floats, and 2⁻⁵⁴ if the product is rounded.
	_, p := programs(t, "log(exp(0.1*x)^3/exp(0.3*x))")
	if got, _ := bound.Of(p).Resolve([]float64{0x1p55, 0}, 0, bound.Thorough); math.Abs(got-1) > 1e-12 {
		t.Errorf("got %v, want 1", got)
	}
}

func TestAnArgumentThatIsLeftOutIsNoOtherValue(t *testing.T) {
	_, p := programs(t, "0*exp(x) + leaky_relu(y) - leaky_relu(y, x)")
	// The slopes are 0.01 and x.
	if got := fast.Of(p).At(0.5, -1); math.Abs(got-0.49) > 1e-15 {
		t.Errorf("got %v, want 0.49", got)
	}
}
