package wide

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func exact(terms ...float64) *big.Rat {
	sum := new(big.Rat)
	for _, x := range terms {
		sum.Add(sum, new(big.Rat).SetFloat64(x))
	}
	return sum
}

// random returns a Number and one of the reals that it stands for. Some are near underflow.
func random(r *rand.Rand) (Number, *big.Rat) {
	exponent := []int{0, 0, 0, 40, -40, -500, -1000}[r.IntN(7)]
	a := Of(math.Ldexp(r.NormFloat64(), exponent))
	if r.IntN(2) == 0 {
		a = a.Add(Of(math.Ldexp(r.NormFloat64(), exponent-55)))
	}
	if r.IntN(3) == 0 {
		a.Err = math.Ldexp(r.Float64(), exponent-20-r.IntN(100))
	}
	return a, exact(a.Hi, a.Lo, float64(r.IntN(3)-1)*a.Err)
}

func TestResultsHoldTheExactValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		a, x := random(r)
		b, y := random(r)
		for name, row := range map[string]struct {
			got  Number
			want *big.Rat
		}{
			"+": {a.Add(b), new(big.Rat).Add(x, y)},
			"−": {a.Sub(b), new(big.Rat).Sub(x, y)},
			"×": {a.Mul(b), new(big.Rat).Mul(x, y)},
			"÷": {a.Div(b), new(big.Rat).Quo(x, y)},
		} {
			got, span := row.got, row.got.Interval()
			if !got.IsFinite() && name == "÷" { // it overflowed
				continue
			}
			if exact(got.Hi, got.Lo, -got.Err).Cmp(row.want) > 0 || exact(got.Hi, got.Lo, got.Err).Cmp(row.want) < 0 ||
				exact(span.Lo).Cmp(row.want) > 0 || exact(span.Hi).Cmp(row.want) < 0 {
				t.Fatalf("%v %s %v = %v, in %v, misses the exact value", a, name, b, got, span)
			}
		}
	}
}

func TestWhatFitsTwoFloatsHasNoError(t *testing.T) {
	const x = 1 + 0x1p-40
	if got, want := Of(x).Mul(Of(x)), (Number{Hi: 1 + 0x1p-39, Lo: 0x1p-80}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Of(1e100).Add(Of(1)).Sub(Of(1e100)); !got.Is(1) {
		t.Errorf("got %v, want 1", got)
	}
}
