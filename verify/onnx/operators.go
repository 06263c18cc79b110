package onnx

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"approx/internal/model"
	"approx/spec"
)

// call is a node with the values of its inputs. One that is left out is nil.
type call struct {
	*reader
	*node
	args []*value
}

// operator is how to read one of ONNX's operators, other than an activation.
type operator struct {
	least, most int // inputs
	read        func(call) (*value, error)
}

var operators = map[string]operator{
	"Gemm": {2, 3, call.gemm}, "MatMul": {2, 2, call.matMul}, "ReduceSum": {1, 2, call.reduceSum},
	"Add": {2, 2, call.add}, "Sub": {2, 2, call.sub}, "Mul": {2, 2, call.mul}, "Div": {2, 2, call.div}, "Neg": {1, 1, call.neg},

	"Concat": {1, math.MaxInt, call.concat}, "Gather": {2, 2, call.gather}, "Slice": {1, 5, call.slice}, "Transpose": {1, 1, call.transpose},
	"Reshape": {2, 2, call.reshape}, "Flatten": {1, 1, call.flatten}, "Squeeze": {1, 2, call.squeeze}, "Unsqueeze": {1, 2, call.unsqueeze},

	"Constant": {0, 0, call.constant}, "Shape": {1, 1, call.shape},
	"Identity": {1, 1, call.identity}, "Cast": {1, 1, call.cast}, "CastLike": {2, 2, call.cast},
}

var errMixesPoints = errors.New("it does not keep the points of the batch apart, along the first axis: export with a batch of one, or a dynamic one")

// refuseOperators names the operators that have no place in a multilayer perceptron.
func refuseOperators(g *graph) error {
	const mostNamed = 8
	var names []string
	for _, n := range g.nodes {
		if _, ok := operators[n.operator]; !ok && !spellings().operators[n.operator] && len(names) < mostNamed && !slices.Contains(names, n.operator) {
			names = append(names, n.operator)
		}
	}
	if names == nil {
		return nil
	}
	for k, name := range names {
		names[k] = strings.Trim(quoted(name), `"`)
	}
	return fmt.Errorf("the model uses %s, which cannot be read: %s", spec.Alternatives(names, "and"), readable())
}

func readable() string {
	return "a network is made of Gemm, MatMul, Add, Concat, reshapes and the activations " + spec.Alternatives(model.ActivationNames()[1:], "and")
}

// node works out a node's value.
func (r *reader) node(n *node) (*value, error) {
	c := call{reader: r, node: n, args: make([]*value, len(n.inputs))}
	for k, name := range n.inputs {
		if name == "" {
			continue
		} else if c.args[k] = r.values[name]; c.args[k] == nil {
			r.fail(fmt.Errorf("the file is damaged: %s reads %s, which nothing before it computes", c, quoted(name)))
			return nil, r.err
		}
	}
	v, err := c.activation()
	if v == nil && err == nil {
		v, err = c.operation()
	}
	switch {
	case err != nil:
		return nil, err
	case v.cost <= mostCost && v.fanIn <= r.Weights:
		return v, nil
	case v.isConstant():
		return nil, fmt.Errorf("%s: its constant takes more than the limit of %d steps to work out: export with constants folded", c, mostCost)
	}
	return &value{signal: r.activate(v.signal, model.Identity), shape: v.shape}, nil
}

func (c call) operation() (*value, error) {
	for _, arg := range c.args {
		if arg != nil && arg.err != nil {
			return nil, arg.err
		}
	}
	op, ok := operators[c.operator]
	if !ok {
		return nil, fmt.Errorf("%s is not part of an activation that can be read: %s", c, readable())
	}
	if len(c.args) < op.least || len(c.args) > op.most || slices.Contains(c.args[:op.least], nil) {
		return nil, fmt.Errorf("the file is damaged: %s has the wrong number of inputs", c)
	}
	v, err := op.read(c)
	switch {
	case err != nil:
	case v.isConstant():
		v = c.checkedIntegers(v)
	case v.elements.isInteger():
		err = fmt.Errorf("it works on %v, and only float32 and float64 can depend on the input", v.elements)
	case v.shape.size() == 0:
		err = errors.New("its result is empty")
	case c.batch > 1 && (len(v.shape) == 0 || v.shape[0] != c.batch):
		err = errMixesPoints
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c, err)
	}
	return v, nil
}

// checkedIntegers makes the reading fail if an integer that the node works out does not fit its type, where
// runtimes wrap around, or has more digits than the float64 that holds it here.
func (c call) checkedIntegers(v *value) *value {
	limit := float64(1 << 53)
	switch {
	case !v.elements.isInteger() || !slices.Contains([]string{"Add", "Sub", "Mul", "Div", "Neg", "Cast", "CastLike"}, c.operator):
		return v
	case v.elements == int32Type:
		limit = math.MaxInt32
	case strings.HasPrefix(c.operator, "Cast"):
		limit = math.MaxInt64 // which stands for the end of an axis
	}
	return &value{shape: v.shape, elements: v.elements, signal: constant(v.size, func(i int) float64 {
		x := v.at(i)
		if !(x >= -limit-1 && x <= limit) {
			c.fail(fmt.Errorf("%s: its result, %v, is out of the range of %v that can be read", c, x, v.elements))
		}
		return x
	}, v.signal)}
}

func (c call) String() string { return "the " + c.operator + " that gives " + quoted(c.output) }

// mostElements keeps the product of any two sizes within an int. The limit on weights is far lower.
const mostElements = math.MaxInt32

// shapeOf checks the lengths of a tensor's axes.
func shapeOf[T int | int64](lengths []T) (shape, error) {
	if len(lengths) > mostAxes {
		return nil, fmt.Errorf("it has more than the limit of %d axes", mostAxes)
	}
	s, size := make(shape, len(lengths)), 1.0
	for axis, length := range lengths {
		if length < 0 {
			return nil, fmt.Errorf("its shape %v has a negative length", lengths)
		} else if size *= float64(max(length, 1)); size > mostElements {
			return nil, fmt.Errorf("its shape %v is past the limit on weights", lengths)
		}
		s[axis] = int(length)
	}
	return s, nil
}

// sizeOf checks the shape of a result, and returns how many elements its signal has.
func (c call) sizeOf(s shape, from ...*value) (int, error) {
	if _, err := shapeOf(s); err != nil {
		return 0, err
	} else if slices.ContainsFunc(from, func(v *value) bool { return !v.isConstant() }) {
		return s.size() / c.batch, nil
	}
	return s.size(), nil
}

// along returns the axis of v on which an operator works, which cannot be that of a fixed batch.
func (c call) along(axis int64, v *value) (int, error) {
	a, err := axisOf(axis, len(v.shape))
	if err == nil && a == 0 && c.batched(v) {
		err = errMixesPoints
	}
	return a, err
}

func (r *reader) batched(v *value) bool { return r.batch > 1 && !v.isConstant() }

// integers returns a short list that is input k in recent opsets and an attribute in old ones, or nil.
func (c call) integers(k int, attribute string) ([]int64, error) {
	list := c.attribute(attribute).integers
	if k < len(c.args) && c.args[k] != nil {
		v := c.args[k]
		if !v.isConstant() {
			return nil, fmt.Errorf("its %s cannot depend on the input", attribute)
		}
		list = make([]int64, min(v.size, mostAxes+1))
		for i := range list {
			list[i] = whole(v.at(i))
		}
	}
	if len(list) > mostAxes {
		return nil, fmt.Errorf("it has more than the limit of %d axes", mostAxes)
	}
	return list, nil
}

// whole converts an index. The ends of int64, which stand for the ends of an axis, stay beyond any length.
func whole(x float64) int64 {
	const far = 2 * mostElements
	if math.IsNaN(x) {
		return far
	}
	return int64(min(max(x, -far), far))
}

func (c call) identity() (*value, error) { return c.args[0], nil }

func (c call) constant() (*value, error) {
	if len(c.attributes) == 1 {
		switch a := c.attributes[0]; {
		case a.name == "value" && a.tensor != nil:
			return c.stored(a.tensor)
		case a.name == "value_float":
			v := scalar(c.float(a.name, 0))
			v.elements = float32Type
			return v, nil
		case a.name == "value_floats":
			return c.stored(&tensor{dims: []int64{int64(len(a.floats) / 4)}, elements: float32Type, bytes: a.floats})
		case a.name == "value_int":
			return c.stored(&tensor{elements: int64Type, integers: []int64{c.integer(a.name, 0)}})
		case a.name == "value_ints":
			return c.stored(&tensor{dims: []int64{int64(len(a.integers))}, elements: int64Type, integers: a.integers})
		}
	}
	return nil, errors.New("it does not hold a dense tensor of numbers")
}

func scalar(x float64) *value { return &value{signal: constant(1, func(int) float64 { return x })} }

func (c call) shape() (*value, error) {
	s := c.args[0].shape
	start, end := clampIndex(c.integer("start", 0), len(s), 0, len(s)), clampIndex(c.integer("end", mostAxes), len(s), 0, len(s))
	s = s[start:max(start, end)]
	return &value{shape: shape{len(s)}, elements: int64Type, signal: constant(len(s), func(i int) float64 { return float64(s[i]) })}, nil
}

// cast rounds a constant. It leaves alone what depends on the input, for that is measured as real numbers.
func (c call) cast() (*value, error) {
	v, to := c.args[0], dataType(c.integer("to", int64(float64Type)))
	if len(c.args) == 2 {
		to = c.args[1].elements
	}
	switch {
	case to.width() == 0 || !to.isFloat() && !v.isConstant():
		return nil, fmt.Errorf("its result is %v, and only float32 and float64 can be read", to)
	case !v.isConstant():
		cast := *v
		cast.elements = to
		return &cast, nil
	}
	return &value{shape: v.shape, elements: to, signal: constant(v.size, func(i int) float64 {
		switch x := v.at(i); to {
		case float64Type:
			return x
		case float32Type:
			return float64(float32(x))
		default:
			return math.Trunc(x)
		}
	}, v.signal)}, nil
}
