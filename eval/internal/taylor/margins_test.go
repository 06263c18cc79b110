package taylor

// These tests hold each operation to exact arithmetic, on models whose errors are either absent, so that
// only rounding is left to cover, or attained.

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval/internal/polytope"
	ref "approx/eval/internal/reference"
	"approx/eval/internal/wide"
	"approx/eval/interval"
	"approx/eval/jet"
)

type number = *big.Float

// trial is one random experiment, at a point u of the cube.
type trial struct {
	*testing.T
	*rand.Rand
	Space
	u    []float64
	size float64 // of the models; some products and some sums underflow
}

func tryMany(t *testing.T, count, dim int, check func(*trial)) {
	x := &trial{T: t, Rand: rand.New(rand.NewPCG(1, 1))}
	for range count {
		x.Reset(max(dim, 1+x.IntN(2)*(1-min(dim, 1))), 1+x.IntN(5))
		x.size = []float64{1, 1, 1, 0x1p-535, 0x1p-1065}[x.IntN(5)]
		x.u = make([]float64, x.dim)
		for axis := range x.u {
			x.u[axis] = []float64{1, -1, 1, -1, 2*x.Float64() - 1}[x.IntN(5)]
		}
		check(x)
	}
}

func (x *trial) sign() float64 { return float64(1 - 2*x.IntN(2)) }

// sometimes returns a random number of that size, or 0.
func (x *trial) sometimes(size float64) float64 {
	if x.IntN(3) > 0 {
		return 0
	}
	return size * x.Float64()
}

// number returns a Number and one of the furthest reals that it stands for.
func (x *trial) number(size float64) (wide.Number, number) {
	n := wide.Of(size * x.NormFloat64())
	if x.IntN(4) == 0 {
		n = wide.Of(0)
	}
	n = n.Add(wide.Of(x.sometimes(n.Hi * 0x1p-53)))
	n.Err = x.sometimes(size * 0x1p-20)
	return n, ref.Exact(n.Hi, n.Lo, x.sign()*n.Err)
}

func (x *trial) polynomial(size float64) poly {
	p := x.blank(x.IntN(x.order + 1))
	for i := 1; i < len(p.terms); i++ {
		p.terms[i] = size * x.NormFloat64()
	}
	p.spread = magnitude(p.terms)
	return p
}

// model returns a model and one of the furthest values that it allows at u.
func (x *trial) model(size float64) (Model, number) {
	centre, value := x.number(size)
	m := Model{Centre: centre, Tail: x.sometimes(size), poly: x.polynomial(size)}
	return m, ref.Add(ref.Add(value, x.at(m.terms, x.u)), ref.Exact(x.sign()*m.Tail))
}

func (x *trial) at(terms, u []float64) number {
	sum := ref.Exact()
	for i, c := range terms {
		term := ref.Exact(c)
		for axis, power := range x.monomials[i].powers {
			for range power {
				term.Mul(term, big.NewFloat(u[axis]))
			}
		}
		sum.Add(sum, term)
	}
	return sum
}

func (x *trial) wantHeld(m Model, value number) {
	x.Helper()
	miss := ref.Sub(ref.Sub(value, x.at(m.terms, x.u)), ref.Exact(m.Centre.Hi, m.Centre.Lo))
	if ref.Abs(miss).Cmp(ref.Exact(m.Centre.Err, m.Tail)) > 0 {
		x.Fatalf("%+v misses by %v at %v", m, ref.Float(miss), x.u)
	}
	sum := ref.Exact()
	for _, c := range m.terms {
		sum.Add(sum, big.NewFloat(math.Abs(c)))
	}
	if !ref.Between(sum, 0, m.spread) {
		x.Fatalf("the terms of %+v add up to more than its spread", m)
	}
}

func TestAVariableHoldsItsExactValue(t *testing.T) {
	tryMany(t, 300, 1, func(x *trial) {
		radius, exact := x.number(1)
		if radius.Hi > 0 {
			x.wantHeld(x.Variable(0, wide.Of(0), radius), ref.Mul(exact, ref.Exact(x.u[0])))
		}
	})
}

func TestSumsHoldTheExactValue(t *testing.T) {
	tryMany(t, 1500, 0, func(x *trial) {
		sum, want := x.NewSum(wide.Of(0)), ref.Exact()
		for range 1 + x.IntN(2) {
			weight, w := x.number(1)
			m, value := x.model(x.size)
			sum.Add(weight, &m)
			want.Add(want, ref.Mul(w, value))
		}
		x.wantHeld(sum.Total(), want)
	})
}

func TestALongSumLosesNoSmallTail(t *testing.T) {
	tryMany(t, 1, 1, func(x *trial) {
		const count, small = 100, 0x1p-54
		sum := x.NewSum(wide.Of(0))
		sum.Add(wide.Of(1), &Model{Tail: 1})
		for range count {
			sum.Add(wide.Of(1), &Model{Tail: small})
		}
		x.wantHeld(sum.Total(), ref.Exact(1, count*small))
	})
}

func TestProductsHoldTheExactValue(t *testing.T) {
	tryMany(t, 3000, 0, func(x *trial) {
		a, left := x.model(x.size)
		b, right := x.model(x.size)
		x.wantHeld(x.Mul(&a, &b), ref.Mul(left, right))
	})
}

func TestPolynomialProductsLoseNoMoreThanTheyReport(t *testing.T) {
	tryMany(t, 500, 0, func(x *trial) {
		a, b, product := x.polynomial(x.size), x.polynomial(x.size), x.blank(x.order)
		lost := x.multiply(&product, &a, &b)
		if !ref.Near(ref.Sub(ref.Mul(x.at(a.terms, x.u), x.at(b.terms, x.u)), x.at(product.terms, x.u)), lost) {
			x.Fatalf("%v times %v is not within %v of %v", a, b, lost, product)
		}
	})
}

func TestReluHoldsAtTheEndsAndTheKink(t *testing.T) {
	tryMany(t, 1000, 1, func(x *trial) {
		lo, hi := -x.size*(0.01+x.Float64()), x.size*(0.01+x.Float64())
		for _, v := range []float64{lo, 0, hi} {
			m := Constant(wide.Of(v))
			x.wantHeld(x.Relu(&m, lo, hi), ref.Exact(max(v, 0)))
		}
	})
}

func TestAComposedPolynomialHoldsTheExactValue(t *testing.T) {
	tryMany(t, 3000, 0, func(x *trial) {
		m, value := x.model(1)
		e := Expansion{About: m.Centre.Hi, At: make(jet.Series, 2+x.IntN(x.order))}
		want := ref.Exact()
		for k := len(e.At) - 1; k >= 0; k-- {
			c := x.size * x.NormFloat64()
			e.At[k] = interval.Interval{Lo: c, Hi: c + x.sometimes(x.size)}
			want = ref.Add(ref.Mul(want, ref.Sub(value, ref.Exact(e.About))), ref.Exact(c))
		}
		x.wantHeld(x.Compose(&e, &m, 0), want)
	})
}

func TestAChebyshevSeriesHoldsTheExactValue(t *testing.T) {
	tryMany(t, 2000, 0, func(x *trial) {
		argument, at := x.model(0.1)
		if !ref.Between(at, -1, 1) {
			return
		}
		coefficients, want := make([]Model, 1+x.IntN(3)), ref.Exact()
		basis, before := ref.Exact(1), at
		for k := range coefficients {
			var c number
			coefficients[k], c = x.model(x.size)
			want.Add(want, ref.Mul(c, basis))
			basis, before = ref.Sub(ref.Mul(ref.Add(at, at), basis), before), basis
		}
		x.wantHeld(x.Chebyshev(&argument, len(coefficients)-1, func(k int) *Model { return &coefficients[k] }, 1, math.Inf(1)), want)
	})
}

// A series with one term more than the order keeps is cut by exactly what the model says, so the other margins show.
func TestARoughChebyshevSeriesHoldsTheExactValue(t *testing.T) {
	made := 0
	tryMany(t, 4000, 0, func(x *trial) {
		centre, at := x.number(0.3)
		axis, radius := x.IntN(x.dim), math.Ldexp(x.Float64(), -1-x.IntN(12))
		argument := x.Variable(axis, centre, wide.Of(radius))
		argument.Tail = x.sometimes(0x1p-20)
		at = ref.Add(ref.Add(at, ref.Exact(x.sign()*argument.Tail)), ref.Mul(ref.Exact(radius), ref.Exact(x.u[axis])))
		series := make([]float64, x.order+2+x.IntN(2)*x.IntN(8))
		for k := range series {
			series[k] = x.size * x.NormFloat64()
		}
		m, ok := x.RoughChebyshev(&argument, series, 1)
		if ok && ref.Between(at, -1, 1) {
			made++
			x.wantHeld(m, ref.Chebyshev(series, at))
		}
	})
	if made < 500 {
		t.Errorf("only %d models were made", made)
	}
}

func TestRangeAndMaximumHoldTheExactValue(t *testing.T) {
	tryMany(t, 3000, 0, func(x *trial) {
		m, value := x.model(x.size)
		span := x.Range(&m, nil)
		if !ref.Between(value, span.Lo, span.Hi) {
			x.Fatalf("%+v leaves %v at %v", m, span, x.u)
		}
		m.Centre = wide.Of(0)
		upper := x.Maximum(&m, 1, nil, x.u)
		if !ref.Between(ref.Add(x.at(m.terms, x.u), ref.Exact(m.Tail)), math.Inf(-1), upper) {
			x.Fatalf("%+v is above %v at %v", m, upper, x.u)
		}
		lo, hi := x.rest(&m, 1)
		if !ref.Between(x.at(m.terms, x.u), lo, hi) {
			x.Fatalf("the terms of %+v leave [%v, %v] at %v", m, lo, hi, x.u)
		}
	})
}

func TestACurveBoundsItsRoundingItsBendAndItsTop(t *testing.T) {
	tryMany(t, 1000, 1, func(x *trial) {
		m := Model{poly: x.polynomial(x.size)}
		c := m.Curve()
		if !ref.Near(x.at(m.terms, x.u), c.Rounding, c.At(x.u[0]*(1-0x1p-51))) {
			x.Fatalf("%v is rounded by more than %v at %v", m.terms, c.Rounding, x.u)
		}
		bend := ref.Exact()
		for k := m.degree; k >= 2; k-- {
			bend = ref.Add(ref.Mul(bend, ref.Exact(x.u[0])), ref.Mul(ref.Exact(m.terms[k]), ref.Exact(float64(k*(k-1)))))
		}
		if !ref.Between(bend, c.Bend.Lo, c.Bend.Hi) {
			x.Fatalf("the bend of %v leaves %v at %v", m.terms, c.Bend, x.u)
		}
		upper, _, _ := c.maximum(1, 0)
		if !ref.Between(x.at(m.terms, x.u), math.Inf(-1), upper) {
			x.Fatalf("%v is above %v at %v", m.terms, upper, x.u)
		}
	})
}

func TestIntegralsHoldTheExactValue(t *testing.T) {
	var half polytope.Polytope
	half.Clip(2, []polytope.Plane{{Normal: polytope.Vector{1}}})
	tryMany(t, 500, 2, func(x *trial) {
		m := Model{poly: x.polynomial(x.size)}
		// The mean of uⁿ is 1/(n + 1) on [0, 1], and on [−1, 1] if n is even.
		onCube, onHalf := ref.Of(0), ref.Of(0)
		for i, c := range m.terms {
			a, b := float64(x.monomials[i].powers[0]), float64(x.monomials[i].powers[1])
			mean := ref.Div(ref.Of(c*(1-math.Mod(b, 2))), ref.Of((a+1)*(b+1)))
			onCube.Add(onCube, ref.Mul(mean, ref.Of(1-math.Mod(a, 2))))
			onHalf.Add(onHalf, ref.Mul(mean, ref.Of(0.5)))
		}
		whole, _ := x.Integral(&m, nil)
		part, share := x.Integral(&m, &half)
		if !ref.Within(onCube, whole.Lo, whole.Hi) || !ref.Within(onHalf, part.Lo, part.Hi) || !share.Contains(0.5) {
			x.Fatalf("%v has the integrals %v and %v, on a share of %v", m.terms, whole, part, share)
		}
	})
}

// Random roundings mostly cancel. Here every term is a few subnormals, and all round the same way.
func TestUnderflowInEveryTermIsCovered(t *testing.T) {
	const least = math.SmallestNonzeroFloat64
	x := &trial{T: t}
	filled := func(dim int, coefficient float64) Model {
		x.Reset(dim, maxOrder)
		x.u = slices.Repeat([]float64{1}, dim)
		m := Model{poly: x.blank(x.order)}
		for i := 1; i < len(m.terms); i++ {
			m.terms[i] = coefficient
		}
		m.spread = magnitude(m.terms)
		return m
	}

	m, factor := filled(3, least), Constant(wide.Of(0.49))
	product := ref.Mul(ref.Exact(0.49), x.at(m.terms, x.u))
	x.wantHeld(x.Mul(&m, &factor), product)
	x.wantHeld(x.Chebyshev(&factor, 1, func(k int) *Model { return []*Model{{}, &m}[k] }, 1, math.Inf(1)), product)

	// The means of the three squares alone add up to 1, and those of the other even terms to more than that.
	integral, _ := x.Integral(&m, nil)
	if integral.Hi < 2*least {
		t.Errorf("the integral %v is too small", integral)
	}

	m = filled(1, 4*least)
	curve := m.Curve()
	if !ref.Near(x.at(m.terms, []float64{0.99}), curve.Rounding, curve.At(0.99)) {
		t.Errorf("the curve is rounded by more than %v", curve.Rounding)
	}

	// Each of 16 axes has u − u², whose top is 1/4.
	m = filled(16, 0)
	for axis := range x.dim {
		m.terms[1+axis] = least
		m.terms[x.monomials[1+axis].products[1+axis]] = -least
	}
	m.spread = magnitude(m.terms)
	upper := x.Maximum(&m, 1, nil, x.u)
	if upper < 4*least {
		t.Errorf("the maximum %v is too small", upper)
	}
}

func TestALargeRemainderSwallowsNoSmallTail(t *testing.T) {
	tryMany(t, 1, 1, func(x *trial) {
		identity := Expansion{At: jet.Series{interval.Point(0), interval.Point(1)}}
		x.wantHeld(x.Compose(&identity, &Model{Tail: 0x1p-60}, 1), ref.Exact(1, 0x1p-60))
	})
}
