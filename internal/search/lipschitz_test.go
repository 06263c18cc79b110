package search

import (
	"math"
	"testing"

	"approx/eval"
	"approx/internal/fixture"
)

func bothConstants(t *testing.T, text string, box eval.Box, effort float64) [2]Constant {
	p, s := fixture.Program(t, len(box), text), Settings{Effort: effort}
	return [2]Constant{fixture.Must(Lipschitz(t.Context(), p, box, s)), fixture.Must(LipschitzDerivative(t.Context(), p, box, s))}
}

func TestLipschitzConstants(t *testing.T) {
	none := math.Inf(1)
	unit, line, square := fixture.Cube(1, 0, 1), fixture.Cube(1, -1, 1), fixture.Cube(2, -1, 1)
	for _, c := range []struct {
		text string
		box  eval.Box
		want [2]float64
	}{
		{"x", fixture.Cube(1, 0, 0.07), [2]float64{1, 0}},
		{"sin(2*pi*x)", unit, [2]float64{2 * math.Pi, 4 * math.Pi * math.Pi}},
		{"abs(x - 0.31)", line, [2]float64{1, none}},
		{"relu(x) - relu(-x)", line, [2]float64{1, 0}},
		{"abs(x) <= 1 ? x^2/2 : abs(x) - 1/2", fixture.Cube(1, -2, 2), [2]float64{1, 1}},
		{"x < pi ? sin(x) : pi - x", fixture.Cube(1, 0, 4), [2]float64{1, 1}},
		{"x < 0.5 ? x^2 : 0.25", unit, [2]float64{1, none}},
		{"abs(10*x - round(10*x))", unit, [2]float64{10, none}},
		{"iterate(t, x, 6, 1 - abs(2*t - 1))", unit, [2]float64{64, none}},
		{"abs(x)^1.5", line, [2]float64{1.5, none}},
		{"1/(1 + 25*x^2)", line, [2]float64{15 * math.Sqrt(3) / 8, 50}},
		{"2^x", unit, [2]float64{2 * math.Ln2, 2 * math.Ln2 * math.Ln2}},
		{"x*sqrt(x)", unit, [2]float64{1.5, none}},
		{"x*y", fixture.Cube(2, -1, 2), [2]float64{4, 2}},
		{"max(x, y)", square, [2]float64{1, none}},
		{"max(x^2, y^2)", square, [2]float64{2, none}},
		{"max(x[1]^2, x[2]^2, x[3]^2, x[4]^2, x[5]^2)", fixture.Cube(5, -1, 1), [2]float64{2, none}},
		{"x > y ? 3*(x - y) : 0", square, [2]float64{6, none}},
		{"relu(x - y)^2", square, [2]float64{8, 8}},

		{"sqrt(x)", unit, [2]float64{none, none}},
		{"sqrt(abs(3*x - 1))", unit, [2]float64{none, none}}, // the cusp is at no float
		{"x + 1e-30*cbrt(x^2 - 0.5)", unit, [2]float64{none, none}},
		{"x + step(x - 0.5)/1000", unit, [2]float64{none, none}},
		{"x + 1e-30*step(3*x - 1)", unit, [2]float64{none, none}},
	} {
		for k, got := range bothConstants(t, c.text, c.box, 0.05) {
			want := c.want[k]
			isEnclosed := got.Lower <= want*(1+1e-15) && want*(1-1e-15) <= got.Upper
			isTight := want == none || want*(1-1e-12) <= got.Lower && got.Upper <= want*(1+1e-12)
			if !isEnclosed || !isTight {
				t.Errorf("%s, derivative %d: got %+v, want %v", c.text, k+1, got, want)
			}
		}
	}
}

func TestSlopesAreEnclosedWhereFloatsMislead(t *testing.T) {
	for text, want := range map[string]float64{
		"x == 0 ? 5*x : x":                 1,    // no chord has the slope 5
		"clamp(1e30*(3*x - 1), 0, 1)":      3e30, // no float is on the ramp
		"x + 1e-30*tanh(1e40*(x*x - 0.5))": 1 + 1e10*math.Sqrt2,
	} {
		got := bothConstants(t, text, fixture.Cube(1, 0, 1), 0.01)[0]
		if got.Lower > want*(1+1e-15) || got.Upper < want*(1-1e-15) {
			t.Errorf("%s: got %+v, want %v", text, got, want)
		}
	}
}

func TestJumpsInSeveralVariablesRefuteEveryConstant(t *testing.T) {
	for text, want := range map[string][2]bool{
		"x + step(x - y)":            {true, true},
		"x^2 + y^2 < 0.5 ? 1 : y":    {true, true},
		"abs(x - y)":                 {false, true},
		"x > y ? 3*(x - y) : 0":      {false, true},
		"relu(x - y/3)^2":            {false, false},
		"x > y ? (x - y)^2 : 0":      {false, false},
		"abs(x*y - 0.2)^3 + abs(-x)": {false, false},
	} {
		k := bothConstants(t, text, fixture.Cube(2, 0, 1), 0.01)
		got := [2]bool{math.IsInf(k[0].Lower, 1), math.IsInf(k[1].Lower, 1)}
		if got != want {
			t.Errorf("%s: refuted %v, want %v", text, got, want)
		}
	}
}

func TestCuspsRefuteEveryConstant(t *testing.T) {
	for text, at := range map[string]float64{
		"sqrt(x)":                     0,
		"x + 1e-9*sqrt(abs(x - 0.3))": 0.3,
		"abs(3*x - 1)^0.9":            1.0 / 3,
		"sqrt(abs(x^2 - 0.5))":        math.Sqrt(0.5),
	} {
		got := bothConstants(t, text, fixture.Cube(1, 0, 1), 0.05)[0]
		if !math.IsInf(got.Lower, 1) || math.Abs(got.At[0]-at) > 1e-12 {
			t.Errorf("%s: got %+v", text, got)
		}
	}
	// These slopes are bounded, although their formulas are singular at 0.
	for _, text := range []string{"x*sqrt(x)", "sqrt(x)^2", "sqrt(x^2)", "cos(sqrt(x))"} {
		got := bothConstants(t, text, fixture.Cube(1, 0, 1), 0.05)[0]
		if got.Lower > 1.5+1e-12 {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
