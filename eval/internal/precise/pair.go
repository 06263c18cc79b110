package precise

import "approx/internal/doubled"

// A pair is a number of about 32 digits.
type pair = doubled.Number

// cubic returns c0 + c1·x + c2·x² + c3·x³.
func cubic(x, c0, c1, c2, c3 float64) float64 {
	return (c0 + float64(c1*x)) + float64(x*x*(c2+float64(c3*x)))
}
