package pieces_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"approx/eval"
	"approx/eval/internal/example"
	"approx/eval/interval"
	"approx/eval/pieces"
	"approx/internal/fixture"
)

var unit = interval.Interval{Hi: 1}

func TestOnlyRoundingIsIgnored(t *testing.T) {
	const zigzag = "iterate(t, x, 5, 3*relu(t) - 6*relu(t - 1/3) + 6*relu(t - 2/3))"
	for text, want := range map[string]int{
		"relu(x + 1)":                                        1,
		"relu(x) + relu(x - 1)":                              1,
		"relu(x - 0.3) - relu(0.3 - x)":                      1,
		"relu(relu(x - 0.3))":                                2,
		"x + 1e-30*relu(x - 0.5)":                            2,
		"relu(x - 1e-20) + relu(x - 2e-20)":                  3,
		"sum(k, 1, 40, exp(k)*relu(40*x + 1 - k))":           40,
		"1e300*relu(1e300*relu(1e-300*x - 0.5e-300) - 0.25)": 2,
		zigzag: 243,

		// Rounding makes these, or parts them.
		"let u = relu(x - 0.5); 0.1*u + 0.2*u - 0.3*u": 1,
		"relu(3*x - 1) + relu(x - 1/3)":                2,
		"relu(3*x - 1) - 3*relu(x - 1/3)":              1,
		"relu(0.1*x + 0.2*x - 0.3)":                    1,
		"relu(0.1*x + 0.2*x - 0.3*x - 2^-56)":          1,

		// So it does these, but ignoring them would show.
		"let u = relu(x - 0.5); 2^60*u + 2*u - 2^60*u": 2,
		"1e20*(relu(3*x - 1) - 3*relu(x - 1/3))":       3,
		// Both kinks lie between the same two floats.
		"1e30*(relu(3*x - 1) - 3*relu(x - 1/3 - 1e-17))": 3,
	} {
		count, ok := pieces.Of(fixture.Program(t, 1, text), unit, 1000)
		least, most := count.Range(interval.Point(1))
		if !ok || least != want || most != want {
			t.Errorf("%s: got %+v, %v, want %d", text, count, ok, want)
		}
	}
}

func TestTheLeniencyDependsOnTheScale(t *testing.T) {
	// The slope changes by 1 at the middle, which is 1/4 from the chord.
	count, _ := pieces.Of(fixture.Program(t, 1, "let u = relu(x - 0.5); 2^60*u + u - 2^60*u"), unit, 10)
	for scale, want := range map[interval.Interval][2]int{
		{Lo: 2.4e11, Hi: 2.4e11}: {2, 2},
		{Lo: 2.6e11, Hi: 2.6e11}: {1, 1},
		{Lo: 2.4e11, Hi: 2.6e11}: {1, 2},
	} {
		least, most := count.Range(scale)
		if [2]int{least, most} != want {
			t.Errorf("at a scale of %v: got %d to %d, want %v", scale, least, most, want)
		}
	}
}

func TestInterpolantsOfTheSquare(t *testing.T) {
	const levels = 16 // too many kinks to hold at once
	for name, p := range map[string]*eval.Program{"deep": example.SawtoothSquare(levels), "shallow": example.HatSquare(1 << levels)} {
		count, ok := pieces.Of(p, unit, 1<<levels)
		if !ok || count != (pieces.Count{Exact: 1 << levels, Lenient: 1 << levels}) {
			t.Errorf("%s: got %+v, %v", name, count, ok)
		}
	}
}

func TestWhatCannotBeCountedIsGivenUp(t *testing.T) {
	for name, p := range map[string]*eval.Program{
		"too many":   example.HatSquare(1001),
		"very deep":  example.SawtoothSquare(400),
		"not linear": fixture.Program(t, 1, "relu(x*x - 0.5)"),
	} {
		count, ok := pieces.Of(p, unit, 1000)
		if ok {
			t.Errorf("%s: got %+v", name, count)
		}
	}
}

// network has, for each layer and unit, the weights and then the bias. Every layer but the last is of ReLUs.
type network [][][]float64

func randomNetwork(widths []int, draw func() float64) network {
	var n network
	inputs := 1
	for _, width := range append(widths, 1) {
		layer := make([][]float64, width)
		for u := range layer {
			for range inputs + 1 {
				layer[u] = append(layer[u], draw())
			}
		}
		n, inputs = append(n, layer), width
	}
	return n
}

func (n network) program() *eval.Program {
	b := eval.NewBuilder(1)
	values := b.Vars()
	for l, layer := range n {
		var next []eval.Ref
		for _, row := range layer {
			value := b.Affine(row[len(values)], row, values)
			if l < len(n)-1 {
				value = b.Apply(eval.Relu, value)
			}
			next = append(next, value)
		}
		values = next
	}
	return b.Program(values[0])
}

// arguments returns what one layer's activations are applied to at x.
func (n network) arguments(layer int, x *big.Rat) []*big.Rat {
	inputs := []*big.Rat{x}
	if layer > 0 {
		inputs = n.arguments(layer-1, x)
	}
	var sums []*big.Rat
	for _, row := range n[layer] {
		sum := new(big.Rat).SetFloat64(row[len(inputs)])
		for k, input := range inputs {
			if layer == 0 || input.Sign() > 0 {
				sum.Add(sum, new(big.Rat).Mul(input, new(big.Rat).SetFloat64(row[k])))
			}
		}
		sums = append(sums, sum)
	}
	return sums
}

// pieces cuts the interval at the roots of each layer in turn, and compares the output's slopes in rationals.
func (n network) pieces(lo, hi int64) int {
	minus := func(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
	cuts := []*big.Rat{big.NewRat(lo, 1), big.NewRat(hi, 1)}
	var slopes []*big.Rat
	for layer := range n {
		slopes = nil
		for i := range len(cuts) - 1 {
			left, right := n.arguments(layer, cuts[i]), n.arguments(layer, cuts[i+1])
			for u := range left {
				slope := new(big.Rat).Quo(minus(right[u], left[u]), minus(cuts[i+1], cuts[i]))
				slopes = append(slopes, slope)
				if left[u].Sign()*right[u].Sign() < 0 {
					cuts = append(cuts, minus(cuts[i], new(big.Rat).Quo(left[u], slope)))
				}
			}
		}
		slices.SortFunc(cuts, (*big.Rat).Cmp)
		cuts = slices.CompactFunc(cuts, areEqual)
	}
	return len(slices.CompactFunc(slopes, areEqual))
}

func areEqual(a, b *big.Rat) bool { return a.Cmp(b) == 0 }

func TestCountsAgreeWithRationalArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	whole := func() float64 { return float64(random.IntN(5) - 2) }
	for name, draw := range map[string]func() float64{
		"ties":          whole,
		"near ties":     func() float64 { return whole() / 10 * float64(1+random.IntN(3)) },
		"no ties":       random.NormFloat64,
		"extreme sizes": func() float64 { return math.Ldexp(whole()/3, 400*(random.IntN(3)-1)) },
	} {
		for trial := range 120 {
			n := randomNetwork([]int{4, 3, 3}[:1+trial%3], draw)
			count, ok := pieces.Of(n.program(), interval.Interval{Lo: -2, Hi: 2}, 1000)
			want := n.pieces(-2, 2)
			if !ok || count.Exact != want {
				t.Fatalf("%s: got %+v, %v, want %d, for %v", name, count, ok, want, n)
			}
		}
	}
}

func BenchmarkPieces(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		name    string
		program *eval.Program
		side    interval.Interval
	}{
		{"shallow", example.HatSquare(100_000), unit},
		{"deep", example.SawtoothSquare(18), unit},
		{"dense", randomNetwork([]int{128, 128, 128, 128}, random.NormFloat64).program(), interval.Interval{Lo: -3, Hi: 3}},
		{"rounded", fixture.Program(b, 1, "iterate(t, 0.3*x + 0.01, 12, 2*relu(t) - 4*relu(t - 0.5))"), unit},
		{"zigzag", fixture.Program(b, 1, "iterate(t, x, 7, 3*relu(t) - 6*relu(t - 1/3) + 6*relu(t - 2/3))"), unit},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, ok := pieces.Of(c.program, c.side, 1<<20)
				if !ok {
					b.Fatal("gave up")
				}
			}
		})
	}
}
