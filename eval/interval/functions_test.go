package interval

import (
	"math"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

var functions = map[string]func(Interval) Interval{
	"sqrt": Sqrt, "cbrt": Cbrt, "exp": Exp, "expm1": Expm1, "log": Log, "log1p": Log1p, "log2": Log2,
	"log10": Log10, "sin": Sin, "cos": Cos, "tan": Tan, "asin": Asin, "acos": Acos, "atan": Atan, "sinh": Sinh,
	"cosh": Cosh, "tanh": Tanh, "sech": Sech, "asinh": Asinh, "erf": Erf, "erfc": Erfc, "sigmoid": Sigmoid, "softplus": Softplus, "gelu": Gelu,
}

func TestPointsAreEnclosedWithinTwoSteps(t *testing.T) {
	for name, f := range functions {
		random, want := rand.New(rand.NewPCG(7, 8)), ref.Functions()[name]
		for range 250 {
			x := want.Draw(random)
			got, value := f(Point(x)), want.Value(ref.Of(x))
			if !ref.Within(value, got.Lo, got.Hi) || got.Hi > Up(Up(got.Lo)) {
				t.Errorf("%s(%v) = %v, want %.20g", name, x, got, value)
			}
		}
	}
}

func TestRangesCoverTheirPointsAndStayInTheImage(t *testing.T) {
	for name, f := range functions {
		random, domain, image := rand.New(rand.NewPCG(9, 10)), ref.Functions()[name], f(Entire)
		for range 2000 {
			x := Point(domain.Draw(random))
			if x = x.Hull(Point(domain.Draw(random))); random.IntN(2) == 0 {
				x.Hi = min(x.Hi, x.Lo+7*random.Float64())
			}
			got := f(x)
			if !(got.Lo <= got.Hi) || image.Hull(got) != image {
				t.Fatalf("%s(%v) = %v leaves %v", name, x, got, image)
			}
			for share := 0.0; share <= 1; share += 0.125 {
				at := Point(x.Lo*(1-share) + x.Hi*share).Intersect(x)
				if y := f(at); y.Hi < got.Lo || y.Lo > got.Hi {
					t.Fatalf("%s(%v) = %v misses %v at %v", name, x, got, y, at)
				}
			}
		}
	}
}

func TestExactValuesAndRanges(t *testing.T) {
	for _, c := range []struct {
		name    string
		x, want Interval
	}{
		{"exp", Interval{-inf, 0}, Interval{0, 1}}, {"exp", Point(710), Interval{math.MaxFloat64, inf}},
		{"exp", Point(-1e9), Interval{0, 5e-324}}, {"expm1", Interval{-inf, 0}, Interval{-1, 0}},
		{"log", Interval{-1, 1}, Interval{-inf, 0}}, {"log", Interval{-1, 0}, Entire},
		{"log1p", Interval{0, inf}, Interval{0, inf}}, {"log2", Interval{5e-324, 8}, Interval{-1074, 3}},
		{"log10", Interval{1000, 1e22}, Interval{3, 22}}, {"sqrt", Interval{-1, 4}, Interval{0, 2}},
		{"sqrt", Point(5e-324), Point(0x1p-537)}, {"cbrt", Interval{-27, 8}, Interval{-3, 2}},
		{"cbrt", Interval{5e-324, 3.375}, Interval{0x1p-358, 1.5}}, {"sin", Interval{0, 3}, Interval{0, 1}},
		{"sin", Interval{5e-324, math.Pi}, Interval{0, 1}}, {"sin", Interval{1.5, 4.8}, Interval{-1, 1}},
		{"cos", Point(0), Point(1)}, {"cos", Interval{0, 4}, Interval{-1, 1}}, {"tan", Interval{1, 2}, Entire},
		{"acos", Interval{-1, 1}, Interval{0, Pi.Hi}}, {"asin", Point(2), Entire},
		{"atan", Interval{0, inf}, Interval{0, Pi.Hi / 2}}, {"sinh", Entire, Entire},
		{"cosh", Entire, Interval{1, inf}}, {"tanh", Entire, Interval{-1, 1}}, {"sech", Entire, Interval{0, 1}},
		{"erf", Entire, Interval{-1, 1}}, {"erfc", Entire, Interval{0, 2}}, {"sigmoid", Entire, Interval{0, 1}},
		{"sigmoid", Point(0), Point(0.5)}, {"softplus", Entire, Interval{0, inf}},
		{"gelu", Interval{0, inf}, Interval{0, inf}},
	} {
		if got := functions[c.name](c.x); got != c.want {
			t.Errorf("%s(%v) = %v, want %v", c.name, c.x, got, c.want)
		}
	}
}

func TestGeluMinimum(t *testing.T) {
	gelu := ref.Functions()["gelu"].Value
	rises := func(x float64) bool { return gelu(ref.Add(ref.Of(x), ref.Of(1e-30))).Cmp(gelu(ref.Of(x))) > 0 }
	if rises(geluLastFalling) || !rises(Up(geluLastFalling)) {
		t.Error("the minimum is not just after geluLastFalling")
	}
	// One step from the minimum, the function is within 1e-32 of it.
	least := ref.Sub(gelu(ref.Of(geluLastFalling)), ref.Of(1e-30))
	if got := Gelu(Interval{-inf, 0}); !ref.Within(least, got.Lo, Up(got.Lo)) || got.Hi != 0 {
		t.Errorf("got %v, want a minimum of %.20g", got, least)
	}
}

func TestTanPolesBetweenNeighbouringFloats(t *testing.T) {
	for k := 0.5; k < 1e15; k = 3*k + 1 {
		pole := ref.Mul(ref.Pi(), ref.Of(k))
		before := ref.Float(pole)
		if ref.Of(before).Cmp(pole) > 0 {
			before = Down(before)
		}
		after := Up(before)
		if !HasTanPole(Interval{before, after}) || HasTanPole(Interval{before - 2, before}) || HasTanPole(Interval{after, after + 2}) {
			t.Errorf("the pole at %vπ is misplaced", k)
		}
	}
}

func TestExactPowers(t *testing.T) {
	for _, c := range [][3]Interval{
		{Point(0), Point(0), Point(1)}, {Point(2), Interval{-1074, 1023}, Interval{5e-324, 0x1p1023}},
		{Point(10), Point(22), Point(1e22)}, {Interval{16, 81}, Point(0.75), Interval{8, 27}},
		{Interval{-2, 3}, Point(5), Interval{-32, 243}}, {Interval{-2, 1}, Point(6), Interval{0, 64}},
		{Interval{-2, 0}, Point(-3), Interval{-inf, -0.125}}, {Interval{-2, 1}, Point(-3), Entire},
		{Interval{-2, 4}, Point(1.5), Interval{0, 8}}, {Point(-2), Point(1.5), Entire},
		{Interval{0, 1}, Interval{0, 1}, Interval{0, 1}}, {Point(-1), Point(1e300), Point(1)},
	} {
		if got := Pow(c[0], c[1]); got != c[2] {
			t.Errorf("Pow(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
	if got := Point(-1).PowInt(math.MaxInt); got != Point(-1) {
		t.Errorf("an odd power of -1 is %v", got)
	}
}

func TestPowersAreEnclosed(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 1500 {
		x, y := math.Abs(ref.Awkward(random)), ref.Awkward(random)
		if x == 0 || math.Abs(y) > 800 {
			continue
		}
		got, want := Pow(Point(x), Point(y)), ref.Pow(ref.Of(x), ref.Of(y))
		if !ref.Within(want, got.Lo, got.Hi) {
			t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, ref.Float(want))
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for name, f := range functions {
		for shape, width := range map[string]float64{"point": 0, "range": 0.1} {
			b.Run(name+"/"+shape, func(b *testing.B) {
				for i := uint8(0); b.Loop(); i++ {
					x := 0.1 + float64(i)/400
					sink = f(Interval{x, x + width})
				}
			})
		}
	}
}
