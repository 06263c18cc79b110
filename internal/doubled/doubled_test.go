package doubled

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func fresh() *big.Float { return new(big.Float).SetPrec(400) }

func value(a Number) *big.Float { return fresh().Add(big.NewFloat(a.Hi), big.NewFloat(a.Lo)) }

func TestResultsAreAsAccurateAsStated(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		a := Sum(0.01+r.Float64(), 0x1p-53*r.NormFloat64())
		b := Sum(math.Ldexp(r.NormFloat64(), r.IntN(20)-10), 0x1p-70*r.NormFloat64())
		if r.IntN(4) == 0 {
			b = Sum(-a.Hi, 0x1p-53*r.NormFloat64())
		}
		x, y, float := value(a), value(b), big.NewFloat(b.Hi)
		check := func(name string, got Number, want *big.Float, allowed float64) {
			miss, _ := want.Sub(want, value(got)).Float64()
			if math.Abs(miss) > math.Abs(allowed) || got.Hi+got.Lo != got.Hi {
				t.Fatalf("%s of %v and %v is %v, off by %v", name, a, b, got, miss)
			}
		}
		larger := max(a.Hi, math.Abs(b.Hi))
		check("Add", a.Add(b), fresh().Add(x, y), 0x1p-103*larger)
		check("Sub", a.Sub(b), fresh().Sub(x, y), 0x1p-103*larger)
		check("Plus", a.Plus(b.Hi), fresh().Add(x, float), 0x1p-103*larger)
		check("Mul", a.Mul(b), fresh().Mul(x, y), 0x1p-100*a.Hi*b.Hi)
		check("Times", a.Times(b.Hi), fresh().Mul(x, float), 0x1p-100*a.Hi*b.Hi)
		check("Div", a.Div(b), fresh().Quo(x, y), 0x1p-100*a.Hi/b.Hi)
		check("Sqrt", a.Sqrt(), fresh().Sqrt(x), 0x1p-100*math.Sqrt(a.Hi))
		if a.Compare(b) != x.Cmp(y) || big.NewFloat(a.Ceiling()).Cmp(x) < 0 {
			t.Fatalf("%v is out of order with %v, or with its ceiling", a, b)
		}
	}
}

func TestErrorsOfSumsAndProductsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		a, b := r.NormFloat64(), math.Ldexp(r.NormFloat64(), r.IntN(160)-80)
		if value(Sum(a, b)).Cmp(fresh().Add(big.NewFloat(a), big.NewFloat(b))) != 0 {
			t.Errorf("Sum(%v, %v) = %v", a, b, Sum(a, b))
		}
		p, e := TwoProduct(a, b)
		if value(Number{p, e}).Cmp(fresh().Mul(big.NewFloat(a), big.NewFloat(b))) != 0 {
			t.Errorf("TwoProduct(%v, %v) = %v, %v", a, b, p, e)
		}
	}
}
