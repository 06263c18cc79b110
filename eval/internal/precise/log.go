package precise

import (
	"math"

	"approx/internal/doubled"
)

// log returns the logarithm of a finite x > 0, good to 2⁻⁶⁷.
//
// With x = m·2ᵏ and t = 2^(j/64) near m, log x = (64k + j)·ln2/64 + 2·atanh(s) for
// s = (m − t)/(m + t), and |s| < 2⁻⁸·⁵. The terms from s³ on are under 2⁻¹⁸·⁵|s| and
// carry at most 11u, and those past s⁹ are under 2⁻⁸⁸|s|. The result is at least
// 1.9|s|. Near 1, t is 1 and m − t is exact.
func log(x pair) pair {
	k := 0
	if x.Hi < 0x1p-1000 {
		x, k = x.Scale(0x1p100), -100
	} else if x.Hi > 0x1p1000 {
		x, k = x.Scale(0x1p-100), 100
	}
	exponent := int(math.Float64bits(x.Hi*math.Sqrt2)>>52) - 1023
	m := x.Scale(twoTo(-exponent)) // between √½ and √2
	guess := (m.Hi - 1) / (m.Hi + 1)
	j := int(nearestInteger(guess * (128/math.Ln2 + float64(guess*guess*(128/math.Ln2/3)))))
	t := powersOfTwo[j&63].Scale(twoTo(j >> 6))

	s := doubled.Sum(m.Hi-t.Hi, m.Lo-t.Lo).Div(m.Add(t))
	z := float64(s.Hi * s.Hi)
	tail := float64(s.Hi * z * cubic(z, 2.0/3, 2.0/5, 2.0/7, 2.0/9))
	whole := ln2.Times(float64(64*(k+exponent)+j) / 64)
	return whole.Add(doubled.Join(s.Hi+s.Hi, (s.Lo+s.Lo)+tail))
}

// log1p returns log(1 + x), good to 2⁻⁶⁶, for a finite x > −1 with |x| > 2⁻¹⁰⁰.
func log1p(x pair) pair {
	if math.Abs(x.Hi) < 0x1p-30 {
		return x.Plus(x.Hi * x.Hi * (float64(x.Hi/3) - 0.5))
	}
	return log(x.Plus(1))
}

// logEdge settles the arguments at which the logarithm is the same in every base.
func logEdge(x float64) (r Result, settled bool) {
	switch {
	case x == 1:
		return exact(0), true
	case x > 0 && x <= math.MaxFloat64:
		return Result{}, false
	case x == 0:
		return exact(math.Inf(-1)), true
	case x > 0:
		return exact(x), true
	}
	return undefined(), true
}

// Log locates the natural logarithm.
func Log(x float64) Result {
	r, settled := logEdge(x)
	if settled {
		return r
	}
	return round(log(doubled.Of(x)))
}

// Log1p locates log(1 + x).
func Log1p(x float64) Result {
	switch {
	case math.Abs(x) < 0x1p-54:
		return beside(x, -math.Abs(x))
	case x > -1 && x < 0x1p100:
		return round(log1p(doubled.Of(x)))
	}
	return Log(1 + x)
}

// Log2 locates the logarithm to base 2.
func Log2(x float64) Result { return logToBase(x, 2, log2E) }

// Log10 locates the logarithm to base 10.
func Log10(x float64) Result { return logToBase(x, 10, log10E) }

func logToBase(x, base float64, factor pair) Result {
	r, settled := logEdge(x)
	if settled {
		return r
	}
	r = round(log(doubled.Of(x)).Mul(factor))
	if r.unsure() && r.Near == math.Trunc(r.Near) && Pow(base, r.Near) == exact(x) {
		return exact(r.Near)
	}
	return r
}
