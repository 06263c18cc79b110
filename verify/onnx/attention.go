package onnx

import (
	"math"

	"approx/eval"
)

// The labels of attention's axes.
const batchLabel, headLabel, queryLabel, keyLabel, featureLabel = 0, 1, 2, 3, 4

// attention is softmax(scale·Q·Kᵀ + mask)·V, on tensors of the shape [batch, heads, tokens, features].
func (c *call) attention() *value {
	queries, keys, values := c.args[0], c.args[1], c.args[2]
	if len(queries.shape) != 4 || len(keys.shape) != 4 || len(values.shape) != 4 {
		return failf("its heads must have an axis of their own: export with opset_version=22 or less")
	}
	if c.float("softcap", 0) != 0 {
		return failf("its softcap cannot be read")
	}
	scores := c.contract([]int{batchLabel, headLabel, queryLabel, keyLabel},
		labelled{queries, []int{batchLabel, headLabel, queryLabel, featureLabel}},
		labelled{keys, []int{batchLabel, headLabel, keyLabel, featureLabel}})
	if c.has("scale") {
		scores = c.times(scores, c.float("scale", 1))
	} else {
		scores = c.apply(eval.Div, scores, c.apply(eval.Sqrt, c.number(float64(queries.shape[3]))))
	}
	scores = c.masked(scores, queries.shape[2], keys.shape[2])
	shares := c.apply(eval.Exp, c.apply(eval.Sub, scores, c.logSumExp(scores, []int{3})))
	return c.contract([]int{batchLabel, headLabel, queryLabel, featureLabel},
		labelled{shares, []int{batchLabel, headLabel, queryLabel, keyLabel}},
		labelled{values, []int{batchLabel, headLabel, keyLabel, featureLabel}})
}

// masked sets the scores that a query may not see to −∞.
func (c *call) masked(scores *value, queries, keys int) *value {
	hidden := c.number(math.Inf(-1))
	mask := c.arg(3)
	switch {
	case mask == nil:
	case len(mask.shape) == 0 || mask.shape[len(mask.shape)-1] != keys:
		return failf("its mask must have an entry for each key")
	case mask.elements == boolType:
		scores = c.apply(eval.Select, mask, scores, hidden)
	default:
		scores = c.apply(eval.Add, scores, mask)
	}
	if !c.isSet("is_causal") {
		return scores
	}
	isSeen := c.list(shape{queries, keys}, boolType, func(i int) float64 { return eval.Truth(i%keys <= i/keys) })
	return c.apply(eval.Select, isSeen, scores, hidden)
}
