package elementary

import "math"

// TwoSum returns the rounded sum s and its error e: a + b = s + e exactly,
// unless a step overflows, which makes e NaN.
func TwoSum(a, b float64) (s, e float64) {
	s = float64(a) + float64(b) // the conversions keep a caller's product from fusing
	v := s - float64(a)
	return s, (float64(a) - (s - v)) + (float64(b) - v)
}

// TwoProduct returns the rounded product p and its error e: a·b = p + e exactly,
// unless p overflows or |p| < 2⁻⁹⁶⁸, where e may be off by up to 2⁻¹⁰⁷⁵.
func TwoProduct(a, b float64) (p, e float64) {
	p = float64(a * b)
	return p, math.FMA(a, b, -p)
}
