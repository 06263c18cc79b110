package wide

import (
	"math"
	"sync"
)

// Ln2 is log(2), and Pi is π. Each low part is within half an ulp of the rest.
var (
	Ln2 = Number{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0x1p-109}
	Pi  = Number{0x1.921fb54442d18p1, 0x1.1a62633145c07p-53, 0x1p-106}
)

// Unknown stands for any real.
var Unknown = Number{Err: math.Inf(1)}

// reciprocals holds 1/k, from k = 1.
var reciprocals = sync.OnceValue(func() (table [48]Number) {
	for k := 1; k < len(table); k++ {
		table[k] = Of(1).Div(Of(float64(k)))
	}
	return table
})

// scaled returns a·2ᵏ for |k| < 2000, in two steps as 2ᵏ may be no float.
func (a Number) scaled(k int) Number {
	return a.Mul(Of(math.Ldexp(1, k/2))).Mul(Of(math.Ldexp(1, k-k/2)))
}

// Log returns the natural logarithm of a.
//
// With a = m·2ᵏ it is k·log(2) + 2s·(1 + z/3 + z²/5 + …), for s = (m − 1)/(m + 1) and z = s². If z ≤ 1/2, the terms
// from zⁿ on are zⁿ times a number from 0 to 1, with which Horner's rule starts.
func (a Number) Log() Number {
	if !(a.Interval().Lo > 0) {
		return Unknown
	}
	fraction, k := math.Frexp(a.Hi)
	if fraction < math.Sqrt2/2 {
		k--
	}
	m := a.scaled(-k)
	s := m.Sub(Of(1)).Div(m.Add(Of(1)))
	z := s.Mul(s)
	if !(z.Mag() <= 0.5) {
		return Unknown
	}
	sum, over := Number{Err: 1}, reciprocals()
	for n := 21; n >= 0; n-- {
		sum = sum.Mul(z).Add(over[2*n+1])
	}
	return Ln2.Mul(Of(float64(k))).Add(s.Add(s).Mul(sum))
}

// Exp returns eᵃ, or Unknown if that overflows.
//
// With a = k·log(2) + r it is 2ᵏ·(1 + r·(1 + r/2·(1 + …))). If |r| ≤ 1/2, each bracket is under 2 in magnitude.
func (a Number) Exp() Number {
	switch {
	case a.IsFinite() && a.Below(-750):
		return Number{Err: math.SmallestNonzeroFloat64}
	case !(math.Abs(a.Hi) < 1000):
		return Unknown
	}
	k := math.Round(a.Hi / math.Ln2)
	r := a.Sub(Ln2.Mul(Of(k)))
	if !(r.Mag() <= 0.5) {
		return Unknown
	}
	sum, over := Number{Err: 2}, reciprocals()
	for n := 24; n > 0; n-- {
		sum = sum.Mul(r).Mul(over[n]).Add(Of(1))
	}
	return sum.scaled(int(k))
}
