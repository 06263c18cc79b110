package sample

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/measure"
)

var unit = fixture.Cube(1, 0, 1)

func one(v float64) []float64 { return []float64{v} }

// hatError is the error of the ReLU network that interpolates target on [0, 1].
func hatError(t testing.TB, target string, cells int) *eval.Program {
	g, b := fixture.Program(t, 1, target), eval.NewBuilder(1)
	var weights []float64
	var units []eval.Ref
	previous, n := 0.0, float64(cells)
	for k := 0.0; k < n; k++ {
		slope := (fast.Of(g).At((k+1)/n) - fast.Of(g).At(k/n)) * n
		units = append(units, b.Apply(eval.Relu, b.Affine(-k/n, one(1), b.Vars())))
		weights, previous = append(weights, slope-previous), slope
	}
	return eval.Difference(b.Program(b.Affine(fast.Of(g).At(0), weights, units)), g)
}

// sawtoothError is the error of the deep network for x² on [0, 1].
func sawtoothError(t testing.TB, levels int) *eval.Program {
	b := eval.NewBuilder(1)
	weights, units := one(1), b.Vars()
	tooth, sources := one(1), b.Vars()
	for k := 1; k <= levels; k++ {
		sources = []eval.Ref{b.Apply(eval.Relu, b.Affine(0, tooth, sources)), b.Apply(eval.Relu, b.Affine(-0.5, tooth, sources))}
		tooth = []float64{2, -4}
		weights, units = append(weights, -math.Ldexp(2, -2*k), math.Ldexp(4, -2*k)), append(units, sources...)
	}
	return eval.Difference(b.Program(b.Affine(0, weights, units)), fixture.Program(t, 1, "x^2"))
}

// boxError is the error of a ReLU network with a bump for each cell of the unit cube.
func boxError(t testing.TB, dim int, target string, cells int, margin float64) *eval.Program {
	g, b := fixture.Program(t, dim, target), eval.NewBuilder(dim)
	var heights []float64
	var bumps []eval.Ref
	for cell := range int(math.Pow(float64(cells), float64(dim))) {
		var centre, weights []float64
		var ramps []eval.Ref
		for _, x := range b.Vars() {
			lo, hi := float64(cell%cells)/float64(cells), float64(cell%cells+1)/float64(cells)
			for _, knot := range []float64{lo - margin, lo, hi, hi + margin} {
				ramps = append(ramps, b.Apply(eval.Relu, b.Affine(-knot, one(1), []eval.Ref{x})))
			}
			weights = append(weights, 1/margin, -1/margin, -1/margin, 1/margin)
			centre, cell = append(centre, (lo+hi)/2), cell/cells
		}
		heights, bumps = append(heights, fast.Of(g).At(centre...)), append(bumps, b.Apply(eval.Relu, b.Affine(float64(1-dim), weights, ramps)))
	}
	return eval.Difference(b.Program(b.Affine(0, heights, bumps)), g)
}

// denseError is the error against sin(x·y) of a random network with two hidden layers.
func denseError(t testing.TB, activation eval.Op, width int) *eval.Program {
	b, random := eval.NewBuilder(2), rand.New(rand.NewPCG(1, 2))
	neuron := func(inputs []eval.Ref) eval.Ref {
		weights := make([]float64, len(inputs))
		for i := range weights {
			weights[i] = random.NormFloat64() / math.Sqrt(float64(len(inputs)))
		}
		return b.Affine(random.NormFloat64()/4, weights, inputs)
	}
	layer := b.Vars()
	for range 2 {
		var next []eval.Ref
		for range width {
			next = append(next, b.Apply(activation, neuron(layer)))
		}
		layer = next
	}
	return eval.Difference(b.Program(neuron(layer)), fixture.Program(t, 2, "sin(x*y)"))
}

// knownNorms is a program and a measure, with the norms in closed form.
type knownNorms struct {
	name   string
	p      *eval.Program
	m      *measure.Measure
	l1, l2 float64
}

// normsOnALine has one case or more for each kind of measure.
func normsOnALine(t testing.TB) []knownNorms {
	x, must := fixture.Program(t, 1, "x"), fixture.Must[*measure.Measure]
	atoms := must(measure.Points(unit, [][]float64{{0.5}, {1}}, nil))
	wide := fixture.Cube(1, 0, 3)
	density := func(text string) *measure.Measure { return must(measure.Density(unit, fixture.Program(t, 1, text))) }
	return []knownNorms{
		{"uniform", hatError(t, "x^2", 50), measure.Uniform(unit), 1.0 / 2500 / 6, 1.0 / 2500 / math.Sqrt(30)},
		{"sign changes", fixture.Program(t, 1, "sin(7*pi*x + 0.3)"), measure.Uniform(unit), 2 / math.Pi, math.Sqrt(0.5)},
		{"jumps", fixture.Program(t, 1, "x - floor(7*x)/7"), measure.Uniform(unit), 1.0 / 14, 1 / (7 * math.Sqrt(3))},
		{"cusp", fixture.Program(t, 1, "sqrt(x)"), measure.Uniform(unit), 2.0 / 3, math.Sqrt(0.5)},
		{"huge", fixture.Program(t, 1, "1e200*x"), measure.Uniform(unit), 0.5e200, 1e200 / math.Sqrt(3)},
		{"tiny", fixture.Program(t, 1, "1e-200*x"), must(measure.Beta(unit, one(1), one(1))), 0.5e-200, 1e-200 / math.Sqrt(3)},
		{"lebesgue", x, must(measure.Lebesgue(wide)), 4.5, 3},
		{"normal", x, must(measure.Normal(fixture.Cube(1, -20, 20), one(0), one(1))), math.Sqrt(2 / math.Pi), 1},
		{"narrow normal", x, must(measure.Normal(unit, one(0.3), one(1e-13))), 0.3, 0.3},
		{"beta", x, must(measure.Beta(fixture.Cube(1, 1, 3), one(2), one(5))), 11.0 / 7, math.Sqrt(18.0 / 7)},
		{"singular beta", x, must(measure.Beta(unit, one(0.1), one(0.4))), 0.2, math.Sqrt(0.11 / 0.75)},
		{"density", fixture.Program(t, 1, "x - x^2"), density("7*x^2"), 0.15, math.Sqrt(1.0 / 35)},
		{"narrow density", x, density("relu(1e-7 - abs(x - 0.31415926))"), 0.31415926, 0.31415926},
		{"points", x, atoms, 0.75, math.Sqrt(0.625)},
		{"mixture", x, must(measure.Mixture([]*measure.Measure{measure.Uniform(unit), atoms, density("x")}, []float64{2, 1, 1})),
			0.25 + 0.1875 + 1.0/6, math.Sqrt(1.0/6 + 0.625/4 + 0.125)},
		{"mixture with lebesgue", x, must(measure.Mixture([]*measure.Measure{measure.Uniform(wide), must(measure.Lebesgue(wide))}, nil)),
			3, math.Sqrt(6)},
	}
}

// normsInSpace includes programs long enough to be cut into many boxes.
func normsInSpace(t testing.TB) []knownNorms {
	square, must := fixture.Cube(2, 0, 1), fixture.Must[*measure.Measure]
	// The staircase is k/20 where k/20 <= min(x, y) < (k+1)/20.
	staircase := fixture.Program(t, 2, "sum(k, 1, 19, step(x - k/20)*step(y - k/20))/20")
	stairNorms := func(name string, m *measure.Measure, above func(float64) float64) knownNorms {
		mean, square := 0.0, 0.0
		for k := 1.0; k < 20; k++ {
			mean, square = mean+above(k/20)/20, square+above(k/20)*(2*k-1)/400
		}
		return knownNorms{name, staircase, m, mean, math.Sqrt(square)}
	}
	return []knownNorms{
		{"three variables", fixture.Program(t, 3, "x*y*z"), must(measure.Lebesgue(fixture.Cube(3, 0, 2))), 8, math.Pow(8.0/3, 1.5)},
		stairNorms("uniform stairs", measure.Uniform(square), func(s float64) float64 { return (1 - s) * (1 - s) }),
		stairNorms("beta stairs", must(measure.Beta(square, []float64{3, 0.5}, one(1))),
			func(s float64) float64 { return (1 - s*s*s) * (1 - math.Sqrt(s)) }),
		stairNorms("normal stairs", must(measure.Normal(square, one(0), one(0.125))),
			func(s float64) float64 { return math.Pow(math.Erfc(8*s/math.Sqrt2), 2) }),
		stairNorms("density stairs", must(measure.Density(square, fixture.Program(t, 2, "x + y"))),
			func(s float64) float64 { return (1 - s) * (1 - s*s) }),
	}
}
