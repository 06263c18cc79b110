package precise

import (
	"math"

	"approx/internal/doubled"
)

// direction returns the angle of the point (x, y) in the first quadrant.
//
// It turns the point back by jπ/64, guessed to within 0.029, and sums the series
// of atan at the slope t that is left. The terms from t³ on are under 2⁻¹¹·⁸|t| and
// carry at most 9u, and those past t¹³ are under 2⁻⁷⁵|t|. The result is at least
// 0.89|t|, so it is good to 2⁻⁶¹.
func direction(x, y pair) pair {
	slope := min(x.Hi, y.Hi) / max(x.Hi, y.Hi)
	j := int(nearestInteger(slope * (16 + float64(5.56*(1-slope)))))
	if y.Hi > x.Hi {
		j = 32 - j
	}
	s, c := sines[j], sines[32-j]
	t := y.Mul(c).Sub(x.Mul(s)).Div(x.Mul(c).Add(y.Mul(s)))
	z := float64(t.Hi * t.Hi)
	high := cubic(z, -1.0/7, 1.0/9, -1.0/11, 1.0/13)
	tail := float64(t.Hi * z * (-1.0/3 + float64(z*(1.0/5+float64(z*high)))))
	return pi.Times(float64(j) / 64).Add(doubled.Join(t.Hi, t.Lo+tail))
}

// otherLeg returns √(1 − x²).
func otherLeg(x float64) pair { return doubled.Sum(1, -x).Mul(doubled.Sum(1, x)).Sqrt() }

// Atan locates the arctangent.
func Atan(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < small:
		return beside(x, -x)
	}
	return round(direction(doubled.Of(1), doubled.Of(min(math.Abs(x), 0x1p100)))).signed(x)
}

// Asin locates the arcsine.
func Asin(x float64) Result {
	size := math.Abs(x)
	switch {
	case size < small:
		return beside(x, x)
	case size <= 1:
		return round(direction(otherLeg(x), doubled.Of(size))).signed(x)
	}
	return undefined()
}

// Acos locates the arccosine.
func Acos(x float64) Result {
	switch {
	case 0 <= x && x <= 1:
		return round(direction(doubled.Of(x), otherLeg(x)))
	case -1 <= x && x < 0:
		return round(pi.Sub(direction(doubled.Of(-x), otherLeg(x))))
	}
	return undefined()
}

// Atan2 returns the float nearest the angle of the point (x, y), or the one next to it. A zero has no sign.
func Atan2(y, x float64) float64 {
	larger := max(math.Abs(x), math.Abs(y))
	switch {
	case larger*0 != 0:
		return math.NaN()
	case y == 0 && x >= 0:
		return 0
	case math.Abs(y) < 0x1p-40*x:
		return y / x
	}
	_, exponent := math.Frexp(larger)
	angle := direction(doubled.Of(math.Ldexp(math.Abs(x), -exponent)), doubled.Of(math.Ldexp(math.Abs(y), -exponent)))
	if x < 0 {
		angle = pi.Sub(angle)
	}
	if y < 0 {
		return -angle.Hi
	}
	return angle.Hi
}
