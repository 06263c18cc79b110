package remez

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"approx/internal/chebyshev"
)

type problem struct {
	name   string
	f      func(float64) float64
	degree int
	breaks []float64
	best   float64 // the published or closed-form error, where there is one
}

func (p problem) target() Target {
	return Target{
		Axis:   chebyshev.Unit(),
		Breaks: p.breaks,
		Values: func(x []float64) ([]float64, error) {
			values := make([]float64, len(x))
			for i := range x {
				values[i] = p.f(x[i])
			}
			return values, nil
		},
	}
}

// solve returns the ends of the interval in which de la Vallée Poussin's theorem
// puts the best error, judged on a grid that the exchange did not use.
func (p problem) solve(t *testing.T) (lower, upper float64) {
	t.Helper()
	c, err := Minimax(t.Context(), p.target(), p.degree)
	if err != nil || len(c) > p.degree+1 {
		t.Fatalf("got %d coefficients and error %v", len(c), err)
	}
	finer, err := newGrid(p.target(), 2000)
	if err != nil {
		t.Fatal(err)
	}
	peaks, err := finer.peaks(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	reference := KeepHighest(Alternating(peaks), p.degree+2)
	lower, upper = heights(reference)
	if len(reference) < p.degree+2 {
		lower = 0
	}
	return lower, upper
}

func sech(x float64) float64 { return 1 / math.Cosh(x) }

func spikes(x float64) float64 {
	return math.Pow(sech(10*(0.5*x+0.3)), 2) + math.Pow(sech(100*(0.5*x+0.1)), 4) + math.Pow(sech(1000*(0.5*x-0.1)), 6)
}

func step(x float64) float64 { return math.Floor(x/4) + 1 }

func TestKnownErrors(t *testing.T) {
	for _, p := range []problem{
		// Pachón and Trefethen, BIT 49 (2009), Table 1.
		{"tanh", func(x float64) float64 { return math.Tanh(x+0.5) - math.Tanh(x-0.5) }, 10, nil, 3.0009195e-07},
		{"sin of exp", func(x float64) float64 { return math.Sin(math.Exp(x)) }, 10, nil, 1.786234e-06},
		{"sqrt", func(x float64) float64 { return math.Sqrt(x + 1) }, 10, nil, 0.0197800700838},
		{"kink", func(x float64) float64 { return 1 - math.Sin(5*math.Abs(x-0.5)) }, 10, []float64{0.5}, 0.14320591977421},
		{"unlisted kinks", func(x float64) float64 { return max(math.Sin(20*x), math.Exp(x-1)) }, 10, nil, 0.38723296760148},
		{"log", func(x float64) float64 { return math.Log(1.0001 + x) }, 10, nil, 1.40439492981387},
		// Closed forms.
		{"constant", math.Exp, 0, nil, math.Sinh(1)},
		{"abs by x²+1/8", math.Abs, 3, []float64{0}, 0.125},
		{"a break next to 0", math.Abs, 2, []float64{5e-324}, 0.125},
		{"monic", func(x float64) float64 { return math.Pow(x, 9) }, 8, nil, 1.0 / 256},
		{"pole", func(x float64) float64 { return 1 / (x - 2) }, 7, nil, math.Pow(2-math.Sqrt(3), 7) / 3},
		{"T40", func(x float64) float64 { return math.Cos(40 * math.Acos(x)) }, 20, nil, 1},
		{"sine that alternates enough", func(x float64) float64 { return math.Sin(100 * x) }, 50, nil, 1},
		{"jump", step, 9, []float64{0}, 0.5},
		{"jump at high degree", step, 100, []float64{0}, 0.5},
		{"unlisted jump", func(x float64) float64 { return step(x-0.3) + math.Sin(3*x) }, 10, nil, 0.5},
		{"stairs", func(x float64) float64 { return math.Floor(4 * x) }, 12, []float64{-0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1}, 0.5},
		{"one odd point", func(x float64) float64 { return step(x) * step(-x) }, 6, []float64{0, 5e-324}, 0.5},
	} {
		t.Run(p.name, func(t *testing.T) {
			if _, got := p.solve(t); math.Abs(got-p.best) > 1e-8*p.best+1e-14 {
				t.Errorf("the error is %.14g, want %.14g", got, p.best)
			}
		})
	}
}

func TestTheErrorEquioscillates(t *testing.T) {
	for _, p := range []problem{
		{name: "cusp", f: func(x float64) float64 { return math.Sqrt(math.Abs(x - 0.1)) }, breaks: []float64{0.1}},
		{name: "min", f: func(x float64) float64 { return min(sech(3*math.Sin(10*x)), math.Sin(9*x)) }},
		{name: "max", f: func(x float64) float64 { return max(math.Sin(20*x), math.Exp(x-1)) }},
		{name: "spikes", f: spikes},
		{name: "even", f: math.Abs, breaks: []float64{0}},
		{name: "odd", f: math.Cbrt},
		{name: "runge", f: func(x float64) float64 { return 1 / (1 + 25*x*x) }},
		{name: "chirp", f: func(x float64) float64 { x = 7.5 * (x + 1); return math.Pow(math.Sin(x), 2) + math.Sin(x*x) }},
	} {
		for _, p.degree = range []int{1, 2, 10, 11, 40, 110} {
			t.Run(fmt.Sprint(p.name, " ", p.degree), func(t *testing.T) {
				if lower, upper := p.solve(t); upper-lower > 1e-8*upper+1e-14 {
					t.Errorf("the best error is only known to lie in [%.14g, %.14g]", lower, upper)
				}
			})
		}
	}
}

func TestErrorsAtRoundingLevel(t *testing.T) {
	for _, p := range []problem{
		{name: "zero", f: func(float64) float64 { return 0 }, degree: 4},
		{name: "exp", f: math.Exp, degree: 13},
		{name: "exp, far past convergence", f: math.Exp, degree: 500},
		{name: "noisy T40", f: func(x float64) float64 { return math.Cos(40 * math.Acos(x)) }, degree: 60},
	} {
		if _, got := p.solve(t); !(got < 2e-13) {
			t.Errorf("%s: the error is %g", p.name, got)
		}
	}
}

func TestAPolynomialIsItsOwnBest(t *testing.T) {
	c, err := Minimax(t.Context(), problem{f: func(x float64) float64 { return 2*x*x - 1 }}.target(), 7)
	if err != nil || len(c) != 3 || !slices.Equal(c[:2], []float64{0, 0}) || math.Abs(c[2]-1) > 1e-15 {
		t.Errorf("got %v, %v; want T_2", c, err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Minimax(ctx, problem{f: math.Abs}.target(), 10); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkAbs(b *testing.B) {
	target := problem{f: math.Abs, breaks: []float64{0}}.target()
	for _, degree := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(degree), func(b *testing.B) {
			for b.Loop() {
				if _, err := Minimax(b.Context(), target, degree); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
