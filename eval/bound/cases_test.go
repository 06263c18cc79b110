package bound_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/example"
	"approx/eval/interval"
)

// randomPatch returns a small box that the unit circle crosses.
func randomPatch(r *rand.Rand) eval.Box {
	angle, radius := 2*math.Pi*r.Float64(), math.Ldexp(1, -1-r.IntN(12))
	side := func(x float64) interval.Interval { return interval.Point(x + radius*(r.Float64()-0.5)).Widen(radius) }
	return eval.Box{side(math.Cos(angle)), side(math.Sin(angle))}
}

func pointIn(r *rand.Rand, box eval.Box) []float64 {
	x := make([]float64, len(box))
	for axis, side := range box {
		x[axis] = min(side.Lo+min(max(1.2*r.Float64()-0.1, 0), 1)*(side.Hi-side.Lo), side.Hi)
	}
	return x
}

func wantValuesHeld(t *testing.T, r *rand.Rand, p *eval.Program, box eval.Box) interval.Interval {
	t.Helper()
	var a bound.Analyser
	cell := bound.NewCell(bound.Of(p), box)
	a.Enter(&cell)
	span := a.Enclose(2 + r.IntN(3)).Range
	for range 100 {
		x := pointIn(r, box)
		v, _ := bound.Of(p).Enclose(x...)
		if v.Lo > span.Hi || v.Hi < span.Lo {
			t.Fatalf("%v at %v is outside %v", v, x, span)
		}
	}
	return span
}

func TestMultipliersHoldEveryValueBesideACurvedJump(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 5))
	for trial := range 400 {
		p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			size := b.Affine(0, []float64{1, 1}, []eval.Ref{b.Apply(eval.Mul, x[0], x[0]), b.Apply(eval.Mul, x[1], x[1])})
			if trial%2 == 0 {
				size = b.Apply(eval.Sqrt, size)
			}
			branch := func() eval.Ref {
				return b.Apply(eval.Sin, b.Affine(r.NormFloat64(), []float64{r.NormFloat64(), r.NormFloat64()}, x))
			}
			return b.Apply(eval.Select, b.Apply([]eval.Op{eval.Less, eval.LessEqual}[r.IntN(2)], size, b.Const(1)), branch(), branch())
		})
		wantValuesHeld(t, r, p, randomPatch(r))
	}
}

// The area under the parabola y = x² in a box is a cubic in its corners.
func TestAnIntegralAcrossACurvedJumpIsOfSecondOrder(t *testing.T) {
	p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		return b.Apply(eval.LessEqual, x[1], b.Apply(eval.Mul, x[0], x[0]))
	})
	for _, h := range []float64{0x1p-3, 0x1p-6, 0x1p-12} {
		var a bound.Analyser
		cell := bound.NewCell(bound.Of(p), eval.Box{{Lo: 1, Hi: 1 + h}, {Lo: 1, Hi: 1 + 4*h}})
		a.Enter(&cell)
		a.Enclose(3)
		for _, magnitude := range []bool{false, true} {
			got, want := a.Integral(magnitude), (1+h/3)/4
			if !got.Contains(want) || got.Width() > h {
				t.Errorf("on a side of %v got %v, want a tight enclosure of %v", h, got, want)
			}
		}
	}
}

func TestAScanOfAGridHoldsEveryValue(t *testing.T) {
	const cells = 64
	r := rand.New(rand.NewPCG(3, 5))
	count := func(first, step float64, n int) (values []float64) {
		for i := range n {
			values = append(values, first+step*float64(i))
		}
		return values
	}
	for trial := range 60 {
		noise := float64(trial%2) * r.Float64() / cells
		var values []float64
		for cell := range cells * cells {
			values = append(values, math.Sin(float64(cell/cells+cell%cells+1)/cells)+noise*r.NormFloat64())
		}
		p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
			slab := func(x eval.Ref) eval.Ref { return b.Steps(x, count(1.0/cells, 1.0/cells, cells-1), count(0, 1, cells)) }
			index := b.Affine(0, []float64{cells, 1}, []eval.Ref{slab(x[0]), slab(x[1])})
			target := b.Apply(eval.Sin, b.Affine(0, []float64{1, 1}, x))
			return b.Affine(0, []float64{1, -1}, []eval.Ref{b.Steps(index, count(0.5, 1, cells*cells-1), values), target})
		})
		side := func() interval.Interval { return interval.Point(0.1 + 0.8*r.Float64()).Widen(4.0 / cells) }
		span := wantValuesHeld(t, r, p, eval.Box{side(), side()})
		if noise == 0 && span.Mag() > 1.7/cells {
			t.Errorf("got %v for an error of at most 1/%d", span, cells)
		}
	}
}
