package precise

import "math"

// direction returns the angle of the point (x, y) in the first quadrant.
//
// It turns the point back by jπ/64, guessed to within 0.029, and sums the series
// of atan at the slope t that is left. The terms from t³ on are under 2⁻¹¹·⁸|t| and
// carry at most 9u, and those past t¹³ are under 2⁻⁷⁵|t|. The result is at least
// 0.89|t|, so it is good to 2⁻⁶¹.
func direction(x, y pair) pair {
	slope := min(x.hi, y.hi) / max(x.hi, y.hi)
	j := int(nearestInteger(slope * (16 + float64(5.56*(1-slope)))))
	if y.hi > x.hi {
		j = 32 - j
	}
	s, c := sines[j], sines[32-j]
	t := y.mul(c).add(x.mul(s).neg()).div(x.mul(c).add(y.mul(s)))
	z := float64(t.hi * t.hi)
	high := cubic(z, -1.0/7, 1.0/9, -1.0/11, 1.0/13)
	tail := float64(t.hi * z * (-1.0/3 + float64(z*(1.0/5+float64(z*high)))))
	return pi.times(float64(j) / 64).add(join(t.hi, t.lo+tail))
}

// otherLeg returns √(1 − x²).
func otherLeg(x float64) pair { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Atan locates the arctangent.
func Atan(x float64) Result {
	switch {
	case math.IsNaN(x):
		return undefined()
	case math.Abs(x) < small:
		return beside(x, -x)
	}
	return direction(pair{hi: 1}, pair{hi: min(math.Abs(x), 0x1p100)}).round().signed(x)
}

// Asin locates the arcsine.
func Asin(x float64) Result {
	switch size := math.Abs(x); {
	case size < small:
		return beside(x, x)
	case size <= 1:
		return direction(otherLeg(x), pair{hi: size}).round().signed(x)
	}
	return undefined()
}

// Acos locates the arccosine.
func Acos(x float64) Result {
	switch {
	case 0 <= x && x <= 1:
		return direction(pair{hi: x}, otherLeg(x)).round()
	case -1 <= x && x < 0:
		return pi.add(direction(pair{hi: -x}, otherLeg(x)).neg()).round()
	}
	return undefined()
}
