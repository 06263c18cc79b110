// Package precise evaluates the elementary functions to about 62 bits, which
// gives both the nearest float and rigorous bounds.
//
// It uses only operations that IEEE 754 rounds correctly, and no product is left
// for the compiler to fuse, so every processor gives the same bits. The comment
// on each core bounds its error, with u = 2⁻⁵³. Errors are relative unless called
// absolute, and those of arithmetic on pairs are too small to mention.
package precise

import "math"

// tolerance exceeds the relative error of every function but Pow.
const tolerance = 0x1p-60

// Result locates an exact value, which lies between the two neighbours of Near.
// It can be under Near only if Below < 0, and over Near only if Above > 0.
// Near is NaN where the function is undefined.
type Result struct{ Near, Below, Above float64 }

func exact(x float64) Result { return Result{Near: x} }

// beside is a value less than half a step from x, on the side with that sign.
func beside(x, side float64) Result { return Result{x, side, side} }

func undefined() Result { return exact(math.NaN()) }

// unsure reports whether the value is so close to Near that it may equal it.
func (r Result) unsure() bool { return r.Below < 0 && r.Above > 0 }

// signed negates r if x has a minus sign.
func (r Result) signed(x float64) Result {
	if math.Signbit(x) {
		return Result{-r.Near, -r.Above, -r.Below}
	}
	return r
}

// round locates a value that is within tolerance of a, with |a| > 2⁻⁹⁰⁰.
func round(a pair) Result { return within(a, tolerance) }

func within(a pair, relative float64) Result {
	slack := float64(math.Abs(a.Hi) * relative)
	return Result{a.Hi, a.Lo - slack, a.Lo + slack}
}

// roundScaled locates a value whose relative distance from a·2ᵏ is at most relative.
func roundScaled(a pair, k int, relative float64) Result {
	r := within(a, relative)
	if -1000 < k && k < 1000 {
		r.Near = float64(a.Hi * twoTo(k))
		size := math.Abs(r.Near)
		if size > 0x1p-1022 && size <= math.MaxFloat64 {
			return r
		}
	}
	near := math.Ldexp(a.Hi, k)
	if math.IsInf(near, 0) {
		return beside(near, -near)
	}
	// A subnormal drops bits of a.Hi, and a.Lo may then break a tie.
	rest := func() float64 { return (a.Hi - math.Ldexp(near, -k)) + a.Lo }
	if math.Abs(near) <= 0x1p-1022 {
		near = math.Copysign(near+math.Ldexp(rest(), k), a.Hi)
	}
	r = within(pair{Hi: a.Hi, Lo: rest()}, relative)
	r.Near = near
	return r
}

// twoTo returns 2ᵏ for −1022 ≤ k ≤ 1023.
func twoTo(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// nearestInteger rounds x, with |x| < 2⁵¹.
func nearestInteger(x float64) float64 { return (float64(x) + 0x1.8p52) - 0x1.8p52 }
