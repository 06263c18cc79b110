package eval_test

import (
	"math"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/fast"
	"approx/eval/internal/example"
	"approx/eval/interval"
)

func TestInterpolantsOfTheSquare(t *testing.T) {
	const cells = 64
	for name, p := range map[string]*eval.Program{"deep": example.SawtoothSquare(6), "shallow": example.HatSquare(cells)} {
		x, got := make([]float64, 5000), make([]float64, 5000)
		for i := range x {
			x[i] = math.Mod(float64(i)*math.Phi, 1)
		}
		fast.Of(p).Values(got, x)
		for i, x := range x {
			left := math.Floor(x*cells) / cells
			want := x*x + (x-left)*(left+1.0/cells-x)
			if math.Abs(got[i]-want) > 1e-14 || math.Abs(fast.Of(p).At(x)-want) > 1e-14 {
				t.Fatalf("%s at %v: batch %v, point %v, want %v", name, x, got[i], fast.Of(p).At(x), want)
			}
		}
	}
}

func TestAShallowNetworkCostsTheSameAtAnySize(t *testing.T) {
	if small, large := bound.Of(example.HatSquare(10)).Specialise(example.Unit).Cost(), bound.Of(example.HatSquare(10000)).Specialise(example.Unit).Cost(); small != large {
		t.Errorf("10 cells cost %d and 10,000 cost %d", small, large)
	}
}

func TestBreaks(t *testing.T) {
	p := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Apply(eval.Add, b.Apply(eval.Step, example.Line(b, 1, x[0], -0.25)), b.Apply(eval.Abs, example.Line(b, 1, b.Apply(eval.Mul, x[0], x[0]), -0.5)))
	})
	breaks, complete := fast.Of(p).Breaks(0, 1, 10)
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
	stairs := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref { return b.Apply(eval.Floor, example.Line(b, 10, x[0], 0)) })
	jump := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Apply(eval.Step, example.Line(b, 1, x[0], -0.3))
	})
	if !bound.Of(stairs).Open(0.3) || bound.Of(stairs).Open(0.5) || bound.Of(jump).Open(0.3) {
		t.Errorf("open: floor(10x) at 0.3 %v, at 0.5 %v; step(x − 0.3) at 0.3 %v", bound.Of(stairs).Open(0.3), bound.Of(stairs).Open(0.5), bound.Of(jump).Open(0.3))
	}
	arc := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Apply(eval.Sqrt, example.Line(b, -1, b.Apply(eval.Mul, x[0], x[0]), 2))
	})
	if got := fast.Of(arc).At(math.Sqrt2); got != 0 {
		t.Errorf("sqrt(2 − x²) at √2 is %v", got)
	}
	if _, defined := bound.Of(arc).Enclose(math.Sqrt2 + 1e-12); defined != eval.Undefined {
		t.Errorf("sqrt(2 − x²) is %v well past √2", defined)
	}
}

func TestUndefinedValuesAreNeverDropped(t *testing.T) {
	logarithm := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref { return b.Apply(eval.Log, x[0]) })
	for name, p := range map[string]*eval.Program{
		"cancelled": eval.Difference(logarithm, logarithm),
		"in a max": example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			return b.Apply(eval.Max, b.Const(5), b.Inline(logarithm, x))
		}),
		"compared": example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			return b.Apply(eval.Greater, b.Inline(logarithm, x), b.Const(9))
		}),
		"to the 0": example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			return b.Apply(eval.Pow, b.Inline(logarithm, x), b.Const(0))
		}),
	} {
		special, batch := bound.Of(p).Specialise(eval.Box{{Lo: -1, Hi: 1}}), make([]float64, 1)
		fast.From(special).Values(batch, []float64{-0.5})
		if _, defined := special.Enclose(-0.5); !math.IsNaN(fast.From(special).At(-0.5)) || !math.IsNaN(batch[0]) || defined != eval.Undefined {
			t.Errorf("%s: log(−1/2) gives %v, %v and %v", name, fast.From(special).At(-0.5), batch[0], defined)
		}
	}
}

func TestSeries(t *testing.T) {
	runge := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Apply(eval.Div, b.Const(1), example.Line(b, 25, b.Apply(eval.Mul, x[0], x[0]), 1))
	})
	if got, _, err := runge.Series(0, 4); err != nil || !slices.Equal(got, []float64{1, 0, -25, 0, 625}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, _, err := example.Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref { return b.Apply(eval.Abs, x[0]) }).Series(0, 2); err == nil {
		t.Error("abs has a series at 0")
	}
}

func TestChebyshevSeriesAreCosines(t *testing.T) {
	// T_3(x)·T_2(y), once nested and once as a product.
	p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		zero := b.Const(0)
		return b.Chebyshev(x[0], []eval.Ref{zero, zero, zero, b.Chebyshev(x[1], []eval.Ref{zero, zero, b.Const(1)})})
	})
	x, y := math.Cos(0.4), math.Cos(1.1)
	want, batch := math.Cos(3*0.4)*math.Cos(2*1.1), make([]float64, 1)
	fast.Of(p).Values(batch, []float64{x}, []float64{y})
	span, _ := bound.Of(p).Enclose(x, y)
	if near := interval.Point(want).Widen(1e-14); !near.Contains(batch[0]) || !near.Contains(fast.Of(p).At(x, y)) || !near.Contains(span.Lo) || !near.Contains(span.Hi) {
		t.Errorf("got %v, %v and %v, want %v", batch[0], fast.Of(p).At(x, y), span, want)
	}
}
