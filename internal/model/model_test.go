package model

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/formula"
	"approx/internal/fixture"
)

var xy = []string{"x", "y"}

// forms returns the program of a model, and of each way in which it can be written out.
func forms(t *testing.T, m Model, variables []string) map[string]*eval.Program {
	t.Helper()
	scope, all := new(formula.Scope).WithVariables(variables...), map[string]*eval.Program{"its program": m.Lower()}
	if m, ok := m.(Layered); ok {
		all["its network"] = m.Network().Lower()
	}
	if m, ok := m.(Written); ok {
		all["its text"] = fixture.Compile(t, m.Text(variables), scope)
	}
	if m, ok := m.(Tabled); ok {
		rows, text := m.Table(variables, "c")
		table := formula.Array{Rank: 2, Rows: len(rows), Columns: len(rows[0]), Values: slices.Concat(rows...)}
		all["its table"] = fixture.Compile(t, text, scope.WithArray("c", table))
	}
	if m, ok := m.(*Polynomial); ok {
		b := eval.NewBuilder(len(variables))
		all["its recurrence"] = b.Program(m.Trace(b))
	}
	return all
}

func polynomialOf(degree int, terms map[[2]int]float64) *Polynomial {
	return NewPolynomial(eval.Box{{Lo: -1, Hi: 1}, {Lo: -2, Hi: 6}}, degree, func(yield func([]int, float64) bool) {
		for degrees, c := range terms {
			yield(degrees[:], c)
		}
	})
}

func TestEveryFormOfAModelIsItsClosedForm(t *testing.T) {
	plane := new(formula.Scope).WithVariables(xy...)
	feature := func(text string) Formula { return Formula{Source: text, Program: fixture.Compile(t, text, plane)} }
	centres := [][]float64{{-1, 0}, {0.5, 2}, {3, 3}}
	for _, c := range []struct {
		model     Model
		variables []string
		is        string
		size      Size
	}{
		{polynomialOf(6, map[[2]int]float64{{0, 0}: -1, {3, 0}: 2, {1, 2}: 3, {0, 5}: 1, {2, 2}: 0}), xy,
			"let t = (y - 2)/4; -1 + 2*(4*x^3 - 3*x) + 3*x*(2*t^2 - 1) + 16*t^5 - 20*t^3 + 5*t", Size{Degree: new(6), Parameters: new(4)}},
		{polynomialOf(2, nil), xy, "0", Size{Degree: new(2), Parameters: new(0)}},
		{polynomialOf(2, map[[2]int]float64{{2, 1}: 1}), []string{"T1_1", "row"}, "(2*T1_1^2 - 1)*(row - 2)/4", Size{Degree: new(2), Parameters: new(1)}},
		{&PowerSeries{-2, []float64{0, -3, 0, 1, 0}}, xy[:1], "(x + 2)^3 - 3*(x + 2)", Size{Degree: new(4), Parameters: new(2)}},
		{&KernelSum{GaussianKernel{0.5}, centres, []float64{2, -1, 0}}, xy,
			"2*exp(-((x + 1)^2 + y^2)/2) - exp(-((x - 0.5)^2 + (y - 2)^2)/2)", Size{Parameters: new(2)}},
		{&KernelSum{PolynomialKernel{3}, centres, []float64{-2, 1, 0}}, xy, "-2*(1 - x)^3 + (1 + x/2 + 2*y)^3", Size{Parameters: new(2)}},
		{&Combination{[]Formula{feature("x - y"), feature("1/0.5"), feature("log(x - 5)")}, []float64{-2, 3, 0}}, xy,
			"6 - 2*x + 2*y", Size{Parameters: new(2)}},
		{new(feature("(x*y)^2 + 1")), xy, "x^2*y^2 + 1", Size{Degree: new(4)}},
		{new(feature("sin(x)")), xy, "sin(x)", Size{}},
		{&Partition{[][]float64{{0, 0.5}}, []float64{1, 0, 7}}, xy[:1], "x < 0 ? 1 : x < 0.5 ? 0 : 7", Size{Parameters: new(2)}},
		{&Partition{[][]float64{{0}, {0, 0.5}}, []float64{1, 2, 3, 4, 5, 6}}, xy, "1 + 3*(x >= 0) + (y >= 0) + (y >= 0.5)", Size{Parameters: new(6)}},
		{&Partition{[][]float64{{}, {}}, []float64{4}}, xy, "4", Size{Parameters: new(1)}},
		{&Attention{[][]float64{{0, 1}, {-1, 2}}, []float64{1, 2, 3, 4}, 2}, xy,
			"1 + 2*sigmoid(4*x - 2) + sigmoid(12*y - 6)", Size{Parameters: new(10)}},
		{&Graph{[][]int{{0, 1}, {0, 1}}, 3, 2, 0}, xy, "log(2*(exp(3*x) + exp(3*y)))/3", Size{Parameters: new(1)}},
		{&Graph{[][]int{{0}, {1}}, 3, 2, 1}, xy, "y", Size{Parameters: new(1)}},
	} {
		if diff := cmp.Diff(c.size, c.model.Size()); diff != "" {
			t.Errorf("the size of %s: %s", c.is, diff)
		}
		closed := fixture.Compile(t, c.is, new(formula.Scope).WithVariables(c.variables...))
		for name, p := range forms(t, c.model, c.variables) {
			for _, at := range [][]float64{{-1, -1}, {0, 0.5}, {0.5, 0}, {-0.3, 0.2}, {1, 0.9}} {
				at = at[:len(c.variables)]
				if got, want := fast.Of(p).At(at...), fast.Of(closed).At(at...); !(math.Abs(got-want) <= 1e-13) {
					t.Errorf("%s at %v: %s gives %v, want %v", c.is, at, name, got, want)
				}
			}
		}
	}
}

func TestEveryNamedActivation(t *testing.T) {
	const z = -0.5
	want := map[string]float64{
		"identity": z, "relu": 0, "step": 0, "sigmoid": 1 / (1 + math.Exp(-z)), "tanh": math.Tanh(z), "cos": math.Cos(z), "sin": math.Sin(z),
		"exp": math.Exp(z), "gelu": z * math.Erfc(-z/math.Sqrt2) / 2, "softplus": math.Log1p(math.Exp(z)),
		"leaky_relu": z / 100, "elu": math.Expm1(z), "silu": z / (1 + math.Exp(-z)),
	}
	for _, name := range ActivationNames() {
		a, ok := NamedActivation(" " + name)
		if got := fast.Of(a.Program()).At(z); !ok || math.Abs(got-want[name]) > 1e-15 {
			t.Errorf("%s(%v) = %v, want %v", name, z, got, want[name])
		}
	}
}
