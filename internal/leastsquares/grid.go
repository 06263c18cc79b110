package leastsquares

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"approx/internal/floating"
)

// A Grid is every combination of some nodes on each axis, with the last axis changing fastest.
// The weight of a point is the product of those of its nodes.
type Grid struct{ nodes, weights [][]float64 }

// AsGrid recognises points, a column for each axis, that form a Grid. Weights are nil where they are equal.
func AsGrid(columns [][]float64, weights []float64) (Grid, bool) {
	count := len(columns[0])
	if weights == nil {
		weights = slices.Repeat([]float64{1}, count)
	}
	g := Grid{make([][]float64, len(columns)), make([][]float64, len(columns))}
	products := slices.Repeat([]float64{1}, count)
	stride := 1
	for axis, column := range slices.Backward(columns) {
		for i := 0; i < count && (i == 0 || column[i] != column[0]); i += stride {
			g.nodes[axis] = append(g.nodes[axis], column[i])
			g.weights[axis] = append(g.weights[axis], weights[i]/weights[0])
		}
		for i, x := range column {
			k := i / stride % len(g.nodes[axis])
			if x != g.nodes[axis][k] {
				return Grid{}, false
			}
			products[i] *= g.weights[axis][k]
		}
		stride *= len(g.nodes[axis])
	}
	for i, product := range products {
		if !(math.Abs(product*weights[0]/weights[i]-1) <= dependent) {
			return Grid{}, false
		}
	}
	return g, stride == count
}

// wellConditioned is the largest condition at which Fit serves. Past it, [Problem.Solve] may have to drop directions.
const wellConditioned = 0x1p20

// Fit returns the combination of products f_k1(x1)···f_kd(xd) that is nearest to the values, where each of terms is
// a list k1..kd. With any list, terms must hold all that are nowhere larger. basis writes f_0, f_1, ... at one node.
//
// Each axis gets orthonormal functions of its own, of which the first k span the first k of the f. Their products
// are orthonormal on the grid, so the fit is a projection, made an axis at a time. For n functions on each axis
// that takes about n operations a point, where a dense solve takes the square of the number of terms.
// Fit reports false if the grid hardly tells the functions apart.
func (g Grid) Fit(values []float64, terms [][]int, basis func(out []float64, axis int, x float64)) (Solution, bool) {
	functions := 1 + slices.Max(slices.Concat(terms...))
	s := Solution{X: make([]float64, len(terms)), Condition: 1}
	var inverses []mat.Matrix
	for axis := range g.nodes {
		projection, inverse, ok := g.orthonormalise(axis, functions, basis)
		if !ok {
			return Solution{}, false
		}
		s.Condition *= mat.Cond(inverse, 2)
		values = alongFirstAxis(projection, values)
		inverses = append(inverses, inverse)
	}
	placeOf := func(term []int) (place int) {
		for _, k := range term {
			place = place*functions + k
		}
		return place
	}
	kept := make([]float64, len(values))
	for _, term := range terms {
		kept[placeOf(term)] = values[placeOf(term)]
	}
	for _, inverse := range inverses {
		kept = alongFirstAxis(inverse, kept)
	}
	for j, term := range terms {
		s.X[j] = kept[placeOf(term)]
	}
	return s, s.Condition <= wellConditioned && floating.AllFinite(s.X)
}

// orthonormalise factors the functions at an axis's nodes, times the roots of the weights, as QR. projection takes
// values at the nodes to coefficients of Q's columns, and inverse, which is R's, takes those to coefficients of the functions.
func (g Grid) orthonormalise(axis, functions int, basis func([]float64, int, float64)) (projection, inverse mat.Matrix, ok bool) {
	nodes := g.nodes[axis]
	if len(nodes) < functions {
		return nil, nil, false
	}
	a := newMatrix(len(nodes), functions)
	scaleRows := func() {
		for i, weight := range g.weights[axis] {
			floats.Scale(math.Sqrt(weight), row(a, i))
		}
	}
	for i, x := range nodes {
		basis(row(a, i), axis, x)
	}
	scaleRows()
	tau := make([]float64, functions)
	withWork(func(work []float64, size int) { lapack64.Geqrf(a, tau, work, size) })
	var r mat.TriDense
	err := r.InverseTri(mat.NewTriDense(functions, mat.Upper, a.Data[:functions*functions]))
	if err != nil || !floating.AllFinite(r.RawTriangular().Data) {
		return nil, nil, false
	}
	withWork(func(work []float64, size int) { lapack64.Orgqr(a, tau, work, size) })
	scaleRows()
	return mat.NewDense(a.Rows, a.Cols, a.Data).T(), &r, true
}

// alongFirstAxis applies m along the first axis of an array, and makes that axis the last.
func alongFirstAxis(m mat.Matrix, array []float64) []float64 {
	_, length := m.Dims()
	var result mat.Dense
	result.Mul(mat.NewDense(length, len(array)/length, array).T(), m.T())
	return result.RawMatrix().Data
}
