package elementary

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

var functions = map[string]func(float64) float64{
	"exp": Exp, "expm1": Expm1, "log": Log, "log1p": Log1p, "log2": Log2, "log10": Log10,
	"sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan,
	"sinh": Sinh, "cosh": Cosh, "tanh": Tanh, "sech": Sech, "asinh": Asinh, "erf": Erf,
	"cbrt": Cbrt, "sigmoid": Sigmoid, "softplus": Softplus, "gelu": Gelu,
}

// ulps returns the distance from got to want, in steps from got towards want.
func ulps(got float64, want *big.Float) float64 {
	if got == ref.Float(want) {
		return 0
	}
	step := math.Nextafter(got, ref.Float(want)) - got
	return ref.Float(ref.Div(ref.Sub(want, ref.Of(got)), ref.Of(step)))
}

func TestNearest(t *testing.T) {
	hard := []float64{
		// Package math is far off at these.
		math.Pi, math.Pi / 2, 1e6 * math.Pi, 0.99999999, 1.0000001, 5e-324, 709.5,
		// The float nearest to a multiple of π/2, and the edges of the format.
		6381956970095103 * 0x1p797, 1e22, math.MaxFloat64, 0x1p-1022, 709.782712893384, 709.7827128933841,
		710.4758600739439, -745.1332191019411, -745.1332191019412, 27.2, -38.5, 0x1p25, 0x1p25 + 1,
	}
	for name, f := range functions {
		random, want := rand.New(rand.NewPCG(5, 6)), ref.Functions()[name]
		arguments := append([]float64(nil), hard...)
		for range 150 {
			arguments = append(arguments, want.Draw(random))
		}
		for _, x := range arguments {
			if x < want.Lo || x > want.Hi {
				continue
			}
			if off := ulps(f(x), want.Value(ref.Of(x))); !(off < 0.51) {
				t.Errorf("%s(%v) = %v is off by %.3g ulp", name, x, f(x), off)
			}
		}
	}
}

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func TestLimitsAndUndefinedPoints(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for name, want := range map[string][3]float64{ // at −Inf, 0 and +Inf
		"exp": {0, 1, inf}, "expm1": {-1, 0, inf}, "log": {nan, -inf, inf}, "log1p": {nan, 0, inf},
		"log2": {nan, -inf, inf}, "log10": {nan, -inf, inf}, "sin": {nan, 0, nan}, "cos": {nan, 1, nan},
		"tan": {nan, 0, nan}, "asin": {nan, 0, nan}, "acos": {nan, math.Pi / 2, nan},
		"atan": {-math.Pi / 2, 0, math.Pi / 2}, "sinh": {-inf, 0, inf}, "cosh": {inf, 1, inf},
		"tanh": {-1, 0, 1}, "sech": {0, 1, 0}, "erf": {-1, 0, 1}, "cbrt": {-inf, 0, inf},
		"sigmoid": {0, 0.5, 1}, "softplus": {0, math.Ln2, inf}, "gelu": {0, 0, inf},
	} {
		f := functions[name]
		for i, x := range []float64{-inf, 0, inf} {
			if !same(f(x), want[i]) {
				t.Errorf("%s(%v) = %v, want %v", name, x, f(x), want[i])
			}
		}
		if !math.IsNaN(f(nan)) {
			t.Errorf("%s(NaN) = %v", name, f(nan))
		}
	}
}

func TestPow(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, c := range [][3]float64{
		{0, 0, 1}, {0, 2.5, 0}, {0, -1, inf}, {10, 3, 1000}, {10, 22, 1e22}, {10, -5, 1e-5}, {2, -3, 0.125},
		{2, -1074, 5e-324}, {2, 1024, inf}, {-2, 3, -8}, {-2, -2, 0.25}, {-1, 1e300, 1}, {-8, 1.0 / 3, nan},
		{81, 0.75, 27}, {9, 0.5, 3}, {3, 2, 9}, {0.5, inf, 0}, {inf, -1, 0}, {nan, 0, nan}, {1, nan, nan},
		{1e300, 1e300, inf}, {1e-300, 1e308, 0}, {7, 1e-300, 1},
	} {
		if got := Pow(c[0], c[1]); !same(got, c[2]) {
			t.Errorf("Pow(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
	for n := 1.0; n < 1e8; n *= 7 {
		if off := ulps(Pow(1.000001, n), ref.Pow(ref.Of(1.000001), ref.Of(n))); !(off < 0.52) {
			t.Errorf("Pow(1.000001, %v) is off by %.3g ulp", n, off)
		}
	}
}
