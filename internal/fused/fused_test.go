package fused

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// roundedOnce works out a·b + c with enough bits to be exact, and then rounds it.
func roundedOnce(a, b, c float64) float64 {
	if a*0 != 0 || b*0 != 0 || c*0 != 0 {
		return math.FMA(a, b, c)
	}
	exact := new(big.Float).SetPrec(4400).Mul(big.NewFloat(a), big.NewFloat(b))
	nearest, _ := exact.Add(exact, big.NewFloat(c)).Float64()
	return nearest
}

func check(t *testing.T, a, b, c float64) {
	t.Helper()
	want := roundedOnce(a, b, c)
	for _, got := range []float64{emulate(a, b, c), Exact(a, b, c)} {
		if math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Fatalf("%x·%x + %x is %x, want %x", a, b, c, got, want)
		}
	}
}

func TestEdgesAreRoundedOnce(t *testing.T) {
	edges := []float64{
		0, 5e-324, 0x1.8p-1060, 0x1p-1022, 0x1.0000000000001p-968, 0x1.fffffffffffffp-485, 0x1p-53, 0.1, 1, 1 + 0x1p-52, 3,
		0x1.fffffffffffffp511, 0x1p512, 0x1p970, 0x1.fffffffffffffp996, 0x1p1023, math.MaxFloat64, math.Inf(1), math.NaN(),
	}
	for _, v := range edges {
		edges = append(edges, -v)
	}
	for _, a := range edges {
		for _, b := range edges {
			check(t, a, b, -float64(a*b))
			for _, c := range edges {
				check(t, a, b, c)
			}
		}
	}
}

// draw returns a float near 2^exponent. Most have long runs of equal bits, which lead to ties.
func draw(r *rand.Rand, exponent int) float64 {
	fraction := r.Uint64()
	if r.IntN(4) > 0 {
		high, low := r.IntN(53), r.IntN(53)
		fraction = 1<<high - 1<<low + r.Uint64N(3)
	}
	return math.Ldexp(math.Float64frombits(fraction&(1<<52-1)|1023<<52|r.Uint64()<<63), exponent)
}

func TestTiesResidualsUnderflowAndOverflowAreRoundedOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 60_000 {
		size := []int{0, -968, -1020, 1020}[i%4] + r.IntN(24) - 12
		first := r.IntN(2098) - 1074
		if size-first < -1074 || size-first > 1023 {
			first = size / 2
		}
		a, b := draw(r, first), draw(r, size-first)
		check(t, a, b, -float64(a*b))
		check(t, a, b, draw(r, size+r.IntN(240)-120))
		check(t, a, b, draw(r, size+53+r.IntN(3)))
		check(t, -(a / b), b, a)
	}
}

// (1 + 2⁻⁵²)·(1 − 2⁻⁵²) is 1 − 2⁻¹⁰⁴, which rounds to 1.
func TestMulAddRoundsAsOftenAsItSays(t *testing.T) {
	want := map[int]float64{1: -0x1p-104, 2: 0}[Roundings]
	if got := MulAdd(1+0x1p-52, 1-0x1p-52, -1); got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}
