package reference

import "math/big"

// exactBits hold any sum of products of a few floats.
const exactBits = 1 << 14

// Exact returns the sum of terms, with room for [Add], [Sub] and [Mul] to round nothing.
func Exact(terms ...float64) *big.Float {
	sum := new(big.Float).SetPrec(exactBits)
	for _, x := range terms {
		sum.Add(sum, big.NewFloat(x))
	}
	return sum
}

// Abs returns |x|.
func Abs(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

// Between reports whether lo ≤ x ≤ hi, exactly.
func Between(x *big.Float, lo, hi float64) bool {
	return x.Cmp(big.NewFloat(lo)) >= 0 && x.Cmp(big.NewFloat(hi)) <= 0
}

// Near reports whether x is within radius of the sum of centre, exactly.
func Near(x *big.Float, radius float64, centre ...float64) bool {
	return Between(Sub(x, Exact(centre...)), -radius, radius)
}

// Chebyshev returns Σ series[k]·T_k(t), in the precision of t.
func Chebyshev(series []float64, t *big.Float) *big.Float {
	sum, basis, before := Exact(), Exact(1), t
	for _, c := range series {
		sum.Add(sum, Mul(Exact(c), basis))
		basis, before = Sub(Mul(Add(t, t), basis), before), basis
	}
	return sum
}
