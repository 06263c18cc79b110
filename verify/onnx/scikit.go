package onnx

import "approx/eval"

// The operators of ai.onnx.ml that scikit-learn's pipelines and regressors become.

// scaler is (x − offset)·scale, feature by feature.
func (c *call) scaler() *value {
	v := c.args[0]
	if !v.elements.isFloat() || len(v.shape) > 2 {
		return failf("it takes a matrix of float32 or float64")
	}
	if c.has("offset") {
		v = c.apply(eval.Sub, v, c.stored(c.attribute("offset").floatList()))
	}
	if c.has("scale") {
		v = c.apply(eval.Mul, v, c.stored(c.attribute("scale").floatList()))
	}
	return v.as(float32Type)
}

func (c *call) linearRegressor() *value {
	v := c.args[0]
	transform := c.text("post_transform", "NONE")
	if transform != "NONE" {
		return failf("its post_transform %s cannot be read", quoted(transform))
	}
	if len(v.shape) != 2 || !v.elements.isFloat() {
		return failf("it takes a matrix of float32 or float64")
	}
	weights := c.shaped(c.stored(c.attribute("coefficients").floatList()), shape{c.index("targets", 1), v.shape[1]})
	y := c.contract([]int{0, 2}, labelled{v, []int{0, 1}}, labelled{weights, []int{2, 1}})
	if c.has("intercepts") {
		y = c.apply(eval.Add, y, c.stored(c.attribute("intercepts").floatList()))
	}
	return y.as(float32Type)
}

// extractFeatures picks along the last axis.
func (c *call) extractFeatures() *value {
	v, indices := c.args[0], c.args[1]
	if len(v.shape) == 1 {
		v = c.shaped(v, shape{1, v.shape[0]})
	}
	return c.gathered(v, c.shaped(indices, shape{indices.shape.size()}), -1)
}
