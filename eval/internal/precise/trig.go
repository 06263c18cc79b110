package precise

import (
	"math"
	"math/bits"

	"approx/internal/doubled"
	"approx/internal/fused"
)

// An Angle is an argument reduced for the trigonometric functions: x = nπ/64 + r
// up to whole turns, with |r| < 2⁻⁵·³.
type Angle struct {
	x               float64
	n               int
	sinR, versedSin pair // sin r and 1 − cos r
}

// Set makes a the angle x, and returns it. The functions of an infinity are NaN.
//
// The absolute error of r is under 2⁻¹³⁰ + 2⁻¹⁰⁰|r|. No float but 0 is within 2⁻⁶²
// of a multiple of π/2, so r is good to 2⁻⁶⁸ wherever a result is as small as r.
// In sin r the terms from r³ on are under 2⁻¹³·²|r| and carry at most 9u, and those
// past r⁹ are under 2⁻⁷⁸|r|: it is good to 2⁻⁶³. 1 − cos r is good to 2⁻⁷⁴ absolute.
func (a *Angle) Set(x float64) *Angle {
	n, r := reduce(x)
	z, zLo := doubled.TwoProduct(r.Hi, r.Hi)
	sinTail := float64(r.Hi * z * cubic(z, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	cosTail := float64(z * z * cubic(z, -1.0/24, 1.0/720, -1.0/40320, 1.0/3628800))
	a.x, a.n = x, n
	a.sinR = doubled.Join(r.Hi, r.Lo+sinTail)
	a.versedSin = doubled.Join(float64(z*0.5), float64(zLo*0.5)+float64(r.Hi*r.Lo)+cosTail)
	return a
}

func reduce(x float64) (n int, r pair) {
	switch {
	case x*0 != 0:
		return 0, doubled.Of(math.NaN())
	case x > 0x1p25:
		return reduceHuge(x)
	case x < -0x1p25:
		n, r = reduceHuge(-x)
		return -n, r.Neg()
	}
	steps := nearestInteger(x * (64 / math.Pi))
	back := steps * (-1.0 / 64)
	p, pLo := doubled.TwoProduct(back, pi.Lo)
	s, sLo := doubled.TwoSum(fused.Exact(back, pi.Hi, x), p) // the FMA gives x or a multiple of 2⁻⁵⁸: it is exact
	return int(steps), doubled.Join(s, sLo+(pLo+float64(back*piTail)))
}

// reduceHuge is Payne and Hanek's reduction. It multiplies x's 53 bits by the 192
// bits of 1/(2π) that decide the fraction of a turn, which is then good to 2⁻¹³⁹.
func reduceHuge(x float64) (n int, r pair) {
	raw := math.Float64bits(x)
	whole, first := raw&(1<<52-1)|1<<52, uint(raw>>52)-1075+64
	var turn [3]uint64
	var carry uint64
	for i := uint(2); i < 3; i-- {
		word := turnBits[first/64+i]<<(first%64) | turnBits[first/64+i+1]>>(64-first%64)
		hi, lo := bits.Mul64(whole, word)
		turn[i], carry = bits.Add64(lo, carry, 0)
		carry += hi
	}
	n = int((turn[0] + 1<<56) >> 57)
	top := int64(turn[0]<<7) >> 7
	r = doubled.Sum(float64(top>>32)*0x1p-32, float64(uint32(top))*0x1p-64)
	r = r.Plus(float64(turn[1]>>32) * 0x1p-96).Plus(float64(uint32(turn[1])) * 0x1p-128)
	return n, r.Plus(float64(turn[2]) * 0x1p-192).Mul(pi).Scale(2)
}

// sine returns sin(nπ/64).
func sine(n int) pair {
	j := n & 63
	return sines[min(j, 64-j)].Scale(float64(1 - n>>5&2))
}

// shifted returns sin(nπ/64 + r) = s + c·sin r − s·(1 − cos r), good to 2⁻⁶²·⁹, as
// it is hardly less than c·sin r.
func (a *Angle) shifted(n int) pair {
	s, c := sine(n), sine(n+32)
	p, pLo := doubled.TwoProduct(c.Hi, a.sinR.Hi)
	q, qLo := doubled.TwoProduct(s.Hi, a.versedSin.Hi)
	first := doubled.Join(s.Hi, p)
	second := doubled.Join(first.Hi, -q)
	pLo += float64(c.Hi*a.sinR.Lo) + float64(c.Lo*a.sinR.Hi)
	qLo += float64(s.Hi*a.versedSin.Lo) + float64(s.Lo*a.versedSin.Hi)
	return doubled.Join(second.Hi, (first.Lo+second.Lo)+(s.Lo+(pLo-qLo)))
}

// Quadrant returns ⌊x/(π/2)⌋ modulo 4.
func (a *Angle) Quadrant() int {
	if a.sinR.Hi < 0 {
		return (a.n - 1) >> 5 & 3
	}
	return a.n >> 5 & 3
}

// Sin locates the sine.
func (a *Angle) Sin() Result {
	if math.Abs(a.x) < small {
		return beside(a.x, -a.x)
	}
	return round(a.shifted(a.n))
}

// Cos locates the cosine.
func (a *Angle) Cos() Result {
	if math.Abs(a.x) < small {
		return beside(1, -math.Abs(a.x))
	}
	return round(a.shifted(a.n + 32))
}

// Tan locates the tangent.
func (a *Angle) Tan() Result {
	if math.Abs(a.x) < small {
		return beside(a.x, a.x)
	}
	return round(a.shifted(a.n).Div(a.shifted(a.n + 32)))
}
