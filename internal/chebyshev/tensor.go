package chebyshev

import (
	"context"
	"iter"
	"math"
	"slices"

	"approx/internal/floating"
)

// Tensor is Σ c[k1..kd]·T_k1(t1)···T_kd(td), with the same degree on each axis.
type Tensor struct {
	Dim, Degree int
	// Coefficients has (Degree+1)^Dim entries; the last axis varies fastest.
	Coefficients []float64
}

// InterpolateTensor returns the polynomial through values on the product of the
// axes' Points(nodes, degree), last axis fastest. It takes values over as its
// storage, and writes coefficients that are only rounding as 0.
func InterpolateTensor(ctx context.Context, values []float64, axes []Axis, degree int, nodes Nodes) (Tensor, error) {
	scale, stride := floating.Largest(values), len(values)
	line := make([]float64, degree+1)
	for _, axis := range axes {
		transform, err := axis.transformer(ctx, nodes, degree)
		if err != nil {
			return Tensor{}, err
		}
		stride /= len(line)
		for i := range len(values) / len(line) {
			first := i/stride*stride*len(line) + i%stride
			for k := range line {
				line[k] = values[first+k*stride]
			}
			err := transform(line)
			if err != nil {
				return Tensor{}, err
			}
			for k, c := range line {
				values[first+k*stride] = c
			}
		}
	}
	Chop(values, scale)
	return Tensor{Dim: len(axes), Degree: degree, Coefficients: values}, nil
}

// transformer returns the function that replaces values at the axis's points by
// coefficients. On a side far from 0 those points miss the true nodes by enough to
// cost digits, so at a moderate degree it interpolates where they really lie.
func (a Axis) transformer(ctx context.Context, nodes Nodes, degree int) (func([]float64) error, error) {
	const far, moderate = 64, 2000
	if math.Abs(a.Centre)*a.Scale > far && degree <= moderate {
		points := a.Points(nodes, degree)
		for k, x := range points {
			points[k] = a.T(x)
		}
		if len(slices.Compact(points)) == len(points) {
			b, err := NewBarycentric(ctx, points)
			return func(values []float64) error {
				c, err := b.Series(ctx, values)
				copy(values, c)
				return err
			}, err
		}
	}
	transform := nodes.transformer(degree + 1)
	return func(values []float64) error {
		transform(values)
		return ctx.Err()
	}, nil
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
