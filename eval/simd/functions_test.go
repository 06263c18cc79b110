package simd

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"approx/eval/elementary"
	"approx/internal/fused"
)

var draws = flag.Int("draws", 4000, "arguments of each sort in the accuracy tests")

var functions = []struct {
	name  string
	run   func(dst, a []float64)
	want  func(float64) float64
	bound float64 // in ulps, as the package's documentation states
}{
	{"Cbrt", Cbrt, elementary.Cbrt, 1},
	{"Exp", Exp, elementary.Exp, 1},
	{"Expm1", Expm1, elementary.Expm1, 2},
	{"Log", Log, elementary.Log, 1},
	{"Log1p", Log1p, elementary.Log1p, 1},
	{"Log2", Log2, elementary.Log2, 2},
	{"Log10", Log10, elementary.Log10, 1},
	{"Sin", Sin, elementary.Sin, 1},
	{"Cos", Cos, elementary.Cos, 1},
	{"Tan", Tan, elementary.Tan, 4},
	{"Asin", Asin, elementary.Asin, 2},
	{"Acos", Acos, elementary.Acos, 1},
	{"Atan", Atan, elementary.Atan, 2},
	{"Sinh", Sinh, elementary.Sinh, 2},
	{"Cosh", Cosh, elementary.Cosh, 1},
	{"Tanh", Tanh, elementary.Tanh, 3},
	{"Sech", Sech, elementary.Sech, 2},
	{"Erf", Erf, elementary.Erf, 1},
	{"Sigmoid", Sigmoid, elementary.Sigmoid, 2},
	{"Softplus", Softplus, elementary.Softplus, 2},
	{"Gelu", Gelu, elementary.Gelu, 6},
}

// ulps counts the floats from got to want. NaN and the infinities must match exactly.
func ulps(got, want float64) float64 {
	if got == want || identical(got, want) {
		return 0
	}
	if gap := got - want; math.IsNaN(gap) || math.IsInf(gap, 0) {
		return math.Inf(1)
	}
	rank := func(x float64) int64 { return int64(math.Copysign(1, x)) * int64(math.Float64bits(math.Abs(x))) }
	return math.Abs(float64(rank(got) - rank(want)))
}

func within(r *rand.Rand, limit float64) float64 { return limit * (2*r.Float64() - 1) }

// arguments covers all floats, and more densely the ranges where functions bend, vanish or overflow.
func arguments() []float64 {
	r, x := seeded(), edges()
	for range *draws {
		x = append(x,
			math.Float64frombits(r.Uint64()), math.Float64frombits(r.Uint64()>>(12+r.IntN(52))),
			within(r, 1), within(r, 3), within(r, 8), within(r, 42), within(r, 760),
			math.Ldexp(within(r, 1), r.IntN(120)-60),
			math.Copysign(1, within(r, 1))+math.Ldexp(within(r, 1), -r.IntN(53)),
			math.Round(math.Ldexp(within(r, 1), r.IntN(45)))*(math.Pi/2),
		)
	}
	return x
}

// worst returns the largest error and its index.
func worst(got []float64, want func(i int) float64) (largest float64, at int) {
	for i := range got {
		if e := ulps(got[i], want(i)); e > largest {
			largest, at = e, i
		}
	}
	return largest, at
}

func TestAccuracy(t *testing.T) {
	x := arguments()
	got := make([]float64, len(x))
	for _, f := range functions {
		f.run(got, x)
		e, i := worst(got, func(i int) float64 { return f.want(x[i]) })
		t.Logf("%s: %v ulps", f.name, e)
		if e > f.bound+fused.Roundings-1 {
			t.Errorf("%s(%v) = %v, want %v within %v ulps", f.name, x[i], got[i], f.want(x[i]), f.bound)
		}
	}
}

func TestPowAccuracy(t *testing.T) {
	r := seeded()
	x, y := edgePairs()
	for i, base := range arguments() {
		// The first exponent spreads the results over every float.
		exponents := []float64{within(r, 760) / math.Log(math.Abs(base)), within(r, 4), math.Round(within(r, 30))}
		x, y = append(x, base), append(y, exponents[i%len(exponents)])
	}
	got := make([]float64, len(x))
	Pow(got, x, y)
	e, i := worst(got, func(i int) float64 { return elementary.Pow(x[i], y[i]) })
	t.Logf("Pow: %v ulps", e)
	if e > 1 {
		t.Errorf("Pow(%v, %v) = %v, want %v within an ulp", x[i], y[i], got[i], elementary.Pow(x[i], y[i]))
	}
}

func at(f func(dst, a []float64), x float64) float64 {
	v := []float64{x}
	f(v, v)
	return v[0]
}

func TestExactValues(t *testing.T) {
	check := func(name string, f func(dst, a []float64), x, want float64) {
		t.Helper()
		if got := at(f, x); ulps(got, want) != 0 {
			t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for _, f := range functions {
		for _, x := range []float64{0, 1, -1} {
			if want := f.want(x); want == 0 || math.Abs(want) == 1 || want == 0.5 {
				check(f.name, f.run, x, want)
			}
		}
	}
	check("Sin", Sin, math.Pi/2, 1)
	check("Cos", Cos, math.Pi, -1)
	check("Tanh", Tanh, math.Inf(-1), -1)
	check("Erf", Erf, math.Inf(1), 1)
	for k := -1074; k <= 1023; k++ {
		check("Log2", Log2, math.Ldexp(1, k), float64(k))
		check("2^", func(dst, a []float64) { Pow(dst, []float64{2}, a) }, float64(k), math.Ldexp(1, k))
	}
	for k := range 23 {
		check("Log10", Log10, math.Pow10(k), float64(k))
	}
	for base := -100.0; base <= 100; base++ {
		check("Cbrt", Cbrt, base*base*base, base)
		for k, power := 0.0, 1.0; k < 53 && math.Abs(power) < 0x1p53; k, power = k+1, power*base {
			check("an integer power", func(dst, a []float64) { Pow(dst, a, []float64{k}) }, base, power)
		}
	}
}

func TestBoundedFunctionsStayInRange(t *testing.T) {
	x := arguments()
	got := make([]float64, len(x))
	bounded := map[string]func(dst, a []float64){"Sin": Sin, "Cos": Cos, "Tanh": Tanh, "Sech": Sech, "Erf": Erf, "Sigmoid": Sigmoid}
	for name, f := range bounded {
		f(got, x)
		if lo, hi := Extent(got); lo < -1 || hi > 1 {
			t.Errorf("%s reaches [%v, %v]", name, lo, hi)
		}
	}
}
