package eval

import (
	"math"
	"slices"
	"testing"

	"approx/eval/interval"
)

var unit = Box{{Lo: 0, Hi: 1}}

// build returns the program that f makes of dim variables.
func build(dim int, f func(b *Builder, x []Ref) Ref) *Program {
	b := NewBuilder(dim)
	return b.Program(f(b, b.Vars()))
}

// sawtoothSquare is x − Σ s_k(x)/4^k, which interpolates x² at the multiples of 2^−levels.
func sawtoothSquare(levels int) *Program {
	return build(1, func(b *Builder, x []Ref) Ref {
		weights, args := []float64{1}, []Ref{x[0]}
		tooth, inputs := []float64{1}, []Ref{x[0]}
		for k := 1; k <= levels; k++ {
			inputs = []Ref{b.relu(b.Affine(0, tooth, inputs)), b.relu(b.Affine(-0.5, tooth, inputs))}
			tooth = []float64{2, -4}
			weights, args = append(weights, -2*math.Pow(4, float64(-k)), 4*math.Pow(4, float64(-k))), append(args, inputs...)
		}
		return b.Affine(0, weights, args)
	})
}

// hatSquare interpolates x² at the multiples of 1/cells with one layer of ReLUs.
func hatSquare(cells int) *Program {
	return build(1, func(b *Builder, x []Ref) Ref {
		var weights []float64
		var args []Ref
		for i := range cells {
			weights = append(weights, float64(min(i+1, 2))/float64(cells))
			args = append(args, b.relu(b.line(1, x[0], -float64(i)/float64(cells))))
		}
		return b.Affine(0, weights, args)
	})
}

func TestInterpolantsOfTheSquare(t *testing.T) {
	const cells = 64
	for name, p := range map[string]*Program{"deep": sawtoothSquare(6), "shallow": hatSquare(cells)} {
		if pieces, ok := p.Pieces(0, 1, 1e-12, 1000); !ok || pieces != cells {
			t.Errorf("%s: %d pieces (%v), want %d", name, pieces, ok, cells)
		}
		if _, ok := p.Pieces(0, 1, 1e-12, cells/2); ok {
			t.Errorf("%s: counted pieces past the limit", name)
		}
		x, got := make([]float64, 5000), make([]float64, 5000)
		for i := range x {
			x[i] = math.Mod(float64(i)*math.Phi, 1)
		}
		p.Values(got, x)
		for i, x := range x {
			left := math.Floor(x*cells) / cells
			want := x*x + (x-left)*(left+1.0/cells-x)
			if math.Abs(got[i]-want) > 1e-14 || math.Abs(p.At(x)-want) > 1e-14 {
				t.Fatalf("%s at %v: batch %v, point %v, want %v", name, x, got[i], p.At(x), want)
			}
		}
	}
}

func TestAShallowNetworkCostsTheSameAtAnySize(t *testing.T) {
	if small, large := hatSquare(10).Specialise(unit).Cost(), hatSquare(10000).Specialise(unit).Cost(); small != large {
		t.Errorf("10 cells cost %d and 10,000 cost %d", small, large)
	}
}

func TestBreaks(t *testing.T) {
	p := build(1, func(b *Builder, x []Ref) Ref {
		return b.plus(b.step(b.line(1, x[0], -0.25)), b.Apply(Abs, b.line(1, b.mul(x[0], x[0]), -0.5)))
	})
	breaks, complete := p.Breaks(0, 1, 10)
	if !complete || len(breaks) < 2 || breaks[0] != 0.25 {
		t.Fatalf("got %v, %v", breaks, complete)
	}
	for _, at := range breaks[1:] {
		if math.Abs(at-math.Sqrt2/2) > 1e-15 {
			t.Errorf("a break at %v, want 1/√2", at)
		}
	}
}

func TestRoundingGetsTheBenefitOfTheDoubt(t *testing.T) {
	stairs := build(1, func(b *Builder, x []Ref) Ref { return b.floor(b.line(10, x[0], 0)) })
	jump := build(1, func(b *Builder, x []Ref) Ref { return b.step(b.line(1, x[0], -0.3)) })
	if !stairs.Open(0.3) || stairs.Open(0.5) || jump.Open(0.3) {
		t.Errorf("open: floor(10x) at 0.3 %v, at 0.5 %v; step(x − 0.3) at 0.3 %v", stairs.Open(0.3), stairs.Open(0.5), jump.Open(0.3))
	}
	arc := build(1, func(b *Builder, x []Ref) Ref { return b.Apply(Sqrt, b.line(-1, b.mul(x[0], x[0]), 2)) })
	if got := arc.At(math.Sqrt2); got != 0 {
		t.Errorf("sqrt(2 − x²) at √2 is %v", got)
	}
	if _, defined := arc.Enclose(math.Sqrt2 + 1e-12); defined != Undefined {
		t.Errorf("sqrt(2 − x²) is %v well past √2", defined)
	}
}

func TestUndefinedValuesAreNeverDropped(t *testing.T) {
	logarithm := build(1, func(b *Builder, x []Ref) Ref { return b.Apply(Log, x[0]) })
	for name, p := range map[string]*Program{
		"cancelled": Difference(logarithm, logarithm),
		"in a max":  build(1, func(b *Builder, x []Ref) Ref { return b.max(b.Const(5), b.Inline(logarithm, x)) }),
		"compared":  build(1, func(b *Builder, x []Ref) Ref { return b.Apply(Greater, b.Inline(logarithm, x), b.Const(9)) }),
		"to the 0":  build(1, func(b *Builder, x []Ref) Ref { return b.pow(b.Inline(logarithm, x), b.Const(0)) }),
	} {
		special, batch := p.Specialise(Box{{Lo: -1, Hi: 1}}), make([]float64, 1)
		special.Values(batch, []float64{-0.5})
		if _, defined := special.Enclose(-0.5); !math.IsNaN(special.At(-0.5)) || !math.IsNaN(batch[0]) || defined != Undefined {
			t.Errorf("%s: log(−1/2) gives %v, %v and %v", name, special.At(-0.5), batch[0], defined)
		}
	}
}

func TestSeries(t *testing.T) {
	runge := build(1, func(b *Builder, x []Ref) Ref { return b.div(b.Const(1), b.line(25, b.mul(x[0], x[0]), 1)) })
	if got, _, err := runge.Series(0, 4); err != nil || !slices.Equal(got, []float64{1, 0, -25, 0, 625}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, _, err := build(1, func(b *Builder, x []Ref) Ref { return b.Apply(Abs, x[0]) }).Series(0, 2); err == nil {
		t.Error("abs has a series at 0")
	}
}

func TestPolynomial(t *testing.T) {
	// (x + y)² − x² − y² = 2xy
	p := build(2, func(b *Builder, x []Ref) Ref {
		square := func(r Ref) Ref { return b.mul(r, r) }
		return b.sub(b.sub(square(b.plus(x[0], x[1])), square(x[0])), square(x[1]))
	})
	terms, ok := p.Polynomial()
	if !ok || len(terms) != 1 || terms[0].Coefficient != 2 || !slices.Equal(terms[0].Powers, []int{1, 1}) {
		t.Errorf("got %v, %v", terms, ok)
	}
}

func TestChebyshevSeriesAreCosines(t *testing.T) {
	// T_3(x)·T_2(y), once nested and once as a product.
	p := build(2, func(b *Builder, x []Ref) Ref {
		zero := b.Const(0)
		return b.Chebyshev(x[0], []Ref{zero, zero, zero, b.Chebyshev(x[1], []Ref{zero, zero, b.Const(1)})})
	})
	x, y := math.Cos(0.4), math.Cos(1.1)
	want, batch := math.Cos(3*0.4)*math.Cos(2*1.1), make([]float64, 1)
	p.Values(batch, []float64{x}, []float64{y})
	span, _ := p.Enclose(x, y)
	if near := interval.Point(want).Widen(1e-14); !near.Contains(batch[0]) || !near.Contains(p.At(x, y)) || !near.Contains(span.Lo) || !near.Contains(span.Hi) {
		t.Errorf("got %v, %v and %v, want %v", batch[0], p.At(x, y), span, want)
	}
}
