package reference

import (
	"errors"
	"testing"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/fixture"
	"approx/spec"
)

// compiledAs pairs a formula with the program of another, as a faulty compiler would.
func compiledAs(written, compiled string) *Target {
	scope := (*formula.Scope)(nil).WithVariables("x")
	parse := func(text string) *formula.Formula { return fixture.Must(formula.Parse(spec.NewScalar(text))) }
	return New(parse(written), scope, fixture.Must(parse(compiled).Program(scope)), eval.Box{{Lo: 0, Hi: 1}})
}

func TestAWrongProgramIsCaught(t *testing.T) {
	for _, row := range []struct {
		written, compiled string
		worst             []float64
	}{
		{"sin(x)", "sin(x)*(1 + 1e-11)", nil},
		{"1e-200*x", "2e-200*x", nil},
		{"x > 0.5", "x >= 0.5", nil},
		{"x == 0 ? 1 : sin(x)/x", "x == 0 ? 0 : sin(x)/x", nil},
		{"(1e6 + x) - 1e6", "x + 1e-8", nil},
		{"x", "x + (abs(x - 0.3) < 1e-9)", []float64{0.3}},
	} {
		err := compiledAs(row.written, row.compiled).Check(row.worst)
		if !errors.As(err, new(*Disagreement)) {
			t.Errorf("%s compiled as %s: got %v", row.written, row.compiled, err)
		}
	}
}

func TestRoundingRaisesNoAlarm(t *testing.T) {
	for _, text := range []string{
		"floor(10*x)", "x % 0.1", "mod(3*x, 0.3)", "step(3*x - 0.9)", "x + 0.2 > 0.5 ? 7 : -7", "round(5*x)", "sign(x*x - 0.09)",
		"(1e17 + x) - 1e17", "(1 - cos(1e-9*x))*1e18", "sin(pi*x)", "sin(1e17*x)", "1/(1 - erf(5*x))", "exp(30*x)*(1 - tanh(20*x))",
		"log(1 + exp(1000*x))", "x/exp(800*x)*exp(700*x)", "exp(-800*x)*1e300*1e40", "sqrt(0.3^2 - (x - 0.3)^2*0.1)",
		"iterate(y, x, 80, 4*y*(1 - y))", "sum(k, 0, 90, (-30*x)^k/factorial(k))",
	} {
		target := compiledAs(text, text)
		for k := range 101 {
			if err := target.Check([]float64{float64(k) / 100}); err != nil {
				t.Fatalf("%s: %v", text, err)
			}
		}
	}
}
