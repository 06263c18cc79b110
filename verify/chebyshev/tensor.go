package chebyshev

import (
	"context"
	"iter"
	"slices"
)

// Tensor is Σ c[k1..kd]·T_k1(t1)···T_kd(td), with the same degree on each axis.
type Tensor struct {
	Dim, Degree int
	// Coefficients has (Degree+1)^Dim entries; the last axis varies fastest.
	Coefficients []float64
}

// InterpolateTensor returns the polynomial through values on the product grid
// of nodes.Points(degree), last axis fastest. It takes values over as its
// storage, and writes coefficients that are only rounding as 0.
func InterpolateTensor(ctx context.Context, values []float64, dim, degree int, nodes Nodes) (Tensor, error) {
	scale := largest(values)
	line := make([]float64, degree+1)
	transform := nodes.transformer(len(line))
	for stride := 1; stride < len(values); stride *= len(line) {
		for i := range len(values) / len(line) {
			if err := ctx.Err(); err != nil {
				return Tensor{}, err
			}
			first := i/stride*stride*len(line) + i%stride
			for k := range line {
				line[k] = values[first+k*stride]
			}
			transform(line)
			for k, c := range line {
				values[first+k*stride] = c
			}
		}
	}
	Chop(values, scale)
	return Tensor{Dim: dim, Degree: degree, Coefficients: values}, nil
}

// Terms yields each non-zero coefficient with its degree on every axis, in
// lexicographic order. The slice of degrees is reused.
func (t Tensor) Terms() iter.Seq2[[]int, float64] {
	return func(yield func([]int, float64) bool) {
		degrees := make([]int, t.Dim)
		for index, c := range t.Coefficients {
			if c == 0 {
				continue
			}
			for axis := range slices.Backward(degrees) {
				degrees[axis], index = index%(t.Degree+1), index/(t.Degree+1)
			}
			if !yield(degrees, c) {
				return
			}
		}
	}
}
