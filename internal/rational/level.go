package rational

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"approx/internal/floating"
)

// level returns the function whose error has one height at the points x_i of a reference, with alternating
// signs s_i. It reports false if each such function has a pole among them.
//
// With g the target and w the weight, p must take the values (g_i − s_i·height/w_i)·q(x_i). Those come from a
// polynomial of p's degree exactly when, times any u of q's degree, their highest divided difference is 0:
//
//	Σ d_i·s_i·w_i·g_i·q(x_i)·u(x_i) = height·Σ d_i·q(x_i)·u(x_i),    d_i = 1/(w_i·Π|x_i − x_j|).
//
// In a basis that is orthonormal for the sum on the right, this is a symmetric eigenproblem.
func level(t Type, reference []site) (f fraction, height float64, ok bool) {
	x, unknowns := positions(reference), t.Denominator+1
	roots, signed := make([]scaled, len(x)), make([]float64, len(x))
	for i, s := range reference {
		roots[i] = one.over(gapsFrom(s.X, x).times(s.Weight)).rootOfSize()
		signed[i] = alternate(i) * s.Weight * s.Target
	}
	denominators := newNodalBasis(x, roots, t.Denominator)
	basis := mat.NewDense(len(x), unknowns, denominators.matrix())
	orthonormalise(basis)
	var weighted, product, vectors, solutions mat.Dense
	weighted.Apply(func(i, _ int, v float64) float64 { return signed[i] * v }, basis)
	product.Mul(basis.T(), &weighted)
	var eigen mat.EigenSym
	entries := product.RawMatrix().Data
	if !floating.AllFinite(entries) || !eigen.Factorize(mat.NewSymDense(unknowns, entries), true) {
		return f, 0, false
	}
	eigen.VectorsTo(&vectors)
	solutions.Mul(basis, &vectors)
	for k, height := range eigen.Values(nil) {
		q := mat.Col(nil, k, &solutions)
		if slices.ContainsFunc(q, func(v float64) bool { return v == 0 || (v > 0) != (q[0] > 0) }) {
			continue
		}
		importance, p := make([]scaled, len(x)), make([]float64, len(x))
		for i, s := range reference {
			q[i] = math.Abs(q[i])
			importance[i] = roots[i].times(s.Weight / q[i])
			p[i] = math.FMA(s.Weight, s.Target, -alternate(i)*height)
		}
		numerators := newNodalBasis(x, importance, t.Numerator)
		return fraction{numerators.polynomial(atNodes(numerators, p)), denominators.polynomial(atNodes(denominators, q))}, math.Abs(height), true
	}
	return f, 0, false
}

func alternate(i int) float64 { return float64(1 - 2*(i%2)) }

// orthonormalise replaces a tall matrix by the Q of its factors QR, and returns R.
func orthonormalise(m *mat.Dense) *mat.TriDense {
	const blockSize = 64
	raw := m.RawMatrix()
	tau, work := make([]float64, raw.Cols), make([]float64, blockSize*raw.Cols)
	lapack64.Geqrf(raw, tau, work, len(work))
	r := mat.NewTriDense(raw.Cols, mat.Upper, slices.Clone(raw.Data[:raw.Cols*raw.Cols]))
	lapack64.Orgqr(raw, tau, work, len(work))
	return r
}
