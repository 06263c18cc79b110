package bound_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
)

func TestAnAbridgedSeriesIsShorterAndHasTheSameValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for trial := range 60 {
		degree, size := []int{40, 300, 2000}[trial%3], 0.0
		whole := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			coefficients := make([]eval.Ref, degree+1)
			for k := range coefficients {
				c := r.NormFloat64() / math.Pow(float64(k+1), float64(trial%4))
				coefficients[k], size = b.Const(c), size+math.Abs(c)
			}
			return b.Chebyshev(example.Line(b, 2, x[0], -1), coefficients)
		})
		// Halving follows the sampler, and two trials in three keep to an end of the domain.
		p, box := bound.Of(whole), example.Unit.Clone()
		for range 12 {
			if end := trial / 20; end == 0 || end == 2 && r.IntN(2) == 0 {
				box[0].Hi = box[0].Mid()
			} else {
				box[0].Lo = box[0].Mid()
			}
			p = p.Abridge(box)
			x := box[0].Lo + r.Float64()*box[0].Width()
			if got, want := fast.From(p).At(x), fast.Of(whole).At(x); !(math.Abs(got-want) <= 0x1p-52*float64(degree)*size) {
				t.Fatalf("trial %d, degree %d at %v: got %v, want %v", trial, degree, x, got, want)
			}
			got, _ := p.Enclose(x)
			if exact, _ := bound.Of(whole).Enclose(x); got.Lo > exact.Hi || got.Hi < exact.Lo {
				t.Fatalf("trial %d, degree %d at %v: %v misses %v", trial, degree, x, got, exact)
			}
		}
		if p.Cost() > whole.Cost()/2 {
			t.Errorf("trial %d: the cost went from %d to only %d", trial, whole.Cost(), p.Cost())
		}
	}
}

// sawtooth is Σ sin(k·x)/k for k up to terms, with every other term written as a cosine.
func sawtooth(b *eval.Builder, x eval.Ref, terms int) eval.Ref {
	weights, waves := make([]float64, terms), make([]eval.Ref, terms)
	for k := range waves {
		weights[k], waves[k] = 1/float64(k+1), b.Apply(eval.Sin, example.Line(b, float64(k+1), x, 0))
		if k%2 == 1 {
			waves[k] = b.Apply(eval.Cos, example.Line(b, -float64(k+1), x, math.Pi/2))
		}
	}
	return b.Affine(0, weights, waves)
}

func TestAnAbridgedSumOfWavesIsShorterAndHasTheSameValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	whole := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Affine(1, []float64{3, -1, 1}, []eval.Ref{sawtooth(b, x[1], 300), b.Apply(eval.Cos, x[0]), b.Apply(eval.Exp, x[1])})
	})
	box := eval.Box{{Lo: 0, Hi: 1}, {Lo: -0.7, Hi: 4.1}}
	p := bound.Of(whole).Specialise(box)
	for range 8 {
		box = box.Clone()
		box[1].Hi = box[1].Mid()
		p = p.Abridge(box)
		for _, y := range []float64{box[1].Lo, box[1].Lo + r.Float64()*box[1].Width(), box[1].Hi} {
			got, _ := p.Enclose(0.5, y)
			exact, _ := bound.Of(whole).Enclose(0.5, y)
			if got.Lo > exact.Lo || got.Hi < exact.Hi || got.Width() > 1e-9 {
				t.Fatalf("at %v: got %v, want %v", y, got, exact)
			}
		}
	}
	if p.Cost() > whole.Cost()/20 {
		t.Errorf("the cost went from %d to only %d", whole.Cost(), p.Cost())
	}
}

func TestWavesStayWhereTheirExactZeroMayMatter(t *testing.T) {
	for _, c := range []struct {
		name    string
		of      func(b *eval.Builder, x, waves eval.Ref) eval.Ref
		becomes bool
	}{
		{"a step", func(b *eval.Builder, _, waves eval.Ref) eval.Ref { return b.Apply(eval.Step, waves) }, false},
		{"a divisor", func(b *eval.Builder, x, waves eval.Ref) eval.Ref { return b.Apply(eval.Div, x, waves) }, false},
		{"0/0", func(b *eval.Builder, x, waves eval.Ref) eval.Ref { return b.Apply(eval.Div, waves, x) }, false},
		{"a plain quotient", func(b *eval.Builder, x, waves eval.Ref) eval.Ref {
			return b.Apply(eval.Div, waves, example.Line(b, 1, x, 2))
		}, true},
	} {
		whole := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref { return c.of(b, x[0], sawtooth(b, x[0], 100)) })
		if got := bound.Of(whole).Specialise(example.Unit).Abridge(example.Unit).SeriesTerms() > 0; got != c.becomes {
			t.Errorf("%s: the waves become a series is %v", c.name, got)
		}
	}
}

// T_n(1 + ε) exceeds 1 by about n²·ε, and so do the errors of a series that was made for [−1, 1].
func TestAnAbridgedSeriesHoldsItsValuesBeyondOne(t *testing.T) {
	whole := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Chebyshev(x[0], append(slices.Repeat([]eval.Ref{b.Const(0)}, 500), b.Const(1)))
	})
	for _, beyond := range []float64{0x1p-52, 1e-9, 1e-5, 1e-3} {
		box := eval.Box{{Lo: 0.99, Hi: 1 + beyond}}
		got, _ := bound.Of(whole).Abridge(box).Enclose(box[0].Hi)
		want := math.Cosh(500 * math.Acosh(box[0].Hi))
		if got.Lo > want*(1+1e-13) || got.Hi < want*(1-1e-13) {
			t.Errorf("at 1 + %v: %v misses %v", beyond, got, want)
		}
	}
}
