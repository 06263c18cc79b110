package jet

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	ref "approx/eval/internal/reference"
	"approx/eval/interval"
)

var functions = map[string]func(dst, a Series){
	"exp": Exp, "expm1": Expm1, "sqrt": Sqrt, "cbrt": Cbrt, "log": Log, "log1p": Log1p, "log2": Log2, "log10": Log10,
	"sin": Sin, "cos": Cos, "tan": Tan, "sinh": Sinh, "cosh": Cosh, "tanh": Tanh, "sech": Sech, "asinh": Asinh, "asin": Asin,
	"acos": Acos, "atan": Atan, "sigmoid": Sigmoid, "softplus": Softplus, "gelu": Gelu, "erf": Erf,
}

func span(lo, hi float64) interval.Interval { return interval.Interval{Lo: lo, Hi: hi} }

// polynomial returns n terms: x and then the given ones.
func polynomial(n int, x interval.Interval, higher ...float64) Series {
	s := make(Series, n)
	s[0] = x
	for k, c := range higher {
		s[k+1] = interval.Point(c)
	}
	return s
}

func apply(f func(dst, a Series), a Series) Series {
	dst := make(Series, len(a))
	for k := range dst {
		dst[k] = interval.Point(99) // nothing may rely on a clean dst
	}
	f(dst, a)
	return dst
}

func power(p float64) func(dst, a Series) { return func(dst, a Series) { PowConst(dst, a, p) } }

// forEachFunction visits the named functions and some powers.
func forEachFunction(visit func(name string, f func(dst, a Series), want ref.Function)) {
	for name, f := range functions {
		visit(name, f, ref.Functions()[name])
	}
	for _, p := range []float64{-3, -1.5, 0.3, 1, 2, 2.5, 5, 11} {
		value := func(x *big.Float) *big.Float { return ref.Pow(x, ref.Of(p)) }
		visit(fmt.Sprint("power ", p), power(p), ref.Function{Hi: 1e9, Value: value})
	}
}

// differences returns the Taylor coefficients of f∘a, from steps of 2⁻⁴⁰ at 320 bits.
func differences(f func(*big.Float) *big.Float, a Series) []float64 {
	const step = 0x1p-40
	values := make([]*big.Float, len(a))
	for i := range values {
		x := ref.Of(0)
		for k := len(a) - 1; k >= 0; k-- {
			x = ref.Add(ref.Mul(x, ref.Of(float64(i)*step)), ref.Of(a[k].Lo))
		}
		values[i] = f(x)
	}
	coefficients := make([]float64, len(a))
	for k := range coefficients {
		coefficients[k] = ref.Float(values[0])
		for i := range len(a) - k - 1 {
			values[i] = ref.Div(ref.Sub(values[i+1], values[i]), ref.Of(float64(k+1)*step))
		}
	}
	return coefficients
}

func TestCoefficientsMatchDividedDifferences(t *testing.T) {
	forEachFunction(func(name string, f func(dst, a Series), want ref.Function) {
		for _, x := range []float64{-2.3, -0.4, 0.7, 4.1} {
			if x < want.Lo || x > want.Hi {
				continue
			}
			for _, higher := range [][]float64{{}, {1}, {-0.3}, {0.9, -0.6, 0, 0.2}, {0, 1}} {
				a := polynomial(7, interval.Point(x), higher...)
				got := apply(f, a)
				for k, c := range differences(want.Value, a) {
					if !(got[k].Shift(-c).Mag() <= 1e-9*(got[0].Mag()+got[6].Mag())+1e-7*math.Abs(c)) {
						t.Errorf("%s at %v, %v: term %d = %v, want %v", name, x, higher, k, got[k], c)
					}
				}
			}
		}
	})
}

func TestWideArgumentsCoverTheirPoints(t *testing.T) {
	forEachFunction(func(name string, f func(dst, a Series), _ ref.Function) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 120 {
			x := interval.Point(ref.Awkward(random)).Hull(interval.Point(ref.Awkward(random)))
			n, higher := 9+trial%40/39*20, []float64{random.NormFloat64(), float64(trial % 2)}
			got := apply(f, polynomial(n, x, higher...))
			for _, at := range []float64{x.Lo, x.Mid(), x.Hi, max(x.Lo, min(x.Hi, 0))} {
				for k, c := range apply(f, polynomial(n, interval.Point(at), higher...)) {
					if meets := got[k].Lo <= got[k].Hi && c.Lo <= got[k].Hi && got[k].Lo <= c.Hi; !meets {
						t.Fatalf("%s on %v, %v: term %d = %v misses %v at %v", name, x, higher, k, got[k], c, at)
					}
				}
			}
		}
	})
}

func TestWideArgumentsStayTight(t *testing.T) {
	for _, name := range []string{"tanh", "sigmoid", "sech", "atan", "erf", "gelu", "softplus", "sin"} {
		for _, x := range []interval.Interval{span(-1, 1), span(-30, 30), span(0.5, 1), span(2, 3), span(-21, -20)} {
			got, most := apply(functions[name], polynomial(13, x, 1))[12].Mag(), 0.0
			for at := x.Lo; at <= x.Hi; at += x.Width() / 256 {
				most = max(most, apply(functions[name], polynomial(13, interval.Point(at), 1))[12].Mag())
			}
			if got > 10*most {
				t.Errorf("%s on %v: term 12 is up to %g, but only reaches %g", name, x, got, most)
			}
		}
	}
}

func TestTailsAreTiny(t *testing.T) {
	for _, name := range []string{"tanh", "sigmoid", "sech", "atan", "erf", "gelu", "softplus"} {
		for _, x := range []interval.Interval{span(1e20, 1e20), span(1e12, math.Inf(1)), span(-1e300, -1e200)} {
			for k, c := range apply(functions[name], polynomial(13, x, 1)) {
				if k > 1 && !(c.Mag() < 1e-20) {
					t.Errorf("%s on %v: term %d = %v", name, x, k, c)
				}
			}
		}
	}
}

// A long series, summed at 0.9 of its radius of convergence, gives the function there.
func TestLongSeriesSumToTheFunction(t *testing.T) {
	for _, c := range []struct {
		name         string
		centre, step float64
	}{
		{"exp", 0.3, 5}, {"sin", 0.3, 5}, {"log", 2, 1.8}, {"sqrt", 2, -1.8}, {"atan", 0, 0.9}, {"atan", 1, 1.27},
		{"tanh", 0, 1.41}, {"tanh", 1, 1.67}, {"sech", 1, -1.67}, {"softplus", 2, 3.3}, {"tan", 0.5, 0.96},
		{"asin", 0, 0.9}, {"asin", 0.5, 0.45}, {"erf", 0.5, 1.5}, {"gelu", -1, 2},
	} {
		total := zero
		for _, term := range apply(functions[c.name], polynomial(1000, interval.Point(c.centre), c.step)) {
			total = total.Add(term)
		}
		want := ref.Functions()[c.name].Value(ref.Add(ref.Of(c.centre), ref.Of(c.step)))
		if !ref.Within(want, total.Lo, total.Hi) || total.Width() > 1e-10 {
			t.Errorf("%v sums to %v, want %.17g", c, total, want)
		}
	}
}

func TestExactAndMissingCoefficients(t *testing.T) {
	all, x := interval.Entire, polynomial(4, zero, 1)
	root := apply(Sqrt, x)
	for name, c := range map[string][2]Series{
		"(t-2)^3":     {apply(power(3), polynomial(5, span(-2, -2), 1)), polynomial(5, span(-8, -8), 12, -6, 1)},
		"(t+t^2)^3":   {apply(power(3), polynomial(8, zero, 1, 1)), polynomial(8, zero, 0, 0, 1, 3, 3, 1)},
		"t^0":         {apply(power(0), x), polynomial(4, one)},
		"t^2.5":       {apply(power(2.5), x), {zero, zero, zero, all}},
		"t^1.5 wide":  {apply(power(1.5), polynomial(3, span(0, 4), 1)), {span(0, 8), span(0, 3), all}},
		"1/(1-t)":     {apply(Inv, polynomial(4, one, -1)), {one, one, one, one}},
		"1/t":         {apply(Inv, x), {all, all, all, all}},
		"sqrt t":      {root, {zero, all, all, all}},
		"sqrt(t)^2":   {apply(Sqr, root), {zero, all, all, all}},
		"cos(sqrt t)": {apply(Cos, root[:2]), {one, all}},
		"asin(1+t)":   {apply(Asin, polynomial(2, one, 1))[1:], {all}},
		"tan at pole": {apply(Tan, polynomial(2, span(1, 2), 1)), {all, all}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestConstantsAreEnclosed(t *testing.T) {
	for got, inverse := range map[interval.Interval]*big.Float{
		log2E: ref.Log(ref.Of(2)), log10E: ref.Log(ref.Of(10)), invSqrtTwo: ref.Sqrt(ref.Of(2)),
		twoOverSqrtPi: ref.Sqrt(ref.Div(ref.Pi(), ref.Of(4))), invSqrtTwoPi: ref.Sqrt(ref.Mul(ref.Pi(), ref.Of(2))),
	} {
		if want := ref.Div(ref.Of(1), inverse); !ref.Within(want, got.Lo, got.Hi) {
			t.Errorf("%v misses %.20g", got, want)
		}
	}
}

func TestShortSeriesDoNotAllocate(t *testing.T) {
	forEachFunction(func(name string, f func(dst, a Series), _ ref.Function) {
		for _, a := range []Series{{half}, {half, one}, polynomial(16, half, 1), polynomial(16, half, 1, 1)} {
			dst := make(Series, len(a))
			if count := testing.AllocsPerRun(2, func() { f(dst, a) }); count > 0 {
				t.Errorf("%s of %v allocates %v times", name, a, count)
			}
		}
	})
}

func BenchmarkLinearArgument(b *testing.B) {
	for name, f := range functions {
		for _, n := range []int{13, 1000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				dst, a := make(Series, n), polynomial(n, half, 1)
				for b.Loop() {
					f(dst, a)
				}
			})
		}
	}
}
