package polynomial_test

import (
	"testing"

	"approx/eval/formula"
	"approx/eval/polynomial"
	"approx/spec"
)

func TestDegreesOfQuotients(t *testing.T) {
	none := [2]int{-1, -1}
	for text, want := range map[string][2]int{
		"x^3/7":                         {3, 0},
		"x^2/x":                         {2, 1},
		"1 + 1/(1 + 1/(1 + 1/x))":       {1, 1},
		"1/(x - 1) - 1/(x + 1)":         {0, 2},
		"x - x^2/(1 + x)":               {1, 1},
		"1/(1 + x) + x/(1 + x)":         {1, 1},
		"(x/(1 + x^2))^-3":              {6, 3},
		"x*y/(1 + y)":                   {2, 1},
		"1 + 1/(12*x) + 1/(288*x^2)":    {2, 2},
		"1/(2*x) - 1/(x*(2 + x))":       {1, 2},
		"chebyshev(6, (x - 1)/(x + 1))": {6, 6},
		"sqrt(x)/x":                     none,
		"1/(x*x - x^2)":                 none,
	} {
		f, err := formula.Parse(spec.NewScalar(text))
		if err != nil {
			t.Fatal(err)
		}
		p, err := f.Program((*formula.Scope)(nil).WithVariables("x", "y"))
		if err != nil {
			t.Fatal(err)
		}
		top, bottom, ok := polynomial.DegreesOfQuotient(p)
		if ok != (want != none) || ok && (top != polynomial.Degree{Least: want[0], Most: want[0]} || bottom != polynomial.Degree{Least: want[1], Most: want[1]}) {
			t.Errorf("%s: got %v over %v (%v), want %v", text, top, bottom, ok, want)
		}
	}
}
