package sample

import (
	"errors"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestOnlyPointsOfNoMassAreIgnored(t *testing.T) {
	line, square := fixture.Cube(1, -1, 1), fixture.Cube(2, -1, 1)
	atomAt := func(x float64) *measure.Measure { return fixture.Must(measure.Points(line, [][]float64{{x}}, nil)) }
	rightHalf := fixture.Must(measure.Density(line, fixture.Program(t, 1, "relu(x)")))
	for _, c := range []struct {
		formula string
		measure *measure.Measure
		ignored bool
	}{
		{"log(abs(x))", measure.Uniform(line), true},
		{"1/sqrt(1 - x^2)", measure.Uniform(line), true},
		{"log(abs(x - y))", measure.Uniform(square), true},
		{"log(1 - x^2)*log(1 - y^2)", measure.Uniform(square), true},
		{"log(x)", measure.Uniform(line), false},
		{"log(x)", rightHalf, true},
		{"log(-x)", rightHalf, false},
		{"log(x)", atomAt(0.5), true},
		{"log(abs(x))", atomAt(0), false},
	} {
		p := fixture.Program(t, len(c.measure.Domain), c.formula)
		ctx := IgnoringMassless(t.Context(), c.measure)
		_, onGrid := Grid(ctx, p, c.measure, 121, 1)
		_, atRandom := MonteCarlo(ctx, p, c.measure, 100, 1, 1)
		for _, err := range []error{onGrid, atRandom} {
			if errors.As(err, new(*eval.UndefinedError)) == c.ignored {
				t.Errorf("%s: got %v, want it ignored: %v", c.formula, err, c.ignored)
			}
		}
	}
}
