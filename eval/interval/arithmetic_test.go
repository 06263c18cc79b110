package interval

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	ref "approx/eval/internal/reference"
)

var inf = math.Inf(1)

// tightest returns the least interval around x.
func tightest(x *big.Rat) Interval {
	near, exact := x.Float64()
	switch {
	case exact && (near != 0 || x.Sign() == 0):
		return Interval{near, near}
	case near == inf || near != -inf && new(big.Rat).SetFloat64(near).Cmp(x) > 0:
		return Interval{math.Nextafter(near, -inf), near}
	}
	return Interval{near, math.Nextafter(near, inf)}
}

func drawInterval(random *rand.Rand) Interval {
	end := func() float64 {
		if random.IntN(4) > 0 {
			return ref.Awkward(random)
		}
		edges := []float64{0, 5e-324, 3e-320, 0x1p-1022, 0x1p-960, 1e-160, 1e154, math.MaxFloat64}
		return math.Copysign(edges[random.IntN(len(edges))], random.Float64()-0.5)
	}
	if random.IntN(3) == 0 {
		return Point(end())
	}
	return Point(end()).Hull(Point(end()))
}

func TestArithmeticIsTheTightestEnclosure(t *testing.T) {
	for name, op := range map[string]struct {
		interval func(x, y Interval) Interval
		exact    func(z, x, y *big.Rat) *big.Rat
	}{
		"+": {Interval.Add, (*big.Rat).Add}, "-": {Interval.Sub, (*big.Rat).Sub},
		"*": {Interval.Mul, (*big.Rat).Mul}, "/": {Interval.Div, (*big.Rat).Quo},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 4000 {
			x, y := drawInterval(random), drawInterval(random)
			if name == "/" && y.Contains(0) {
				continue
			}
			want := Interval{inf, -inf}
			for _, corner := range [][2]float64{{x.Lo, y.Lo}, {x.Lo, y.Hi}, {x.Hi, y.Lo}, {x.Hi, y.Hi}} {
				a, b := new(big.Rat).SetFloat64(corner[0]), new(big.Rat).SetFloat64(corner[1])
				want = want.Hull(tightest(op.exact(a, a, b)))
			}
			if got := op.interval(x, y); got != want {
				t.Fatalf("%v %s %v = %v, want %v", x, name, y, got, want)
			}
		}
	}
}

func TestShorthandsAgreeWithArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 4000 {
		x, c := drawInterval(random), drawInterval(random).Lo
		if x.Scale(c) != x.Mul(Point(c)) || x.Shift(c) != x.Add(Point(c)) || x.Sqr() != x.Abs().Mul(x.Abs()) {
			t.Fatalf("x = %v, c = %v", x, c)
		}
		if ball := Point(x.Mid()).Widen(x.Rad()); !x.Contains(x.Mid()) || ball.Hull(x) != ball {
			t.Fatalf("%v has middle %v and radius %v", x, x.Mid(), x.Rad())
		}
		if Up(c) != math.Nextafter(c, inf) || Down(c) != math.Nextafter(c, -inf) {
			t.Fatalf("the neighbours of %v are %v and %v", c, Down(c), Up(c))
		}
	}
}

func TestUnboundedAndDegenerateArithmetic(t *testing.T) {
	for name, c := range map[string][2]Interval{
		"zero times all":      {Point(0).Mul(Entire), Point(0)},
		"all scaled by zero":  {Entire.Scale(0), Point(0)},
		"half lines":          {Interval{0, inf}.Mul(Interval{-inf, 0}), {-inf, 0}},
		"pole on the left":    {Interval{0, 2}.Inv(), {0.5, inf}},
		"pole on the right":   {Interval{-2, 0}.Inv(), {-inf, -0.5}},
		"pole inside":         {Interval{-2, 1}.Inv(), Entire},
		"zero over zero":      {Point(0).Div(Point(0)), Entire},
		"overflow":            {Point(1e300).Sqr(), {math.MaxFloat64, inf}},
		"underflow":           {Point(1e-300).Sqr(), {0, 5e-324}},
		"NaN":                 {Point(math.NaN()), Entire},
		"widened by NaN":      {Point(1).Widen(math.NaN()), Entire},
		"widened without end": {Point(1).Widen(inf), Entire},
		"overlap":             {Interval{0, 2}.Intersect(Interval{1, 3}), {1, 2}},
		"no overlap":          {Interval{0, 1}.Intersect(Interval{2, 3}), Point(2)},
		"min":                 {Interval{0, 3}.Min(Interval{1, 2}), {0, 2}},
		"max":                 {Interval{0, 3}.Max(Interval{1, 2}), {1, 3}},
		"middles":             {{Entire.Mid(), Interval{2, inf}.Mid()}, {0, 2}},
		"width and radius":    {{Interval{-1, 1e-30}.Width(), Entire.Rad()}, {1 + 0x1p-52, inf}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

var sink Interval

func BenchmarkArithmetic(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	var xs [256]Interval
	for i := range xs {
		xs[i] = Point(random.NormFloat64()).Widen(1e-3)
	}
	for name, op := range map[string]func(x, y Interval) Interval{"add": Interval.Add, "mul": Interval.Mul, "div": Interval.Div, "pow": Pow} {
		b.Run(name, func(b *testing.B) {
			for i := uint8(0); b.Loop(); i++ {
				sink = op(xs[i], xs[i+1])
			}
		})
	}
}

// On arm64 the compiler may fuse a product into the test for finiteness.
func TestAProductMakesAPoint(t *testing.T) {
	for k := 1.0; k < 9; k++ {
		if p := Point(k * 0.1); p.Lo != p.Hi {
			t.Errorf("%v·0.1 gives %v", k, p)
		}
	}
}
