package layered

// The passes compute c, L, J, shift and bend in floats, and those floats then define the deviations and the defects.
// So a rounding error only adds to a unit's defect. It is bounded beforehand by a share of the unit's size, which is
// the sum of the magnitudes of all the terms that went into the unit, its arguments' E included.
//
// A sum of n products is off by at most (n + 1)·2⁻⁵³ of its terms' magnitudes, in any order and fused or not (Higham,
// "Accuracy and stability of numerical algorithms", section 3.1). No sum has more than maxTerms terms, so that share is
// under 2⁻³⁹·1.01. Four such errors fall to a unit k:
//
//  1. that of its c and L together;
//  2. that of its E, or its rest;
//  3. that of the a_j of its arguments. For any numbers a with a_out = 1,
//     e_out = Σ_k a_k·d_k + Σ_j (Σ_k a_k·J_kj − a_j)·e_j, and the last sum is within that share of Σ_k |a_k|·Σ_j |J_kj|·E_j;
//  4. that of adding a_k times its shift and its bend to the quadratic.
//
// rounding is twice their sum, which leaves room for the few dozen other roundings in a unit.
const (
	maxTerms = 1 << 14
	rounding = 0x1p-36
	// grow turns a computed sum of non-negative terms into an upper bound.
	grow = 1 + rounding
)

// A product that underflows is off by up to 2⁻¹⁰⁷⁵ instead, and is later multiplied by at most two sizes or weights.
// A box is given up if any of those passes largest. Under 2⁴⁰ products take part, so underflow covers them all.
const (
	largest   = 0x1p200
	underflow = 0x1p-600
)

// allowance bounds the rounding errors of a unit of that size.
func allowance(size float64) float64 { return float64(rounding*size) + underflow }
