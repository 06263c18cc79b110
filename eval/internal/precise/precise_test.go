package precise

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

var draws = flag.Int("draws", 400, "arguments to try for each function")

func TestConstantsAndTables(t *testing.T) {
	check := func(name string, index int, got pair, want *big.Float) {
		hi := ref.Float(want)
		lo := ref.Float(ref.Sub(want, ref.Of(hi)))
		if got.Hi != hi || math.Abs(got.Lo-lo) > 0x1p-200 {
			t.Errorf("%s %d = %x, want {%x %x}", name, index, got, hi, lo)
		}
	}
	one, two := ref.Of(1), ref.Of(2)
	check("ln2", 0, ln2, ref.Log(two))
	check("log2E", 0, log2E, ref.Div(one, ref.Log(two)))
	check("log10E", 0, log10E, ref.Div(one, ref.Log(ref.Of(10))))
	check("pi", 0, pi, ref.Pi())
	check("piTail", 0, pair{Hi: pi.Lo, Lo: piTail}, ref.Sub(ref.Pi(), ref.Of(pi.Hi)))
	check("invSqrtPi", 0, invSqrtPi, ref.Div(one, ref.Sqrt(ref.Pi())))
	check("invSqrt2", 0, invSqrt2, ref.Sqrt(ref.Of(0.5)))
	for j, got := range powersOfTwo {
		check("powersOfTwo", j, got, ref.Pow(two, ref.Of(float64(j)/64)))
	}
	for j, got := range sines {
		check("sines", j, got, ref.Sin(ref.Mul(ref.Pi(), ref.Of(float64(j)/64))))
	}
	for j, got := range scaledErfcs {
		x := ref.Of(float64(j) / 8)
		check("scaledErfcs", j, got, ref.Mul(ref.Exp(ref.Mul(x, x)), ref.Erfc(x)))
	}
	rest := ref.Div(ref.Of(0.5), ref.Pi())
	for j, got := range turnBits {
		if want, _ := rest.Uint64(); got != want {
			t.Errorf("turnBits %d = %x, want %x", j, got, want)
		}
		rest = ref.Mul(ref.Sub(rest, new(big.Float).SetUint64(got)), ref.Of(0x1p64))
	}
}

// slackUsed returns the error of the pair behind r as a share of the allowed one.
// A bound that is too small shows here long before it changes a rounded result.
func slackUsed(r Result, want *big.Float, allowed float64) float64 {
	if size := math.Abs(r.Near); r.Below == r.Above || size <= 0x1p-1022 {
		return 0
	}
	relative := ref.Float(ref.Div(ref.Sub(want, ref.Of(r.Near)), ref.Of(math.Abs(r.Near))))
	return math.Abs(relative/allowed - (r.Above+r.Below)/(r.Above-r.Below))
}

func TestErrorsStayWellInsideTheTolerance(t *testing.T) {
	functions := map[string]func(float64) Result{
		"exp": Exp, "expm1": Expm1, "log": Log, "log1p": Log1p, "log2": Log2, "log10": Log10, "cbrt": Cbrt,
		"asin": Asin, "acos": Acos, "atan": Atan, "sinh": Sinh, "cosh": Cosh, "tanh": Tanh, "sech": Sech, "asinh": Asinh,
		"erf": Erf, "erfc": Erfc, "sigmoid": Sigmoid, "softplus": Softplus, "gelu": Gelu,
		"sin": func(x float64) Result { return new(Angle).Set(x).Sin() },
		"cos": func(x float64) Result { return new(Angle).Set(x).Cos() },
		"tan": func(x float64) Result { return new(Angle).Set(x).Tan() },
	}
	for name, f := range functions {
		random, want, worst := rand.New(rand.NewPCG(1, 2)), ref.Functions()[name], 0.0
		for range *draws {
			x := want.Draw(random)
			used := slackUsed(f(x), want.Value(ref.Of(x)), tolerance)
			if worst = max(worst, used); !(used < 0.5) {
				t.Errorf("%s(%v) uses %.3g of the tolerance", name, x, used)
			}
		}
		t.Logf("%s uses at most %.4f", name, worst)
	}
}

func TestPowStaysWellInsideItsTolerance(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3 * *draws {
		x, exponent := math.Abs(ref.Awkward(random)), 1400*(random.Float64()-0.5)
		if x == 0 || x == 1 {
			continue
		}
		y := exponent / Log(x).Near
		used := slackUsed(Pow(x, y), ref.Pow(ref.Of(x), ref.Of(y)), tolerance+math.Abs(exponent)*0x1p-66)
		if !(used < 0.5) {
			t.Errorf("Pow(%v, %v) uses %.3g of the tolerance", x, y, used)
		}
	}
}
