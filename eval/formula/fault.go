package formula

import (
	"fmt"
	"math"
	"strings"

	"approx/eval"
	"approx/internal/floating"
	"approx/spec"
)

// A fault is the place where finite arguments gave a constant that is not finite.
type fault struct {
	node   *node
	args   []float64
	result float64
}

// checked returns a constant that n made from args, and remembers n if it is to blame for one that is not finite.
func (e *evaluator) checked(n *node, result float64, args []float64) term {
	if !floating.Finite(result) && (e.fault.node == nil || floating.AllFinite(args)) {
		e.fault = fault{n, append(e.fault.args[:0], args...), result}
	}
	// An overflow has a value, which no float64 holds. To go on as if it were infinite or undefined would be wrong.
	if math.IsInf(result, 0) && floating.AllFinite(args) {
		e.fail(e.faultError())
	}
	return number(result)
}

func (e *evaluator) faultError() error {
	switch {
	case e.err != nil:
		return e.err
	case e.fault.node == nil:
		return e.formula.source.Errorf("this formula is not a finite number")
	}
	return e.formula.errorAt(e.fault.node.at, "%s", e.fault.message())
}

func (f fault) message() string {
	n := f.node
	switch {
	case n.form == free && f.args[0] == 0:
		return fmt.Sprintf("there is no %s[0]: indices count from 1, here up to %v", n.name, f.args[1])
	case n.form == free:
		return fmt.Sprintf("%v is out of range as an index of %s, which needs a whole number from 1 to %v", f.args[0], n.name, f.args[1])
	case n.form == series && math.IsNaN(f.result):
		return fmt.Sprintf("the ends of %s must be whole numbers within the limit of 2^53, but are %v and %v", n.name, f.args[0], f.args[1])
	case n.form == series:
		return fmt.Sprintf("this %s is too large for a float64", n.name)
	case n.form == iteration:
		return fmt.Sprintf("the count of iterate must be a whole number from 0 up to the limit of 1e6, but is %v", f.args[0])
	case n.form == counting && math.IsNaN(f.result):
		return f.call() + " is undefined: it takes whole numbers, and n cannot be negative"
	case n.form == numbered && !n.op.Accepts(f.args):
		return f.notWhole()
	case n.form == operation && n.op == eval.Div && f.args[1] == 0:
		return f.call() + " is a division by 0"
	case n.op == eval.Sqrt && f.args[0] > -1e-12:
		return f.call() + " is undefined; if the argument is 0 but for rounding, write sqrt(max(0, ...))"
	case math.IsNaN(f.result):
		return f.call() + " is undefined"
	}
	return f.call() + " is too large for a float64, whose limit is 1.8e308: rewrite the formula without that constant"
}

// notWhole names the first argument that is not among the whole numbers that the function takes.
func (f fault) notWhole() string {
	op, k := f.node.op, 0
	for op.Wholes()[k].Contains(f.args[k]) && f.args[k] == math.Trunc(f.args[k]) {
		k++
	}
	allowed := op.Wholes()[k]
	return fmt.Sprintf("the %s of %s(%s) must be a whole number from %.0f to %.0f, but is %v",
		argumentName(op, k), op.Name(), op.Arguments(), allowed.Lo, allowed.Hi, f.args[k])
}

// call writes the faulty operation with the values of its arguments.
func (f fault) call() string {
	args := make([]string, len(f.args))
	for i, a := range f.args {
		args[i] = spec.NewNumber(a).Text
	}
	if _, ok := functions()[f.node.name]; ok || len(args) != 2 || f.node.form == networkCall {
		return f.node.name + "(" + strings.Join(args, ", ") + ")"
	}
	if f.args[0] < 0 {
		args[0] = "(" + args[0] + ")"
	}
	return args[0] + " " + f.node.name + " " + args[1]
}
