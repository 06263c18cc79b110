package chebyshev

import "math/big"

// Powers returns p such that Σ c[k]·T_k(axis.T(x)) = Σ p[k]·x^k. The conversion
// cancels heavily, so it is done in enough precision for each p[k] to be rounded
// just once. Powers can outgrow float64, and are then infinite.
func Powers(c []float64, axis Axis) []float64 {
	precision := uint(256 + 8*len(c))
	number := func(v float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(v) }
	zeros := func() []*big.Float {
		p := make([]*big.Float, len(c))
		for k := range p {
			p[k] = number(0)
		}
		return p
	}
	// Clenshaw's recurrence, on polynomials in x.
	b1 := zeros()
	b2 := zeros()
	term := number(0)
	centre := number(axis.Centre)
	for k := len(c) - 1; k >= 0; k-- {
		factor := number(axis.Scale)
		if k > 0 {
			factor.Add(factor, factor)
		}
		for j := range len(c) - k {
			term.Neg(term.Mul(centre, b1[j]))
			if j > 0 {
				term.Add(term, b1[j-1])
			}
			b2[j].Sub(term.Mul(term, factor), b2[j])
		}
		b2[0].Add(b2[0], number(c[k]))
		b1, b2 = b2, b1
	}
	powers := make([]float64, len(c))
	for k, p := range b1 {
		powers[k], _ = p.Float64()
	}
	return powers
}

// Basis fills dst with T_0(t), T_1(t) and so on.
func Basis(dst []float64, t float64) {
	previous, current := t, 1.0 // T_(-1) = T_1
	for k := range dst {
		dst[k] = current
		previous, current = current, float64(2*t*current)-previous
	}
}
