package ball

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval"
	"approx/eval/bound"
	"approx/eval/internal/example"
	"approx/eval/internal/reference"
	"approx/eval/interval"
	"approx/internal/fixture"
)

type number = *big.Float

var (
	add, sub, mul, div = reference.Add, reference.Sub, reference.Mul, reference.Div
	zero               = reference.Exact(0)
)

func truth(holds bool) number {
	if holds {
		return reference.Exact(1)
	}
	return zero
}

// checkBalls runs p on small batches, and holds each ball to the exact value at a corner of its point.
func checkBalls(t *testing.T, name string, p *eval.Program, draw func(*rand.Rand) float64, want func(x []number) number) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 1))
	var b batch
	b.load(p)
	known := 0
	for range 300 {
		var points Points
		var x []number
		for range p.Dim() {
			centre := draw(r)
			radius := []float64{0, 0, 0x1p-53, 0x1p-22}[r.IntN(4)] * math.Abs(centre)
			points.Centres = append(points.Centres, []float64{centre})
			points.Radii = append(points.Radii, radius)
			x = append(x, add(reference.Exact(centre), reference.Exact(math.Copysign(radius, r.NormFloat64()))))
		}
		centres, s := b.run(points, []int32{0})
		if math.IsNaN(centres[0]) || !(s.radius < math.Inf(1)) {
			continue
		}
		known++
		miss := sub(want(x), reference.Exact(centres[0]))
		if miss.Abs(miss).Cmp(reference.Exact(s.radius)) > 0 {
			t.Fatalf("%s at %v ± %v: %v ± %v misses by %v", name, points.Centres, points.Radii, centres[0], s.radius, reference.Float(miss))
		}
	}
	if known < 30 {
		t.Errorf("%s: only %d balls say anything", name, known)
	}
}

func TestArithmeticHoldsTheExactValue(t *testing.T) {
	for text, want := range map[string]func(x []number) number{
		"x*y":       func(x []number) number { return mul(x[0], x[1]) },
		"x/y":       func(x []number) number { return div(x[0], x[1]) },
		"0.1*x":     func(x []number) number { return mul(reference.Exact(0.1), x[0]) },
		"x - y":     func(x []number) number { return sub(x[0], x[1]) },
		"abs(x)":    func(x []number) number { return new(big.Float).Abs(x[0]) },
		"relu(x)":   func(x []number) number { return mul(truth(x[0].Sign() > 0), x[0]) },
		"max(x, y)": func(x []number) number { return add(x[1], mul(truth(x[0].Cmp(x[1]) > 0), sub(x[0], x[1]))) },
		"x > 1 ? x : y": func(x []number) number {
			return add(x[1], mul(truth(x[0].Cmp(reference.Exact(1)) > 0), sub(x[0], x[1])))
		},
		"step(x - 1)": func(x []number) number { return truth(x[0].Cmp(reference.Exact(1)) >= 0) },
		"floor(abs(x))": func(x []number) number {
			whole, _ := new(big.Float).Abs(x[0]).Int(nil)
			return new(big.Float).SetInt(whole)
		},
	} {
		draw := func(r *rand.Rand) float64 {
			if r.IntN(4) == 0 {
				return math.Ldexp(1+r.Float64(), -[]int{530, 1060}[r.IntN(2)])
			}
			return math.Max(reference.Awkward(r), -1e300) + 0x1p-1074
		}
		checkBalls(t, text, fixture.Program(t, 2, text), draw, want)
	}
}

func TestANestedChebyshevSeriesHoldsTheExactValueClosely(t *testing.T) {
	inner := []float64{0.1, -0.7, 1.0 / 3, 0.9, -0.2, 0.6}
	p := example.Build(2, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		constants := make([]eval.Ref, len(inner))
		for k, c := range inner {
			constants[k] = b.Const(c)
		}
		return b.Chebyshev(x[0], []eval.Ref{b.Const(1), b.Const(0), b.Chebyshev(x[1], constants)})
	})
	checkBalls(t, "a series", p, func(r *rand.Rand) float64 { return 2.2*r.Float64() - 1.1 }, func(x []number) number {
		return add(reference.Exact(1), mul(reference.Chebyshev([]float64{0, 0, 1}, x[0]), reference.Chebyshev(inner, x[1])))
	})
	var b batch
	b.load(p)
	_, s := b.run(Points{Centres: [][]float64{{0.3}, {0.4}}, Radii: []float64{0, 0}}, []int32{0})
	if s.radius > 1e-13 {
		t.Errorf("the radius at a point is %v", s.radius)
	}
}

func TestFunctionsHoldTheExactValue(t *testing.T) {
	for name, f := range reference.Functions() {
		_, known := eval.Lookup(name)
		if !known {
			continue
		}
		lo, hi := max(0.99*f.Lo, -70), min(0.99*f.Hi, 70)
		draw := func(r *rand.Rand) float64 {
			x := lo + (hi-lo)*r.Float64()
			return x * []float64{1, 0.02, 0.02}[r.IntN(3)]
		}
		checkBalls(t, name, fixture.Program(t, 1, name+"(x)"), draw, func(x []number) number { return f.Value(x[0].SetPrec(200)) })
	}
}

func TestEnclosuresHoldBesideKinksAndAfterCancelling(t *testing.T) {
	const cells = 1024
	r := rand.New(rand.NewPCG(1, 2))
	points := Points{Domain: fixture.Cube(1, 0, 1), Centres: [][]float64{make([]float64, 2000)}, Radii: []float64{0}}
	for i := range points.Centres[0] {
		points.Centres[0][i] = r.Float64()
	}
	hats := func(x number) number {
		left := reference.Exact(math.Floor(reference.Float(x)*cells) / cells)
		right := add(left, reference.Exact(1.0/cells))
		return sub(mul(add(left, right), x), mul(left, right))
	}
	square := func(x number) number { return mul(x, x) }
	for p, want := range map[*eval.Program]func(number) number{
		example.HatSquare(cells):   hats,
		example.SawtoothSquare(10): hats,
		fixture.Program(t, 1, "(x + 1e12)*(x - 1e12) + 1e12*1e12"): func(x number) number {
			return add(sub(square(x), square(reference.Exact(1e12))), reference.Exact(1e24))
		},
		fixture.Program(t, 1, "0.1*(0.3*x + 0.7)"): func(x number) number {
			return mul(reference.Exact(0.1), add(mul(reference.Exact(0.3), x), reference.Exact(0.7)))
		},
		fixture.Program(t, 1, "x^2"): square,
	} {
		var e Evaluator
		out := make([]interval.Interval, len(points.Centres[0]))
		e.Enclose(out, p, points, 0)
		for i, x := range points.Centres[0] {
			value := want(reference.Exact(x))
			if !reference.Within(value, out[i].Lo, out[i].Hi) || !out[i].IsFinite() {
				t.Fatalf("at %v, %v misses %v", x, out[i], reference.Float(value))
			}
		}
	}
}

func BenchmarkTanhNetwork(b *testing.B) {
	const dim, width, count = 6, 64, 1 << 14
	r := rand.New(rand.NewPCG(1, 3))
	p := example.Build(dim, func(builder *eval.Builder, inputs []eval.Ref) eval.Ref {
		for _, units := range []int{width, width, 1} {
			var layer []eval.Ref
			for range units {
				weights := make([]float64, len(inputs))
				for k := range weights {
					weights[k] = r.NormFloat64() / 4
				}
				layer = append(layer, builder.Apply(eval.Tanh, builder.Affine(0.1, weights, inputs)))
			}
			inputs = layer
		}
		return inputs[0]
	})
	points := Points{Domain: fixture.Cube(dim, 0, 1), Centres: make([][]float64, dim), Radii: make([]float64, dim)}
	for i := range dim * count {
		points.Centres[i%dim] = append(points.Centres[i%dim], r.Float64())
	}
	var e Evaluator
	out := make([]interval.Interval, count)
	for b.Loop() {
		e.Enclose(out, p, points, 0)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/point")
	b.ReportMetric(float64(e.Work)/float64(b.N*count), "work/point")
}

// Where the product is rounded as well as the sum, the two errors add up.
func TestAMultiplyAddHoldsTheExactValue(t *testing.T) {
	draw := func(r *rand.Rand) float64 { return 1 + r.Float64()/8 }
	b := eval.NewBuilder(1)
	line := b.Program(b.Affine(0.1, []float64{1.01}, b.Vars()))
	checkBalls(t, "a line", line, draw, func(x []number) number {
		return add(mul(reference.Exact(1.01), x[0]), reference.Exact(0.1))
	})
}

func TestAWeightKeepsTheErrorThatSpecialisingGaveIt(t *testing.T) {
	// The ReLU becomes a constant with an error, and so the weight of z.
	points := Points{Domain: fixture.Cube(3, 0, 1), Centres: [][]float64{{0}, {0}, {1}}, Radii: make([]float64, 3)}
	out := make([]interval.Interval, 1)
	new(Evaluator).Enclose(out, fixture.Program(t, 3, "relu(1e-14 - x - y)*z"), points, 1)
	if !out[0].Contains(1e-14) {
		t.Errorf("%v misses 1e-14", out[0])
	}
}

func TestABallNarrowerThanAFloatStillWidensItsInterval(t *testing.T) {
	points := Points{Domain: fixture.Cube(1, 0, 2), Centres: [][]float64{{1}}, Radii: []float64{0x1p-60}}
	out := make([]interval.Interval, 1)
	new(Evaluator).Enclose(out, fixture.Program(t, 1, "x"), points, 0)
	if !reference.Between(reference.Exact(1, 0x1p-60), out[0].Lo, out[0].Hi) {
		t.Errorf("%v misses the end of the ball", out[0])
	}
}

func TestAJumpWithinTheRadiusLeavesTheValueUnknown(t *testing.T) {
	for _, isStep := range []bool{true, false} {
		got := make([]float64, 2)
		stairs(got, []float64{-1e-9, 1e-9}, 1e-9, isStep)
		if !math.IsNaN(got[0]) || !math.IsNaN(got[1]) {
			t.Errorf("got %v", got)
		}
	}
}

func TestATableHoldsTheExactValue(t *testing.T) {
	p := bound.Of(fixture.Program(t, 1, "sum(k, 1, 20, 0.1*(step(3*x - k) + 0.7*relu(3*x - k) - 0.3*k))")).Specialise(fixture.Cube(1, 0, 8))
	if len(p.Tables) == 0 {
		t.Fatal("the program has no table")
	}
	draw := func(r *rand.Rand) float64 {
		return float64(1+r.IntN(20))/3 + []float64{0, 1e-7, 0.1}[r.IntN(3)]*r.NormFloat64()
	}
	checkBalls(t, "the table", p.Program, draw, func(x []number) number {
		sum := zero
		for k := 1.0; k <= 20; k++ {
			z := sub(mul(reference.Exact(3), x[0]), reference.Exact(k))
			term := mul(truth(z.Sign() >= 0), add(reference.Exact(1), mul(reference.Exact(0.7), z)))
			sum = add(sum, mul(reference.Exact(0.1), sub(term, reference.Exact(0.3*k))))
		}
		return sum
	})
}
