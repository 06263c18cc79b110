// Package layered encloses a dense network, less its target, on a box. It is rigorous, like package bound, but
// takes a layer at a time as a matrix product, and so is far quicker. It keeps about ten digits.
//
// [Compile] sorts a program into layers of three sorts of unit: sums, products, and functions of one argument.
// Write the box as centre + radius·u, for u in the cube [−1, 1]^d. A [Bounder] then makes two passes.
//
// The forward pass finds for every unit k a centre c, a linear function L of u, and a bound E such that
//
//	value_k = c_k + L_k(u) + e_k,   |e_k| ≤ E_k.
//
// That gives the range of each function's argument, on which the function is nearly a parabola. So the deviation e_k
// is a linear combination of the arguments' deviations, plus a defect of the unit's own:
//
//	e_k = Σ_j J_kj·e_j + d_k,   |d_k − shift_k − bend_k·L_arg(u)²| ≤ rest_k.
//
// E grows with the sum of a row's magnitudes in every layer, so it is far too large for the output. The backward pass
// substitutes the deviations instead, as CROWN does (Zhang et al., "Efficient neural network robustness certification
// with general activation functions", 2018). It finds how much each defect counts in the output, e_out = Σ_k a_k·d_k.
// The output is then a quadratic in u, to within Σ_k |a_k|·rest_k. The bends of the network cancel those of the
// target in that quadratic, which is why a trained network needs few boxes.
//
// All of this is computed in float64, rounded to nearest. rounding.go shows how that is allowed for.
package layered
