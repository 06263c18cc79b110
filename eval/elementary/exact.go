package elementary

import "approx/internal/doubled"

// TwoSum returns the rounded sum s and its error e: a + b = s + e exactly,
// unless a step overflows, which makes e NaN.
func TwoSum(a, b float64) (s, e float64) { return doubled.TwoSum(a, b) }

// TwoProduct returns the rounded product p and its error e: a·b = p + e exactly,
// unless p overflows or |p| < 2⁻⁹⁶⁸, where e may be off by up to 2⁻¹⁰⁷⁵.
func TwoProduct(a, b float64) (p, e float64) { return doubled.TwoProduct(a, b) }
