package onnx

import (
	"slices"

	"approx/eval"
)

// The operators that normalise. Their square roots and quotients stay in the program, so none is rounded.

// logSoftmax is x − ln Σ exp(x). Before opset 13 the sum is over all axes from the named one on.
func (c *call) logSoftmax() *value {
	v := c.args[0]
	axes, err := c.axesFrom(1)
	if c.opset >= 13 {
		axes, err = axesOf([]int{c.index("axis", -1)}, len(v.shape))
	}
	if err != nil {
		return failed(err)
	}
	return c.apply(eval.Sub, v, c.logSumExp(v, axes))
}

// axesFrom returns the first input's axes from the one that the node names.
func (c *call) axesFrom(otherwise int) ([]int, error) {
	rank := len(c.args[0].shape)
	first, err := axisOf(c.index("axis", otherwise), rank)
	return span(first, rank), err
}

// deviation is √(variance + epsilon).
func (c *call) deviation(variance *value) *value {
	return c.apply(eval.Sqrt, c.plus(variance, c.float("epsilon", 1e-5)))
}

// perChannel lines a tensor up with the first input's second axis.
func (c *call) perChannel(v *value) *value { return c.alignedAt(v, 1, len(c.args[0].shape)) }

func (c *call) batchNormalization() *value {
	x, scale, bias, mean, variance := c.args[0], c.args[1], c.args[2], c.args[3], c.args[4]
	givesStatistics := slices.ContainsFunc(c.outputs[1:], func(name string) bool { return name != "" })
	if c.isSet("training_mode") || givesStatistics || c.opset < 7 && !c.isSet("is_test") {
		return failf("it is in training mode, and so mixes the points of a batch: %s", exportForInference)
	}
	factor := c.apply(eval.Div, scale, c.deviation(variance))
	centred := c.apply(eval.Sub, x, c.perChannel(mean))
	return c.apply(eval.Add, c.apply(eval.Mul, centred, c.perChannel(factor)), c.perChannel(bias))
}

// unitSquare divides v by the root of its mean square along the axes, and also returns the factor.
func (c *call) unitSquare(v *value, axes []int) (scaled, factor *value) {
	factor = c.apply(eval.Div, c.number(1), c.deviation(c.average(c.apply(eval.Mul, v, v), axes)))
	return c.apply(eval.Mul, v, factor), factor.as(v.elements)
}

// standardised gives v the mean 0 and the variance 1 along the axes.
func (c *call) standardised(v *value, axes []int) (standard, mean, factor *value) {
	mean = c.average(v, axes)
	standard, factor = c.unitSquare(c.apply(eval.Sub, v, mean), axes)
	return standard, mean, factor
}

// rescaled is v·scale + bias. The bias may be nil.
func (c *call) rescaled(v, scale, bias *value) *value {
	v = c.apply(eval.Mul, v, scale)
	if bias == nil {
		return v
	}
	return c.apply(eval.Add, v, bias)
}

func (c *call) layerNormalization() *value {
	axes, err := c.axesFrom(-1)
	if err != nil {
		return failed(err)
	}
	standard, mean, factor := c.standardised(c.args[0], axes)
	return c.several([]*value{c.rescaled(standard, c.args[1], c.arg(2)), mean, factor})
}

func (c *call) rmsNormalization() *value {
	axes, err := c.axesFrom(-1)
	if err != nil {
		return failed(err)
	}
	scaled, _ := c.unitSquare(c.args[0], axes)
	return c.rescaled(scaled, c.args[1], nil)
}

func (c *call) instanceNormalization() *value {
	standard, _, _ := c.standardised(c.args[0], span(2, len(c.args[0].shape)))
	return c.rescaled(standard, c.perChannel(c.args[1]), c.perChannel(c.args[2]))
}

// groupNormalization has a scale and a bias for each channel, or before opset 21 for each group.
func (c *call) groupNormalization() *value {
	x, scale, bias := c.args[0], c.args[1], c.args[2]
	groups := c.index("num_groups", 0)
	if len(x.shape) < 2 || groups <= 0 || x.shape[1]%groups != 0 {
		return failf("the shape %v cannot be split into %d groups of channels", x.shape, groups)
	}
	standard, _, _ := c.standardised(c.shaped(x, shape{x.shape[0], groups, x.shape[1:].size() / groups}), []int{2})
	if c.opset < 21 {
		return c.shaped(c.rescaled(standard, c.alignedAt(scale, 1, 3), c.alignedAt(bias, 1, 3)), x.shape)
	}
	return c.rescaled(c.shaped(standard, x.shape), c.perChannel(scale), c.perChannel(bias))
}
