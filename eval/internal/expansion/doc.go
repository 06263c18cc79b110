// Package expansion describes a function on one side of a point where it may be singular.
//
// Let t be the distance from the point, with 0 < t ≤ h ≤ 1/4, and let L = −log t, which is over 1.
// An [Expansion] is a short sum of terms c·tᵖ·Lᵠ. For example, to the left of 1,
//
//	1/sqrt(1 − x²) = (2t − t²)^(−1/2) = 0.7071·t^(−1/2) + [0.17, 0.22]·t^(1/2).
//
// The exponents p and q are exact rational numbers. A coefficient c is a [Number]: an interval, with
// its exact value where that is known. It may vary with t inside its interval, so the sum is an
// equality at every t, with no remainder beside it. Terms are listed with the one that is largest near
// t = 0 first. When there are too many, the late ones are divided by the last that is kept, and the
// range of that ratio is added to its coefficient.
//
// Sums and products go term by term. A power or a logarithm takes the first term out as a factor,
// which leaves 1 + u with a small u. That, like any smooth function, is then expanded by Taylor's
// theorem with Lagrange's remainder. Each term has a range and an integral in closed form.
//
// All rounding is that of package interval; there is no margin here.
package expansion
