package fraction

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestTheShortCutAgreesWithBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 11))
	edges := []float64{0, 1, -1, 3, 0.1, math.MaxInt32, -math.MaxInt32, math.MinInt32, math.MaxInt32 - 1, 0x1p31, 0x1p-31, 0x1p-30, 46341}
	draw := func() (Number, *big.Rat) {
		x, y := edges[r.IntN(len(edges))], edges[1+r.IntN(len(edges)-1)]
		return Of(x).Mul(Of(y).Inv()), new(big.Rat).Quo(new(big.Rat).SetFloat64(x), new(big.Rat).SetFloat64(y))
	}
	for range 5000 {
		a, x := draw()
		b, y := draw()
		sum, product := new(big.Rat).Sub(x, y), new(big.Rat).Mul(x, y)
		if a.Add(b.Neg()).String() != sum.RatString() || a.Mul(b).String() != product.RatString() || a.Cmp(b) != x.Cmp(y) {
			t.Fatalf("%v and %v give %v and %v", x, y, a.Add(b.Neg()), a.Mul(b))
		}
		if a.Add(b.Neg()).IsZero() != (sum.Sign() == 0) || a.Floor().Cmp(a) > 0 || a.Floor().Add(Of(1)).Cmp(a) <= 0 {
			t.Fatalf("%v has the floor %v, and less %v is %v", a, a.Floor(), b, a.Add(b.Neg()))
		}
		if up := a.Ceiling(); new(big.Rat).SetFloat64(up).Cmp(x) < 0 || new(big.Rat).SetFloat64(math.Nextafter(up, -math.MaxFloat64)).Cmp(x) >= 0 {
			t.Fatalf("%v has the ceiling %v", x, up)
		}
	}
}
