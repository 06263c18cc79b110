package expansion

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
	"approx/eval/interval"
)

func holds(x interval.Interval, v *big.Float) bool {
	return big.NewFloat(x.Lo).Cmp(v) <= 0 && v.Cmp(big.NewFloat(x.Hi)) <= 0
}

func TestExactNumbersKeepTheirDigits(t *testing.T) {
	third := Float(1).Div(Float(3))
	if !third.Mul(Float(3)).Sub(Float(1)).Is(0) || !holds(third.Span(), ref.Div(ref.Of(1), ref.Of(3))) {
		t.Errorf("1/3 is %v", third.Span())
	}
	for _, k := range []float64{1, 2, -7, 1000} {
		nearest := k * math.Pi / 2
		gap := QuarterTurns(k).Sub(Float(nearest)).Span()
		want := ref.Sub(ref.Mul(ref.Pi(), ref.Of(k/2)), ref.Of(nearest))
		if !holds(gap, want) || gap.Width() > 1e-13*gap.Mag() {
			t.Errorf("%v·π/2 less its float is %v, want %v", k, gap, want)
		}
	}
	for _, c := range []float64{1e-300, 1e300} {
		cube := Float(c).Mul(Float(c)).Mul(Float(-c))
		if !holds(cube.Span(), ref.Mul(ref.Mul(ref.Of(c), ref.Of(c)), ref.Of(-c))) {
			t.Errorf("−%v³ is %v", c, cube.Span())
		}
	}
}

// A sample is a function's expansion, and its value at one t to 200 bits.
type sample struct {
	Expansion
	value *big.Float
}

func randomSample(r *rand.Rand, s *Side, at float64, depth int) sample {
	if depth == 0 {
		c := []float64{0, 0, 1, -1, 0.7}[r.IntN(5)]
		return sample{Line(Float(c), 3), ref.Add(ref.Of(c), ref.Mul(ref.Of(3), ref.Of(at)))}
	}
	x, y := randomSample(r, s, at, depth-1), randomSample(r, s, at, r.IntN(depth))
	if !x.known || !y.known || math.Abs(ref.Float(x.value)) > 1e4 {
		return sample{}
	}
	power := []float64{-0.9, 0.5, 1.3}[r.IntN(3)]
	rules := []struct {
		expand func() Expansion
		value  func() *big.Float
	}{
		{func() Expansion { return s.Add(x.Expansion, s.neg(y.Expansion)) }, func() *big.Float { return ref.Sub(x.value, y.value) }},
		{func() Expansion { return s.Mul(x.Expansion, y.Expansion) }, func() *big.Float { return ref.Mul(x.value, y.value) }},
		{func() Expansion { return s.Div(x.Expansion, y.Expansion) }, func() *big.Float { return ref.Div(x.value, y.value) }},
		{func() Expansion { return s.Square(x.Expansion) }, func() *big.Float { return ref.Mul(x.value, x.value) }},
		{func() Expansion { return s.Abs(x.Expansion) }, func() *big.Float { return new(big.Float).Abs(x.value) }},
		{func() Expansion { return s.Log(x.Expansion) }, func() *big.Float { return ref.Log(x.value) }},
		{func() Expansion { return s.Log(s.neg(x.Expansion)) }, func() *big.Float { return ref.Log(new(big.Float).Neg(x.value)) }},
		{func() Expansion { return s.Exp(x.Expansion) }, func() *big.Float { return ref.Exp(x.value) }},
		{func() Expansion { return s.Exp(s.neg(s.Div(y.Expansion, Line(Float(0), 1)))) }, func() *big.Float {
			return ref.Exp(ref.Of(0).Neg(minOf(ref.Div(y.value, ref.Of(at)), ref.Of(1e4))))
		}},
		{func() Expansion { return s.Sin(x.Expansion) }, func() *big.Float { return ref.Sin(x.value) }},
		{func() Expansion { return s.Cos(x.Expansion) }, func() *big.Float { return ref.Cos(x.value) }},
		{func() Expansion { return s.Asin(x.Expansion) }, func() *big.Float { return ref.Asin(x.value) }},
		{func() Expansion { return s.pow(x.Expansion, Float(power)) }, func() *big.Float { return ref.Pow(x.value, ref.Of(power)) }},
	}
	rule := rules[r.IntN(len(rules))]
	e := rule.expand()
	if !e.known || len(e.terms) == 0 || x.value.Sign() == 0 || y.value.Sign() == 0 {
		return sample{}
	}
	return sample{e, rule.value()}
}

func minOf(a, b *big.Float) *big.Float {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func TestExpansionsHoldTheExactValue(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	checked := 0
	for range 4000 {
		reach := math.Ldexp(1, -2-r.IntN(8))
		at := reach * math.Pow(0.5, float64(r.IntN(3)*r.IntN(3)))
		s := NewSide(reach, 2+r.IntN(4))
		x := randomSample(r, s, at, 1+r.IntN(3))
		if !x.known {
			continue
		}
		checked++
		var sum interval.Interval
		for _, term := range x.terms {
			sum = sum.Add(term.c.span.Mul(term.at(at)))
		}
		// The reference is off by up to 2⁻¹⁵⁰ where an expansion is exact, as for t/t.
		if !holds(sum.Widen(0x1p-150), x.value) || !holds(s.Range(x.Expansion).Widen(0x1p-150), x.value) {
			t.Fatalf("%+v is %v at %v and has the range %v, but the value is %v", x.terms, sum, at, s.Range(x.Expansion), x.value)
		}
	}
	if checked < 1500 {
		t.Errorf("only %d expansions were known", checked)
	}
}

func TestIntegralsOfMonomials(t *testing.T) {
	const b = 0x1p-6
	logB := ref.Log(ref.Of(1 / b))
	root := ref.Sqrt(logB)
	for _, c := range []struct {
		p, q float64
		want *big.Float
	}{
		{-0.5, 0, ref.Of(0.25)},
		{-0.5, 1, ref.Add(ref.Div(logB, ref.Of(4)), ref.Of(0.5))},
		{-1, -3, ref.Div(ref.Of(0.5), ref.Mul(logB, logB))},
		// With t = exp(−u²) these are the tails of 2·exp(−u²) and of 2u²·exp(−u²).
		{0, -0.5, ref.Mul(ref.Sqrt(ref.Pi()), ref.Erfc(root))},
		{0, 0.5, ref.Add(ref.Mul(ref.Of(b), root), ref.Mul(ref.Sqrt(ref.Div(ref.Pi(), ref.Of(4))), ref.Erfc(root)))},
	} {
		got := monomial{Float(c.p), Float(c.q)}.integral(0, b)
		if !holds(got, c.want) || got.Width() > 0.13*got.Lo {
			t.Errorf("∫ t^%v·L^%v = %v, want %v", c.p, c.q, got, c.want)
		}
	}
}
