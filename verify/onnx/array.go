package onnx

import (
	"errors"
	"fmt"
	"slices"

	"approx/eval"
	"approx/internal/model"
)

// value is a tensor of the graph. One that cannot be read has only an error, which is passed on
// to whatever is made from it, and so counts only if an output needs it.
type value struct {
	*array
	shape    shape
	elements dataType
	maker    *call // the node that gave it, if any
	err      error
}

func failed(err error) *value { return &value{err: err} }

func failf(format string, args ...any) *value { return failed(fmt.Errorf(format, args...)) }

// firstError returns the error of the first value that has one.
func firstError(values ...*value) error {
	for _, v := range values {
		if v != nil && v.err != nil {
			return v.err
		}
	}
	return nil
}

// array says how to work out the elements of a tensor, in order, from those of its arguments.
//
// Where a file fixes a batch of several points, an array that varies holds only the first point's elements.
// They come first, since every operator checks that it keeps the points apart along the first axis.
type array struct {
	size   int
	varies bool // it depends on the input
	args   []*array
	rule   rule

	numbers *numbers // of a constant, once they are needed
	reached bool     // an output depends on it
}

// rule is one of inputs, listed, picked, applied, converted or reduced.
type rule interface {
	// steps is the work of one element.
	steps() int
}

// inputs are the domain's variables.
type inputs struct{ axis func(i int) int }

// listed are constants that need no work.
type listed struct {
	at     func(i int) float64
	stored *tensor // if they are the file's
}

// picked are elements of the arguments. It says which element of which argument is element i.
type picked func(i int) (arg, index int)

// applied is a function of one element of each argument.
type applied struct {
	op      eval.Op
	formula *model.Activation // in place of op
	places  []func(i int) int // where element i lies in each argument
	// integers is the type of the result, if that is a whole number. Then a quotient is cut, and overflow is an error.
	integers dataType
	// isNoLayer marks a part of an activation that differs from unit to unit.
	isNoLayer bool
	maker     *call
}

// converted is a constant in another type.
type converted struct {
	from, to dataType
	maker    *call
}

// reduced combines several elements into each one.
type reduced struct {
	reduction
	length int // the most terms that an element has
	// terms appends those of element i.
	terms func(i int, terms []term) []term
}

// term is the place of an element in the first argument, and for a product that of its factor in the second.
type term struct{ first, second int }

type reduction uint8

const (
	sumOf reduction = iota // of one argument's elements, or of products of two
	productOf
	largestOf
	logSumExpOf
)

func (inputs) steps() int    { return 1 }
func (listed) steps() int    { return 0 }
func (picked) steps() int    { return 1 }
func (applied) steps() int   { return 1 }
func (converted) steps() int { return 1 }
func (r reduced) steps() int { return max(r.length, 1) }

// work is a float, so that sums of it cannot overflow.
func (a *array) work() float64 { return float64(float64(a.size) * float64(a.rule.steps())) }

var errMixesPoints = errors.New("it does not keep the points of the batch apart, along the first axis: export with a batch of one, or a dynamic one")

// batched reports whether v's first axis holds several points.
func (r *reader) batched(v *value) bool { return r.batch > 1 && v.varies }

// checkBatch refuses a shape for v that does not give each point a stretch of the first axis.
func (r *reader) checkBatch(v *value, s shape) error {
	if r.batched(v) && (len(s) == 0 || s[0]%r.batch != 0) {
		return errMixesPoints
	}
	return nil
}

// made returns a new tensor, of the first argument's type.
func (r *reader) made(s shape, how rule, args ...*value) *value {
	_, err := shapeOf(s)
	if err != nil {
		return failed(err)
	}
	v := &value{array: &array{size: s.size(), rule: how}, shape: s, elements: float64Type}
	_, v.varies = how.(inputs)
	for _, arg := range slices.Backward(args) {
		v.elements = arg.elements
		v.varies = v.varies || arg.varies
	}
	for _, arg := range args {
		v.args = append(v.args, arg.array)
		_, isReduced := how.(reduced)
		if (v.varies || isReduced) && !arg.varies && arg.elements.isInteger() && !r.isSmall(arg) {
			return failf("its integers are out of the range that can be read")
		}
	}
	err = r.checkBatch(v, s)
	if err != nil {
		return failed(err)
	}
	if v.varies {
		v.size /= r.batch
	}
	r.arrays = append(r.arrays, v.array)
	return v
}

// as returns the same numbers as a tensor of another type.
func (v *value) as(elements dataType) *value {
	retyped := *v
	retyped.elements = elements
	return &retyped
}

// list returns constants that at gives.
func (r *reader) list(s shape, elements dataType, at func(i int) float64) *value {
	return r.made(s, listed{at: at}).as(elements)
}

func (r *reader) number(x float64) *value {
	return r.list(nil, float64Type, func(int) float64 { return x })
}

// stored returns the value of a tensor in the file. External data are read when they are first needed.
func (r *reader) stored(t *tensor) *value {
	s, err := shapeOf(t.dims)
	if err != nil {
		return failf("the tensor %s: %w", quoted(t.name), err)
	}
	err = t.check(s.size())
	if err != nil {
		return failed(err)
	}
	return r.made(s, listed{at: t.at, stored: t}).as(t.elements)
}

// reach marks the arrays that the output depends on, and returns them, each after its arguments.
func (r *reader) reach(output *array) (reached []*array) {
	output.reached = true
	for _, a := range slices.Backward(r.arrays) {
		if !a.reached {
			continue
		}
		reached = append(reached, a)
		for _, arg := range a.args {
			arg.reached = true
		}
	}
	slices.Reverse(reached)
	return reached
}
