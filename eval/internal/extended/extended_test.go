package extended

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval/internal/reference"
)

func TestFunctionsHoldTheReferenceAndAreTight(t *testing.T) {
	functions := map[string]func(Precision, Interval) Interval{
		"exp": Precision.Exp, "expm1": Precision.Expm1, "log": Precision.Log, "log1p": Precision.Log1p, "log2": Precision.Log2,
		"log10": Precision.Log10, "sin": Precision.Sin, "cos": Precision.Cos, "tan": Precision.Tan, "asin": Precision.Asin,
		"acos": Precision.Acos, "atan": Precision.Atan, "sinh": Precision.Sinh, "cosh": Precision.Cosh, "tanh": Precision.Tanh,
		"sech": Precision.Sech, "asinh": Precision.Asinh, "erf": Precision.Erf, "erfc": Precision.Erfc, "sqrt": Precision.Sqrt, "cbrt": Precision.Cbrt,
		"sigmoid": Precision.Sigmoid, "softplus": Precision.Softplus, "gelu": Precision.Gelu,
	}
	for name, f := range functions {
		exact, r := reference.Functions()[name], rand.New(rand.NewPCG(1, 2))
		for range 12 {
			x := exact.Draw(r)
			want := exact.Value(reference.Of(x))
			slack := shifted(new(big.Float).Abs(want), -180)
			for _, p := range []Precision{64, Quick, 320} {
				got := f(p, Point(x))
				if got.IsKnown() && (got.lo.Cmp(reference.Add(want, slack)) > 0 || got.hi.Cmp(reference.Sub(want, slack)) < 0) {
					t.Errorf("%s(%v) at %d bits: [%v, %v] misses %v", name, x, p, got.lo, got.hi, want)
				}
				moderate := p == 320 && math.Abs(x) > 1e-9 && math.Abs(x) < 1e9 && math.Abs(x) != 1 && want.Sign() != 0
				if moderate && (!got.IsKnown() || exponentOf(reference.Sub(got.hi, got.lo)) > exponentOf(want)-60) {
					t.Errorf("%s(%v): [%v, %v] is wide", name, x, got.lo, got.hi)
				}
			}
		}
	}
}

func TestASumWithAFarSmallerTermIsRoundedOutwards(t *testing.T) {
	tiny := Quick.Exp(Point(-1e8))
	above, aboveLo, _ := Quick.Add(one, tiny).Floats()
	below, _, _ := Quick.Sub(one, tiny).Floats()
	if above.Lo != 1 || aboveLo || above.Hi != 1+0x1p-52 || below.Lo != 1-0x1p-53 || below.Hi != 1 {
		t.Errorf("1 + tiny is in %v, and 1 − tiny in %v", above, below)
	}
}

func TestASeriesCountsItsTail(t *testing.T) {
	// Every partial sum of 1 + 1/2 + 1/4 + … that is added exactly is less than 2.
	got := Precision(64).series(one, Point(0.5), 0, func(float64) (a, b float64) { return 1, 1 })
	if got.hi.Cmp(big.NewFloat(2)) < 0 {
		t.Errorf("the sum is at most %v", got.hi)
	}
}
