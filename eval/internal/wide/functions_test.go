package wide

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"approx/eval/internal/reference"
)

func TestLogExpAndConstantsHoldTheExactValues(t *testing.T) {
	check := func(name string, x float64, got Number, want *big.Float) {
		miss, _ := reference.Sub(reference.Sub(want, reference.Of(got.Hi)), reference.Of(got.Lo)).Float64()
		if !(math.Abs(miss) <= got.Err) || got.Err > 1e-28*math.Abs(got.Hi)+1e-320 {
			t.Errorf("%s(%v) = %v misses by %v", name, x, got, miss)
		}
	}
	check("log", 2, Ln2, reference.Log(reference.Of(2)))
	check("pi", 1, Pi, reference.Pi())
	r := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		x := math.Ldexp(1+r.Float64(), r.IntN(2090)-1070)
		check("log", x, Of(x).Log(), reference.Log(reference.Of(x)))
		x = math.Ldexp(r.Float64()-0.51, 10-r.IntN(3)*r.IntN(20))
		check("exp", x, Of(x).Exp(), reference.Exp(reference.Of(x)))
	}
}
