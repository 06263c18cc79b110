package onnx

import (
	"maps"
	"math"

	"approx/eval"
)

// operator is how to read one of ONNX's operators.
type operator struct {
	least, most int    // inputs
	attributes  string // those that it may have. Any other might change its meaning
	// read may take the inputs to be there and free of errors.
	read func(*call) *value
	// onlyMoves says that it does no arithmetic, so it may take small integers that vary, such as the 0 and 1 of a comparison.
	onlyMoves bool
}

const anyNumber = math.MaxInt

var operators map[string]operator

func init() {
	const (
		broadcasts = "broadcast axis" // of opset 6
		reduces    = "axes keepdims noop_with_empty_axes"
		slides     = "auto_pad dilations kernel_shape pads strides "
	)
	takes := func(least, most int, attributes string, read func(*call) *value) operator {
		return operator{least: least, most: most, attributes: attributes, read: read}
	}
	unary := func(op eval.Op) operator {
		return takes(1, 1, "", func(c *call) *value { return c.apply(op, c.args[0]) })
	}
	binary := func(op eval.Op) operator {
		return takes(2, 2, broadcasts, func(c *call) *value { return c.binary(op) })
	}
	variadic := func(op eval.Op) operator {
		return takes(1, anyNumber, "", func(c *call) *value { return c.chain(op) })
	}
	formula := func(text string, params ...param) operator {
		return takes(1, 1, namesOf(params), func(c *call) *value { return c.formula(text, params) })
	}
	reducing := func(read func(c *call, v *value, axes []int) *value) operator {
		return takes(1, 2, reduces, func(c *call) *value { return c.reduceListed(read) })
	}

	operators = map[string]operator{
		"Add": binary(eval.Add), "Sub": binary(eval.Sub), "Mul": binary(eval.Mul), "Div": binary(eval.Div), "Pow": binary(eval.Pow),
		"Sum": variadic(eval.Add), "Max": variadic(eval.Max), "Min": variadic(eval.Min),
		"Mean":       takes(1, anyNumber, "", (*call).mean),
		"Mod":        takes(2, 2, "fmod", (*call).mod),
		"Clip":       takes(1, 3, "min max", (*call).clip),
		"Reciprocal": takes(1, 1, "", (*call).reciprocal),

		"Neg": unary(eval.Neg), "Abs": unary(eval.Abs), "Sign": unary(eval.Sign), "Floor": unary(eval.Floor), "Ceil": unary(eval.Ceil),
		"Sqrt": unary(eval.Sqrt), "Exp": unary(eval.Exp), "Log": unary(eval.Log), "Erf": unary(eval.Erf),
		"Sin": unary(eval.Sin), "Cos": unary(eval.Cos), "Tan": unary(eval.Tan),
		"Asin": unary(eval.Asin), "Acos": unary(eval.Acos), "Atan": unary(eval.Atan),
		"Sinh": unary(eval.Sinh), "Cosh": unary(eval.Cosh), "Tanh": unary(eval.Tanh),
		"Asinh": unary(eval.Asinh), "Acosh": unary(eval.Acosh), "Atanh": unary(eval.Atanh),
		"Round": takes(1, 1, "", (*call).round),

		"Relu": unary(eval.Relu), "Sigmoid": unary(eval.Sigmoid), "Softplus": unary(eval.Softplus),
		"Gelu":            takes(1, 1, "approximate", (*call).gelu),
		"PRelu":           takes(2, 2, "", (*call).parametricRelu),
		"LeakyRelu":       formula(leakyRelu, param{"alpha", 0.01}),
		"Elu":             takes(1, 1, "alpha", (*call).elu),
		"Celu":            takes(1, 1, "alpha", (*call).celu),
		"Selu":            formula("%v*("+scaledElu+")", param{"gamma", 1.05070102214813232421875}, param{"alpha", 1.67326319217681884765625}),
		"HardSigmoid":     formula("clamp(%v*z + %v, 0, 1)", param{"alpha", 0.2}, param{"beta", 0.5}),
		"HardSwish":       formula("z*clamp(z/6 + 0.5, 0, 1)"),
		"Mish":            formula("z*tanh(softplus(z))"),
		"Swish":           takes(1, 1, "alpha", (*call).swish),
		"Softsign":        formula("z/(1 + abs(z))"),
		"ThresholdedRelu": formula("z > %v ? z : 0", param{"alpha", 1}),
		"Shrink":          formula("z < -%[1]v ? z + %[2]v : z > %[1]v ? z - %[2]v : 0", param{"lambd", 0.5}, param{"bias", 0}),

		"Less": binary(eval.Less), "LessOrEqual": binary(eval.LessEqual), "Equal": binary(eval.Equal),
		"Greater": binary(eval.Greater), "GreaterOrEqual": binary(eval.GreaterEqual),
		"And": binary(eval.And), "Or": binary(eval.Or), "Xor": binary(eval.NotEqual), "Not": unary(eval.Not),
		"IsNaN": takes(1, 1, "", (*call).isNaN),

		"MatMul": takes(2, 2, "", (*call).matMul),
		"Gemm":   takes(2, 3, "alpha beta transA transB broadcast", (*call).gemm),
		"Einsum": takes(1, anyNumber, "equation", (*call).einsum),

		"Conv":              takes(2, 3, slides+"group", (*call).conv),
		"ConvTranspose":     takes(2, 3, slides+"group output_padding", (*call).convTranspose),
		"MaxPool":           takes(1, 1, slides+"ceil_mode storage_order", (*call).maxPool),
		"AveragePool":       takes(1, 1, slides+"ceil_mode count_include_pad", (*call).averagePool),
		"GlobalMaxPool":     takes(1, 1, "", func(c *call) *value { return c.largest(c.args[0], span(2, len(c.args[0].shape))) }),
		"GlobalAveragePool": takes(1, 1, "", func(c *call) *value { return c.average(c.args[0], span(2, len(c.args[0].shape))) }),

		"ReduceSum": reducing((*call).sum), "ReduceMean": reducing((*call).average), "ReduceProd": reducing((*call).product),
		"ReduceMax": reducing((*call).largest), "ReduceMin": reducing((*call).smallest),
		"ReduceL1": reducing((*call).normL1), "ReduceL2": reducing((*call).normL2), "ReduceSumSquare": reducing((*call).sumOfSquares),
		"ReduceLogSum": reducing((*call).logSum), "ReduceLogSumExp": reducing((*call).logSumExp),
		"CumSum": takes(2, 2, "exclusive reverse", (*call).cumSum),

		"Softmax":               takes(1, 1, "axis", func(c *call) *value { return c.apply(eval.Exp, c.logSoftmax()) }),
		"Attention":             takes(3, 4, "is_causal scale softcap q_num_heads kv_num_heads qk_matmul_output_mode softmax_precision", (*call).attention),
		"LogSoftmax":            takes(1, 1, "axis", (*call).logSoftmax),
		"BatchNormalization":    takes(5, 5, "epsilon momentum spatial is_test training_mode", (*call).batchNormalization),
		"LayerNormalization":    takes(2, 3, "axis epsilon stash_type", (*call).layerNormalization),
		"RMSNormalization":      takes(2, 2, "axis epsilon stash_type", (*call).rmsNormalization),
		"InstanceNormalization": takes(3, 3, "epsilon", (*call).instanceNormalization),
		"GroupNormalization":    takes(3, 3, "epsilon num_groups stash_type", (*call).groupNormalization),
		"Dropout":               takes(1, 3, "ratio seed is_test", (*call).dropout),

		"Constant":        takes(0, 0, "value value_float value_floats value_int value_ints", (*call).constant),
		"ConstantOfShape": takes(1, 1, "value", (*call).constantOfShape),
		"Shape":           takes(1, 1, "start end", (*call).shapeOfInput),
		"Size":            takes(1, 1, "", (*call).sizeOfInput),
		"Range":           takes(3, 3, "", (*call).numberRange),
		"EyeLike":         takes(1, 1, "dtype k", (*call).eyeLike),

		"ai.onnx.ml.Scaler":          takes(1, 1, "offset scale", (*call).scaler),
		"ai.onnx.ml.LinearRegressor": takes(1, 1, "coefficients intercepts post_transform targets", (*call).linearRegressor),
	}

	moving := map[string]operator{
		"Identity": takes(1, 1, "", func(c *call) *value { return c.args[0] }),
		"Where":    takes(3, 3, "", (*call).where),
		"If":       takes(1, 1, "then_branch else_branch", (*call).branch),
		"Cast":     takes(1, 1, "to saturate round_mode", (*call).cast),
		"CastLike": takes(2, 2, "saturate round_mode", (*call).cast),

		"Reshape":   takes(2, 2, "allowzero", (*call).reshape),
		"Flatten":   takes(1, 1, "axis", (*call).flatten),
		"Squeeze":   takes(1, 2, "axes", (*call).squeeze),
		"Unsqueeze": takes(1, 2, "axes", (*call).unsqueeze),

		"Concat":       takes(1, anyNumber, "axis", (*call).concat),
		"Split":        takes(1, 2, "axis split num_outputs", (*call).split),
		"Slice":        takes(1, 5, "starts ends axes", (*call).slice),
		"Transpose":    takes(1, 1, "perm", (*call).transpose),
		"Expand":       takes(2, 2, "", (*call).expand),
		"Tile":         takes(2, 2, "", (*call).tile),
		"Pad":          takes(1, 4, "mode pads value", (*call).pad),
		"Trilu":        takes(1, 2, "upper", (*call).triangle),
		"DepthToSpace": takes(1, 1, "blocksize mode", (*call).depthToSpace),
		"SpaceToDepth": takes(1, 1, "blocksize", (*call).spaceToDepth),

		"Gather":          takes(2, 2, "axis", (*call).gather),
		"GatherElements":  takes(2, 2, "axis", (*call).gatherElements),
		"GatherND":        takes(2, 2, "batch_dims", (*call).gatherND),
		"ScatterElements": takes(3, 3, "axis reduction", (*call).scatterElements),
		"ScatterND":       takes(3, 3, "reduction", (*call).scatterND),

		"ai.onnx.ml.ArrayFeatureExtractor": takes(2, 2, "", (*call).extractFeatures),
	}
	for name, op := range moving {
		op.onlyMoves = true
		moving[name] = op
	}
	maps.Copy(operators, moving)
}

// integers returns a short list that is input k in recent opsets and an attribute in old ones, or nil if it is neither.
func (c *call) integers(k int, name string) ([]int, error) {
	return c.integerList(k, name, 2*mostAxes)
}

// noInput is the place of a list that is never an input.
const noInput = math.MaxInt

func (c *call) integerList(k int, name string, longest int) ([]int, error) {
	written := c.attribute(name).integers
	length := len(written)
	at := func(i int) int { return whole(float64(written[i])) }
	v := c.arg(k)
	if v == nil && !c.has(name) {
		return nil, nil
	}
	if v != nil {
		length = v.size
	}
	if length > longest {
		return nil, errTooManyAxes
	}
	if v != nil {
		var err error
		at, err = c.wholeNumbers(v, name)
		if err != nil {
			return nil, err
		}
	}
	list := make([]int, length)
	for i := range list {
		list[i] = at(i)
	}
	return list, nil
}

// index returns an attribute that is an axis or a count.
func (c *call) index(name string, otherwise int) int {
	return whole(float64(c.integer(name, int64(otherwise))))
}

// along returns the axis of v on which an operator works, which cannot be that of a fixed batch.
func (r *reader) along(axis int, v *value) (int, error) {
	a, err := axisOf(axis, len(v.shape))
	if err == nil && a == 0 && r.batched(v) {
		err = errMixesPoints
	}
	return a, err
}
