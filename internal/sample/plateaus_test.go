package sample

import (
	"math"
	"testing"

	"approx/eval"
	"approx/eval/fast"
	"approx/internal/fixture"
	"approx/internal/measure"
)

// staircase rises by 1 over each [k/5, k/5 + 0.01], for k from 1 to 4.
func staircase(b *eval.Builder, x eval.Ref) eval.Ref {
	var weights []float64
	var ramps []eval.Ref
	for k := 1.0; k <= 4; k++ {
		weights = append(weights, 100, -100)
		for _, kink := range []float64{k / 5, k/5 + 0.01} {
			ramps = append(ramps, b.Apply(eval.Relu, b.Affine(-kink, one(1), []eval.Ref{x})))
		}
	}
	return b.Affine(0, weights, ramps)
}

func TestATerraceDrawsFromTheMeasure(t *testing.T) {
	b := eval.NewBuilder(2)
	product := b.Apply(eval.Mul, staircase(b, b.Var(0)), staircase(b, b.Var(1)))
	p := b.Program(b.Apply(eval.Add, product, b.Apply(eval.Exp, b.Var(0))))
	square := fixture.Cube(2, 0, 1)
	// The staircase's mean is the sum of its ramps' means, and a ramp's is that of 1 − F over its rise.
	var uniform, sloping float64
	for k := 1.0; k <= 4; k++ {
		lo, hi := k/5, k/5+0.01
		uniform += 1 - (lo+hi)/2
		sloping += 1 - (lo*lo+lo*hi+hi*hi)/3
	}
	for name, c := range map[string]struct {
		m    *measure.Measure
		want float64
	}{
		"uniform":      {measure.Uniform(square), uniform*uniform + math.E - 1},
		"density 4·xy": {fixture.Must(measure.Beta(square, []float64{2, 2}, []float64{1, 1})), sloping*sloping + 2},
	} {
		const samples = 4_000_000
		program := fast.Of(p).Specialise(square)
		stretches, ok := program.Stretches(square)
		if !ok || len(stretches[0]) != 9 || len(stretches[1]) != 9 {
			t.Fatalf("the stretches are %v, want five steps and four ramps on each axis", stretches)
		}
		w := new(worker)
		r := region{box: square, program: program, count: samples, stretches: stretches}
		w.beginLeaf(&r)
		source := draws{&c.m.Parts[0], 1}
		total := fixture.Must(source.visit(w, &checker{ctx: t.Context(), program: p, domain: square}, r))
		mean := total.times(1.0 / samples)
		if got, spread := mean.abs.float(), standardError(mean.abs, mean.square, samples).float(); math.Abs(got-c.want) > 4*spread {
			t.Errorf("%s: the mean is %v ± %v, want %v", name, got, spread, c.want)
		}
	}
}

func TestBumpsOverlapByTheirMargins(t *testing.T) {
	// Beyond each inner side of its cell a bump has a wedge of area margin/2, and beyond each inner corner one of volume margin²/6.
	const cells, margin = 20, 1e-3
	const sides = 2 * (cells - 1)
	p := boxError(t, 2, "1", cells, margin)
	got := fixture.Must(MonteCarlo(t.Context(), p, measure.Uniform(fixture.Cube(2, 0, 1)), 4e6, 1, 2))
	fixture.Near(t, "L1", got.L1, sides*margin+sides*sides*margin*margin/6, 4*got.L1StdErr/got.L1)
	fixture.Near(t, "its standard error", got.L1StdErr, math.Sqrt(2*sides*margin/3/4e6), 0.1)
}

func TestWhatReadsAVariableAndATableHasNoPlateaus(t *testing.T) {
	b := eval.NewBuilder(2)
	square := fixture.Cube(2, 0, 1)
	p := b.Program(b.Apply(eval.Add, b.Apply(eval.Mul, staircase(b, b.Var(0)), b.Var(1)), b.Var(0)))
	if stretches, ok := fast.Of(p).Specialise(square).Stretches(square); ok {
		t.Errorf("a staircase times y has the stretches %v", stretches)
	}
}
