package fast_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/internal/example"
	"approx/internal/fixture"
)

// boxForAPatch halves domain at random until a patch fits.
func boxForAPatch(r *rand.Rand, s *fast.Smooth, domain eval.Box) (eval.Box, bool) {
	box := domain.Clone()
	for axis := range box {
		side := &box[axis]
		for halvings := 0; ; halvings++ {
			if _, fits := s.Nodes(axis, *side); fits {
				break
			}
			if halvings == 30 {
				return nil, false
			}
			if r.IntN(2) == 0 {
				side.Lo = side.Mid()
			} else {
				side.Hi = side.Mid()
			}
		}
	}
	return box, true
}

func TestAPatchAndTheRestAddUpToTheFunction(t *testing.T) {
	chebyshev := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		coefficients := make([]eval.Ref, 16)
		for k := range coefficients {
			coefficients[k] = b.Const(float64(k / 15))
		}
		return b.Chebyshev(x[0], coefficients)
	})
	for name, c := range map[string]struct {
		p      *eval.Program
		domain eval.Box
		want   func(x []float64) float64
	}{
		"a wave and a kink": {fixture.Program(t, 1, "sin(6*x)*exp(-x) - 2*abs(x - 0.5)"), example.Unit,
			func(x []float64) float64 { return math.Sin(6*x[0])*math.Exp(-x[0]) - 2*math.Abs(x[0]-0.5) }},
		"Runge's function": {fixture.Program(t, 1, "1/(1 + 25*x^2)"), fixture.Cube(1, -1, 1),
			func(x []float64) float64 { return 1 / (1 + 25*x[0]*x[0]) }},
		"a box far from 0": {fixture.Program(t, 1, "cos(x - 1e6)"), fixture.Cube(1, 1e6, 1e6+3),
			func(x []float64) float64 { return math.Cos(x[0] - 1e6) }},
		"a tiny box": {fixture.Program(t, 1, "tanh(x*2^600)"), fixture.Cube(1, 0, 0x1p-599),
			func(x []float64) float64 { return math.Tanh(x[0] * 0x1p600) }},
		"a polynomial whose powers cancel": {chebyshev, fixture.Cube(1, -1, 1),
			func(x []float64) float64 { return math.Cos(15 * math.Acos(x[0])) }},
		"two variables": {fixture.Program(t, 2, "tanh(3*x - y)*cos(5*x*y)"), fixture.Cube(2, -1, 1),
			func(x []float64) float64 { return math.Tanh(3*x[0]-x[1]) * math.Cos(5*x[0]*x[1]) }},
		"three variables": {fixture.Program(t, 3, "sin(3*x + y)*exp(-z) + floor(4*y)"), fixture.Cube(3, 0, 1),
			func(x []float64) float64 { return math.Sin(3*x[0]+x[1])*math.Exp(-x[2]) + math.Floor(4*x[1]) }},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		smooth, rest := fast.Of(c.p).Specialise(c.domain).Separate(c.domain)
		var patch fast.Patch
		var e fast.Evaluator
		e.Load(rest)
		for range 40 {
			box, ok := boxForAPatch(r, smooth, c.domain)
			if !ok {
				t.Fatalf("%s: no patch fits", name)
			}
			patch.Fit(smooth, box)
			const points = 51
			columns := make([][]float64, len(box))
			for axis, side := range box {
				columns[axis] = e.Input(axis)[:points]
				for i := range points {
					columns[axis][i] = side.Lo + r.Float64()*side.Width()
				}
			}
			values := e.Run(points)
			patch.AddTo(values, columns)
			x := make([]float64, len(box))
			for i, got := range values {
				for axis := range x {
					x[axis] = columns[axis][i]
				}
				if !(math.Abs(got-c.want(x)) <= 5e-14) {
					t.Fatalf("%s at %v: got %v, want %v", name, x, got, c.want(x))
				}
			}
		}
	}
}

func TestNoPatchFitsWhatItCouldMiss(t *testing.T) {
	for name, text := range map[string]string{
		"a narrow spike":         "sin(x) + exp(-1e12*(x - 0.3)^2)",
		"a faint fast wave":      "sin(x) + 1e-13*sin(1e6*x)",
		"a pole":                 "1/(x - 0.3)",
		"an infinite slope":      "sqrt(x)",
		"a gap with flat flanks": "1 + ((x - 0.3)^2 - 1e-10)^40.5",
	} {
		smooth, _ := fast.Of(fixture.Program(t, 1, text)).Separate(example.Unit)
		if n, fits := smooth.Nodes(0, fixture.Cube(1, 0.2999, 0.3002)[0]); fits {
			t.Errorf("%s is taken for a polynomial of %d terms", name, n)
		}
	}
}
