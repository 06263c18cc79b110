package onnx

import (
	"errors"
	"fmt"
	"slices"

	"approx/internal/model"
)

// The operators that sum along an axis.

func (c call) reduceSum() (*value, error) {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return nil, err
	} else if len(listed) != 1 || v.isConstant() {
		return nil, errors.New("only a sum of units along one named axis can be read")
	}
	axis, err := c.along(listed[0], v)
	if err != nil {
		return nil, err
	}
	s, length, inner := slices.Clone(v.shape), v.shape[axis], v.shape[axis+1:].size()
	if s[axis] = 1; c.integer("keepdims", 1) == 0 {
		s = slices.Delete(s, axis, axis+1)
	}
	x := c.unbiased(v.signal)
	return &value{shape: s, signal: &signal{
		size: v.size / length, fanIn: x.fanIn * length, cost: costOf(x), parts: []*signal{x},
		element: func(i int, terms []model.Term) (float64, []model.Term) {
			for k := range length {
				_, terms = x.element((i/inner*length+k)*inner+i%inner, terms)
			}
			return 0, terms
		},
	}}, nil
}

func (c call) matMul() (*value, error) { return c.product(c.args[0], c.args[1], false) }

// gemm is alpha·A·B + beta·C, where A and B may be transposed.
func (c call) gemm() (v *value, err error) {
	a, b := c.args[0], c.args[1]
	if len(a.shape) != 2 || len(b.shape) != 2 {
		return nil, fmt.Errorf("it takes two matrices, not the shapes %v and %v", a.shape, b.shape)
	}
	if c.integer("transA", 0) != 0 {
		if a, err = c.permuted(a, 1, 0); err != nil {
			return nil, err
		}
	}
	if v, err = c.product(a, b, c.integer("transB", 0) != 0); err != nil {
		return nil, err
	}
	if v, err = c.times(v, c.float("alpha", 1)); err != nil || len(c.args) < 3 || c.args[2] == nil {
		return v, err
	}
	bias, err := c.times(c.args[2], c.float("beta", 1))
	if err != nil {
		return nil, err
	}
	return c.sum(v, 1, bias)
}

// product returns the matrix product of a and b, of which one is the weights. b is a vector or a matrix.
func (c call) product(a, b *value, transposeB bool) (*value, error) {
	switch {
	case a.isConstant() == b.isConstant():
		return nil, errors.New("one of its factors must be weights, and the other depend on the input")
	case c.batched(b) || c.batched(a) && len(a.shape) == 1:
		return nil, errMixesPoints
	case len(a.shape) == 0 || len(b.shape) == 0 || len(b.shape) > 2:
		return nil, fmt.Errorf("it cannot multiply the shapes %v and %v", a.shape, b.shape)
	}
	rows, columns := b.shape[0], b.shape[1:].size()
	rowStep, columnStep := columns, 1
	if transposeB {
		rows, columns, rowStep, columnStep = columns, rows, 1, columns
	}
	s := slices.Clone(a.shape[:len(a.shape)-1])
	if a.shape[len(s)] != rows {
		return nil, fmt.Errorf("the shapes %v and %v do not fit", a.shape, b.shape)
	} else if len(b.shape) == 2 {
		s = append(s, columns)
	}
	size, err := c.sizeOf(s, a, b)
	weightsFirst, units, weights := a.isConstant(), a.signal, b.signal
	if weightsFirst {
		units, weights = weights, units
	}
	units = c.unbiased(c.settle(units))
	return &value{shape: s, signal: &signal{
		size: size, fanIn: rows, cost: costOf(units, weights), parts: []*signal{units},
		element: func(i int, terms []model.Term) (float64, []model.Term) {
			unit, unitStep, weight, weightStep := i/columns*rows, 1, i%columns*columnStep, rowStep
			if weightsFirst {
				unit, unitStep, weight, weightStep = weight, weightStep, unit, unitStep
			}
			for k := range rows {
				_, terms = units.element(unit+k*unitStep, terms)
				terms[len(terms)-1].Weight = weights.at(weight + k*weightStep)
			}
			return 0, terms
		},
	}}, err
}
