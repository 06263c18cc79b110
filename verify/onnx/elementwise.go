package onnx

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/internal/model"
)

// The operators that work element by element.

var givesTruth = []eval.Op{
	eval.Less, eval.LessEqual, eval.Greater, eval.GreaterEqual, eval.Equal, eval.NotEqual, eval.Not, eval.And, eval.Or,
}

// apply returns op of the arguments, broadcast to one shape.
func (c *call) apply(op eval.Op, args ...*value) *value { return c.applied(applied{op: op}, args...) }

func (c *call) applied(how applied, args ...*value) *value {
	err := firstError(args...)
	if err != nil {
		return failed(err)
	}
	var s shape
	for _, v := range args {
		s, err = broadcast(s, v.shape)
		if err != nil {
			return failed(err)
		}
	}
	for _, v := range args {
		how.places = append(how.places, v.shape.stretch(s))
		if slices.ContainsFunc(args, c.batched) && !linesUpWithBatch(v, s) {
			return failed(errMixesPoints)
		}
	}
	elements := args[0].elements
	if how.op == eval.Select {
		elements = args[1].elements
	}
	if elements.isInteger() {
		how.integers = elements
	}
	if how.formula != nil && !elements.isFloat() {
		return failf("it takes float32 or float64, not %v", elements)
	}
	if how.formula == nil && slices.Contains(givesTruth, how.op) {
		elements = boolType
	}
	how.maker = c
	return c.made(s, how, args...).as(elements)
}

// linesUpWithBatch reports whether v, broadcast to s, gives each point its own elements, or all of them the same constants.
func linesUpWithBatch(v *value, s shape) bool {
	spansBatch := len(v.shape) == len(s) && v.shape[0] > 1
	return spansBatch == v.varies
}

// activated applies an activation to each element.
func (c *call) activated(z *value, a model.Activation) *value {
	if a.Formula != nil {
		return c.applied(applied{formula: &a}, z)
	}
	op, _ := eval.Lookup(a.Name)
	return c.apply(op, z)
}

// alignedAt gives v axes of length 1 at its end, so that against a tensor of that rank its first axis meets the given one.
func (r *reader) alignedAt(v *value, axis, rank int) *value {
	if v.err != nil || axis+len(v.shape) >= rank {
		return v
	}
	return r.shaped(v, slices.Concat(v.shape, ones(rank-axis-len(v.shape))))
}

func (c *call) binary(op eval.Op) *value {
	a, b := c.args[0], c.args[1]
	if c.has("axis") { // before opset 7, where b's axes start among a's
		axis, err := axisOf(c.index("axis", 0), len(a.shape))
		if err != nil {
			return failed(err)
		}
		b = c.alignedAt(b, axis, len(a.shape))
	}
	return c.apply(op, a, b)
}

// chain joins all the inputs by op.
func (c *call) chain(op eval.Op) *value {
	total := c.args[0]
	for _, v := range c.args[1:] {
		total = c.apply(op, total, v)
	}
	return total
}

func (c *call) mean() *value {
	return c.apply(eval.Div, c.chain(eval.Add), c.number(float64(len(c.args))))
}

// times returns v multiplied by a number.
func (c *call) times(v *value, factor float64) *value {
	if factor == 1 {
		return v
	}
	return c.apply(eval.Mul, v, c.number(factor))
}

func (c *call) plus(v *value, x float64) *value { return c.apply(eval.Add, v, c.number(x)) }

func (c *call) reciprocal() *value {
	return c.apply(eval.Div, c.number(1), c.args[0]).as(c.args[0].elements)
}

// mod has the sign of the divisor, or with fmod that of the dividend.
func (c *call) mod() *value {
	a, b := c.args[0], c.args[1]
	if !c.isSet("fmod") {
		return c.apply(eval.Mod, a, b)
	}
	return c.apply(eval.Mul, c.apply(eval.Sign, a), c.apply(eval.Mod, c.apply(eval.Abs, a), c.apply(eval.Abs, b)))
}

// round takes halves to the even neighbour: it is floor(x/2 + 1/4) + ceil(x/2 − 1/4).
func (c *call) round() *value {
	half := c.times(c.args[0], 0.5)
	return c.apply(eval.Add, c.apply(eval.Floor, c.plus(half, 0.25)), c.apply(eval.Ceil, c.plus(half, -0.25)))
}

func (c *call) clip() *value {
	v := c.args[0]
	for k, side := range []struct {
		name string
		op   eval.Op
		none float64
	}{{"min", eval.Max, math.Inf(-1)}, {"max", eval.Min, math.Inf(1)}} {
		limit := c.arg(1 + k)
		if c.has(side.name) {
			limit = c.number(c.float(side.name, 0))
		}
		x, isScalar := c.scalar(limit)
		if limit != nil && !(isScalar && x == side.none) {
			v = c.apply(side.op, v, limit)
		}
	}
	return v
}

func (c *call) where() *value { return c.apply(eval.Select, c.args...) }

func (c *call) isNaN() *value {
	return failf("only a test that guards its own input, in a Where, can be read")
}

// param is an attribute of an activation, and its default.
type param struct {
	name      string
	otherwise float32
}

func namesOf(params []param) string {
	var names []string
	for _, p := range params {
		names = append(names, p.name)
	}
	return strings.Join(names, " ")
}

// formula applies an activation whose text has a place for each of the attributes.
func (c *call) formula(text string, params []param) *value {
	values := make([]float64, len(params))
	for k, p := range params {
		values[k] = c.float(p.name, p.otherwise)
	}
	return c.formulaOf(c.args[0], text, values...)
}

// formulaOf applies an activation whose text has a place for each of the numbers. The text may do no arithmetic
// on them alone, which would be rounded.
func (c *call) formulaOf(z *value, text string, numbers ...float64) *value {
	written := make([]any, len(numbers))
	for k, x := range numbers {
		if x*0 != 0 {
			return failed(errNotFinite)
		}
		written[k] = numberText(x)
	}
	a, err := c.activationOf(fmt.Sprintf(text, written...))
	if err != nil {
		return failed(err)
	}
	return c.activated(z, a)
}

const (
	leakyRelu = "leaky_relu(z, %v)"
	scaledElu = "relu(z) + %v*expm1(-relu(-z))"
)

func (c *call) elu() *value   { return c.namedIfAlphaIsOne(eval.Elu, scaledElu) }
func (c *call) swish() *value { return c.namedIfAlphaIsOne(eval.Silu, "z*sigmoid(%v*z)") }

func (c *call) celu() *value {
	if c.float("alpha", 1) == 0 {
		return failf("it divides by its alpha, which is 0")
	}
	return c.namedIfAlphaIsOne(eval.Elu, "relu(z) + %[1]v*expm1(-relu(-z)/%[1]v)")
}

func (c *call) namedIfAlphaIsOne(named eval.Op, text string) *value {
	alpha := c.float("alpha", 1)
	if alpha == 1 {
		return c.apply(named, c.args[0])
	}
	return c.formulaOf(c.args[0], text, alpha)
}

func (c *call) parametricRelu() *value {
	z, slopes := c.args[0], c.args[1]
	slope, isScalar := c.scalar(slopes)
	if isScalar && len(slopes.shape) <= len(z.shape) {
		return c.formulaOf(z, leakyRelu, slope)
	}
	if c.opset < 7 { // it has a slope for each channel
		slopes = c.alignedAt(slopes, 1, len(z.shape))
	}
	above := c.applied(applied{op: eval.Relu, isNoLayer: true}, z)
	return c.apply(eval.Add, above, c.apply(eval.Mul, c.apply(eval.Sub, z, above), slopes))
}

func (c *call) gelu() *value {
	form := c.text("approximate", "none")
	switch form {
	case "", "none":
		return c.apply(eval.Gelu, c.args[0])
	case "tanh":
		return c.formulaOf(c.args[0], tanhGelu)
	}
	return failf("it has the unknown approximation %s", quoted(form))
}

// cast rounds a constant. It leaves alone what depends on the input, for that is measured as real numbers.
func (c *call) cast() *value {
	v := c.args[0]
	to := dataType(c.integer("to", 0))
	if len(c.args) == 2 {
		to = c.args[1].elements
	}
	switch {
	case to == v.elements:
		return v
	case to == boolType:
		return c.apply(eval.NotEqual, v, c.number(0))
	case to.width() == 0, v.varies && to.isInteger() && v.elements.isFloat():
		return failf("its result is %v, and only float32 and float64 can be read", to)
	case v.varies, v.elements == boolType, v.elements == float32Type && to == float64Type:
		return v.as(to)
	}
	return c.made(v.shape, converted{from: v.elements, to: to, maker: c}, v).as(to)
}

// dropout changes nothing outside training.
func (c *call) dropout() *value {
	isTraining := c.opset < 7 && !c.isSet("is_test")
	if c.arg(2) != nil {
		mode, isConstant := c.scalar(c.args[2])
		isTraining = !isConstant || mode != 0
	}
	ratio, isConstant := c.scalar(c.arg(1))
	if isTraining && !(isConstant && ratio == 0) {
		return failf("it is in training mode, and so is random: %s", exportForInference)
	}
	v := c.args[0]
	kept := c.list(v.shape, boolType, func(int) float64 { return 1 })
	if c.opset < 12 { // runtimes differ over the mask
		return v
	}
	return c.several([]*value{v, kept})
}

const exportForInference = "call eval() on the model before exporting it"
