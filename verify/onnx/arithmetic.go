package onnx

import (
	"cmp"
	"errors"
	"math"

	"approx/internal/model"
)

// The operators that work element by element, and keep a signal affine.

func (c call) add() (*value, error) { return c.sum(c.args[0], 1, c.args[1]) }
func (c call) sub() (*value, error) { return c.sum(c.args[0], -1, c.args[1]) }
func (c call) neg() (*value, error) { return c.times(c.args[0], -1) }

func (c call) mul() (*value, error) {
	v, factor := c.args[0], c.args[1]
	if !factor.isConstant() {
		v, factor = factor, v
	}
	return c.scaled(v, factor, func(x, y float64) float64 { return x * y })
}

func (c call) div() (*value, error) {
	if c.args[0].elements.isInteger() {
		return c.scaled(c.args[0], c.args[1], func(x, y float64) float64 { return math.Trunc(x / y) })
	}
	return c.scaled(c.args[0], c.args[1], func(x, y float64) float64 { return x / y })
}

func (c call) times(v *value, factor float64) (*value, error) {
	return c.scaled(v, scalar(factor), func(x, y float64) float64 { return x * y })
}

// elementwise returns an empty result of two operands, and where each of its elements lies in them.
func (c call) elementwise(a, b *value) (result *value, inA, inB func(i int) int, err error) {
	s, err := broadcast(a.shape, b.shape)
	if err != nil {
		return nil, nil, nil, err
	}
	for _, v := range []*value{a, b} {
		spansBatch := len(v.shape) == len(s) && len(s) > 0 && v.shape[0] > 1
		if (c.batched(a) || c.batched(b)) && spansBatch == v.isConstant() {
			return nil, nil, nil, errMixesPoints
		}
	}
	size, err := c.sizeOf(s, a, b)
	return &value{signal: &signal{size: size}, shape: s, elements: a.elements}, a.shape.stretch(s), b.shape.stretch(s), err
}

// sum returns a + sign·b.
func (c call) sum(a *value, sign float64, b *value) (*value, error) {
	result, inA, inB, err := c.elementwise(a, b)
	if err != nil {
		return nil, err
	}
	// A layer that exists already is read, not written out again: a residual stream would grow with each block.
	x, y := cmp.Or(a.settled, a.signal), cmp.Or(b.settled, b.signal)
	if y.biased && !x.isConstant() {
		x = c.unbiased(x)
	} else if x.biased && !y.isConstant() {
		y = c.unbiased(y)
	}
	result.parts, result.cost = []*signal{x, y}, costOf(x, y)
	result.fanIn, result.biased = x.fanIn+y.fanIn, x.biased || y.biased
	result.plain = result.isConstant()
	result.element = func(i int, terms []model.Term) (float64, []model.Term) {
		first, terms := x.element(inA(i), terms)
		start := len(terms)
		second, terms := y.element(inB(i), terms)
		for k := start; k < len(terms); k++ {
			terms[k].Weight *= sign
		}
		return first + float64(sign*second), terms
	}
	return result, nil
}

// scaled returns v multiplied or divided by a constant.
func (c call) scaled(v, by *value, scale func(x, y float64) float64) (*value, error) {
	if !by.isConstant() {
		return nil, errors.New("it multiplies or divides by what depends on the input, and not as part of an activation that can be read")
	}
	result, inV, inBy, err := c.elementwise(v, by)
	if err != nil {
		return nil, err
	}
	x := v.signal
	if by.size == 1 && by.at(0) == 1 {
		return v.shaped(result.shape)
	} else if by.size != 1 || by.at(0) != -1 {
		x = c.settle(x)
	}
	result.parts, result.cost = []*signal{x}, costOf(x, by.signal)
	result.fanIn, result.biased, result.plain = x.fanIn, x.biased, x.isConstant()
	result.element = func(i int, terms []model.Term) (float64, []model.Term) {
		start, factor := len(terms), by.at(inBy(i))
		bias, terms := x.element(inV(i), terms)
		for k := start; k < len(terms); k++ {
			terms[k].Weight = scale(terms[k].Weight, factor)
		}
		return scale(bias, factor), terms
	}
	return result, nil
}
