package sample

import (
	"math"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/measure"
)

func TestRefineReachesTheSup(t *testing.T) {
	formula := func(dim int, text string) *eval.Program { return fixture.Program(t, dim, text) }
	for name, c := range map[string]struct {
		p               *eval.Program
		want, tolerance float64
	}{
		"smooth":           {formula(1, "x*exp(-7*x)"), 1 / (7 * math.E), 1e-11},
		"at an end":        {formula(1, "exp(x)"), math.E, 1e-15},
		"left of a jump":   {formula(1, "x*(x < 0.7)"), 0.7, 1e-14},
		"nonlinear kink":   {formula(1, "1 - abs(x^2 - 0.5)"), 1, 1e-11},
		"cusp":             {formula(1, "1 - ((x - 0.3)^2)^0.3"), 1, 1e-9},
		"one point":        {formula(1, "x/2 + (x == 0.3)"), 1.15, 1e-15},
		"between samples":  {formula(1, "x/2 + relu(1 - 1e9*abs(x - 0.25))"), 1.125, 1e-9},
		"first of many":    {hatError(t, "sqrt(x)", 5000), 1 / (4 * math.Sqrt(5000)), 1e-10},
		"equal peaks":      {sawtoothError(t, 6), math.Pow(4, -7), 1e-10},
		"sum of bumps":     {formula(1, "sum(k, 1, 200, k*exp(-(3000*(x - k/201))^2))"), 200, 1e-10},
		"smooth, 2-d":      {formula(2, "x*y*exp(-3*x - 5*y)"), 1 / (15 * math.E * math.E), 1e-10},
		"diagonal ridge":   {formula(2, "9 - 3*abs(x - 0.8*y) - (x + y - 0.77)^2"), 9, 1e-5},
		"corner of a cell": {formula(2, "x - floor(7*x)/7 + 3*(y - floor(3*y)/3)"), 1.0/7 + 1, 1e-9},
		"cone, 3-d":        {formula(3, "4 - abs(x - 0.31) - abs(y - 0.62) - abs(z - 0.93)"), 4, 1e-9},
		"corner, 30-d":     {formula(30, "sum(k, 1, 30, k*x[k])"), 465, 1e-12},
		"smooth, 8-d":      {formula(8, "exp(-sum(k, 1, 8, (x[k] - k/9)^2))"), 1, 1e-8},
	} {
		domain := fixture.Cube(c.p.Dim(), 0, 1)
		starts := fixture.Must(MonteCarlo(t.Context(), c.p, measure.Uniform(domain), 20_000, 1, 1)).Peaks
		got, at, err := Refine(t.Context(), c.p, domain, starts)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		fixture.Near(t, name, got, c.want, c.tolerance)
		if !domain.Contains(at) || math.Abs(fast.Of(c.p).At(at...)) != got {
			t.Errorf("%s: %g is not the value at %v", name, got, at)
		}
	}
}

func TestRefineNeedsNoStarts(t *testing.T) {
	for dim, text := range map[int]string{1: "sin(2*x)", 2: "sin(2*x)*y"} {
		got, _, err := Refine(t.Context(), fixture.Program(t, dim, text), fixture.Cube(dim, 0, 1), nil)
		if err != nil {
			t.Fatal(err)
		}
		fixture.Near(t, text, got, 1, 1e-9)
	}
}

func TestRefineClimbsToAPole(t *testing.T) {
	_, _, err := Refine(t.Context(), fixture.Program(t, 1, "1/(x - 0.31234567)"), unit, [][]float64{{0.3}})
	fixture.Near(t, "the pole", undefinedAt(t, err)[0], 0.31234567, 0)
}
