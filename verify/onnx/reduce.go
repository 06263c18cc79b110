package onnx

import (
	"slices"

	"approx/eval"
)

// The operators that reduce axes. The functions that take axes keep them, with a length of 1.

// reduceListed reduces the axes that the node lists.
func (c *call) reduceListed(read func(c *call, v *value, axes []int) *value) *value {
	v := c.args[0]
	listed, err := c.integers(1, "axes")
	if err != nil {
		return failed(err)
	}
	if len(listed) == 0 && !c.isSet("noop_with_empty_axes") {
		listed = span(0, len(v.shape))
	}
	axes, err := axesOf(listed, len(v.shape))
	if err != nil {
		return failed(err)
	}
	isPlain := slices.Contains([]string{"ReduceSum", "ReduceMean", "ReduceProd", "ReduceMax", "ReduceMin"}, c.operator)
	if len(axes) == 0 && len(v.shape) > 0 && !isPlain {
		return failf("it reduces no axes, which runtimes read in different ways")
	}
	result := read(c, v, axes)
	if c.integer("keepdims", 1) != 0 {
		return result
	}
	return c.withoutAxes(result, axes)
}

func (c *call) reduce(by reduction, v *value, axes []int) *value {
	if v.err != nil {
		return v
	}
	s := slices.Clone(v.shape)
	for _, axis := range axes {
		s[axis] = 1
	}
	all := span(0, len(s))
	kept := slices.DeleteFunc(slices.Clone(all), func(axis int) bool { return slices.Contains(axes, axis) })
	return c.shaped(c.reduceLabelled(by, kept, labelled{v, all}), s)
}

func (c *call) sum(v *value, axes []int) *value       { return c.reduce(sumOf, v, axes) }
func (c *call) product(v *value, axes []int) *value   { return c.reduce(productOf, v, axes) }
func (c *call) largest(v *value, axes []int) *value   { return c.reduce(largestOf, v, axes) }
func (c *call) logSumExp(v *value, axes []int) *value { return c.reduce(logSumExpOf, v, axes) }

func (c *call) smallest(v *value, axes []int) *value {
	return c.apply(eval.Neg, c.largest(c.apply(eval.Neg, v), axes))
}

func (c *call) average(v *value, axes []int) *value {
	if v.err != nil {
		return v
	}
	count := 1
	for _, axis := range axes {
		count *= v.shape[axis]
	}
	return c.apply(eval.Div, c.sum(v, axes), c.number(float64(count)))
}

func (c *call) normL1(v *value, axes []int) *value { return c.sum(c.apply(eval.Abs, v), axes) }

func (c *call) normL2(v *value, axes []int) *value {
	return c.apply(eval.Sqrt, c.sumOfSquares(v, axes))
}

func (c *call) sumOfSquares(v *value, axes []int) *value {
	return c.sum(c.apply(eval.Mul, v, v), axes)
}

func (c *call) logSum(v *value, axes []int) *value { return c.apply(eval.Log, c.sum(v, axes)) }

func (c *call) cumSum() *value {
	v := c.args[0]
	written, isConstant := c.scalar(c.args[1])
	if !isConstant {
		return failf("its axis must be one constant")
	}
	axis, err := c.along(whole(written), v)
	if err != nil {
		return failed(err)
	}
	length := v.shape[axis]
	stride := v.shape[axis+1:].size()
	isExclusive, isReverse := c.isSet("exclusive"), c.isSet("reverse")
	return c.reduced(v.shape, sumOf, length, func(i int, terms []term) []term {
		own := i / stride % length
		for k := range length {
			if k == own && !isExclusive || k != own && isReverse == (k > own) {
				terms = append(terms, term{first: i + (k-own)*stride})
			}
		}
		return terms
	}, v)
}
