package bound

import (
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval"
	ref "approx/eval/internal/reference"
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/interval"
)

func TestAScanOfPiecesHoldsTheExactValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var space taylor.Space
	for range 600 {
		// The curve is slope·u + bend·u², which is exact as a model.
		space.Reset(1, 2)
		slope, bend := r.NormFloat64()*float64(r.IntN(2)), math.Round(r.NormFloat64()*64)*float64(r.IntN(2))
		u := space.Variable(0, wide.Of(0), wide.Of(1))
		square := space.Mul(&u, &u)
		sum := space.NewSum(wide.Of(0))
		sum.Add(wide.Of(slope), &u)
		sum.Add(wide.Of(bend), &square)
		smooth := sum.Total()
		line := eval.Line{Slope: wide.Of(r.NormFloat64() * float64(r.IntN(2))), Intercept: wide.Number{Hi: r.NormFloat64() * float64(r.IntN(2))}}
		if r.IntN(3) == 0 { // the line cancels the curve, so that only the curve's rounding is left
			line = eval.Line{Slope: wide.Of(-slope / 3)}
		}
		line.Intercept.Err = float64(r.IntN(3)/2) * 0x1p-20
		s := pieceScan{table: &eval.Table{Lines: []eval.Line{line}}, weight: wide.Of(1), curve: smooth.Curve(), radius: 3}
		side := interval.Interval{Lo: -3 * r.Float64(), Hi: 3 * r.Float64()}
		span, _, _ := s.run(side)
		for _, x := range []float64{side.Lo, side.Mid(), side.Hi} {
			at := ref.Div(ref.Exact(x), ref.Exact(3))
			value := ref.Mul(at, ref.Add(ref.Exact(slope), ref.Mul(ref.Exact(bend), at)))
			value.Add(value, ref.Mul(ref.Exact(line.Slope.Hi), ref.Exact(x)))
			value.Add(value, ref.Exact(line.Intercept.Hi, line.Intercept.Err))
			if !ref.Between(value, span.Lo, span.Hi) {
				t.Fatalf("%v·u + %v·u² + %v on %v leaves %v at %v", slope, bend, line, side, span, x)
			}
		}
	}
}

func TestALinearFunctionKeepsTheErrorsOfItsWeights(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 300 {
		// At the top corner of the box every error counts in full.
		var area region
		area.box = eval.Box{{Lo: r.Float64(), Hi: 1 + r.Float64()}, {Lo: 0, Hi: r.Float64()}}
		area.frame()
		l := linear{bias: wide.Number{Err: float64(r.IntN(2)) * r.Float64()}}
		errors, value := ref.Exact(l.bias.Err), ref.Exact(l.bias.Err)
		for axis, side := range area.box {
			w := wide.Number{Hi: r.NormFloat64(), Err: float64(r.IntN(2)) * 0x1p-30 * r.Float64()}
			l.weights[axis] = w
			errors.Add(errors, ref.Mul(ref.Exact(w.Err), ref.Exact(side.Hi)))
			value.Add(value, ref.Mul(ref.Exact(w.Hi, w.Err), ref.Exact(side.Hi)))
		}
		_, slack := l.nominal(area.box)
		if !ref.Near(errors, slack) {
			t.Fatalf("%v on %v can be further than %v from its nominal value", l, area.box, slack)
		}
		slope, centre := area.local(&l)
		if !ref.Near(value, centre.Err, centre.Hi, centre.Lo, slope[0], slope[1]) {
			t.Fatalf("%v on %v is not %v + %v·u", l, area.box, centre, slope)
		}
	}
}

func TestALinesCeilingKeepsItsErrors(t *testing.T) {
	line := eval.Line{Slope: wide.Number{Hi: 1, Err: 0x1p-30}, Intercept: wide.Number{Err: 0x1p-20}}
	top := new(ends).ceiling(eval.Box{{Hi: 3}}, 0, line).Hi
	if !ref.Between(ref.Exact(3, 3*0x1p-30, 0x1p-20), 0, top) {
		t.Errorf("%v can be above %v at 3", line, top)
	}
}

func TestNoBandIsWiderThanPromised(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	for range 300 {
		size := 1 + r.Float64()
		b := Bands{domain: eval.Box{{Hi: size}}, offsets: func() []float64 { return []float64{size} }}
		window, ok := b.window(0, interval.Point(size*r.Float64()))
		if !ok || !ref.Near(ref.Exact(window.Hi, -window.Lo), 0x1p-48*size) {
			t.Fatalf("on [0, %v] the window %v is missing, or wider than 2⁻⁴⁸ of that", size, window)
		}
	}
}

func TestTheLaterOfTwoEndsInDoubtfulOrderIsEnclosed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	for range 300 {
		end := func() wide.Number {
			return wide.Number{Hi: 1, Lo: 0x1p-100 * r.NormFloat64(), Err: 0x1p-100 * r.Float64()}
		}
		a, b := end(), end()
		got := greater(a, b)
		for _, sign := range []float64{1, -1} {
			later, other := ref.Exact(a.Hi, a.Lo, sign*a.Err), ref.Exact(b.Hi, b.Lo, sign*b.Err)
			if other.Cmp(later) > 0 {
				later = other
			}
			if !ref.Near(later, got.Err, got.Hi, got.Lo) {
				t.Fatalf("the greater of %v and %v need not be within %v", a, b, got)
			}
		}
	}
}

func TestALineStaysWithinItsSlack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	for range 300 {
		line := eval.Line{Slope: wide.Number{Err: 0x1p-10 * r.Float64()}, Intercept: wide.Number{Err: r.Float64()}}
		side := interval.Interval{Lo: -r.Float64()}
		_, slack := nominalLine(line, side)
		if !ref.Near(ref.Add(ref.Exact(line.Intercept.Err), ref.Mul(ref.Exact(line.Slope.Err), ref.Exact(-side.Lo))), slack) {
			t.Fatalf("%v on %v can be further than %v from its nominal value", line, side, slack)
		}
	}
}
