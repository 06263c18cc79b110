package oracle

import (
	"fmt"
	"strconv"
)

// A tree is a formula. Every operator in it has a variable somewhere below it, since the
// language works out a constant subformula in float64 and the rest in real numbers.
type tree struct {
	op       string // "constant", "variable", an operator or a function
	constant float64
	axis     int
	args     []*tree
}

func constant(c float64) *tree            { return &tree{op: "constant", constant: c} }
func variable(axis int) *tree             { return &tree{op: "variable", axis: axis} }
func call(op string, args ...*tree) *tree { return &tree{op: op, args: args} }
func add(a, b *tree) *tree                { return call("+", a, b) }
func subtract(a, b *tree) *tree           { return call("-", a, b) }
func multiply(a, b *tree) *tree           { return call("*", a, b) }
func scale(c float64, a *tree) *tree      { return multiply(constant(c), a) }
func shift(a *tree, c float64) *tree      { return add(a, constant(c)) }

func affine(weights []float64, inputs []*tree, bias float64) *tree {
	sum := constant(bias)
	for k, w := range weights {
		sum = add(sum, scale(w, inputs[k]))
	}
	return sum
}

func variables(dim int) []*tree {
	x := make([]*tree, dim)
	for axis := range x {
		x[axis] = variable(axis)
	}
	return x
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'e', -1, 64) }

func (t *tree) String() string {
	switch t.op {
	case "constant":
		return "(" + decimal(t.constant) + ")"
	case "variable":
		return fmt.Sprintf("x[%d]", t.axis+1)
	case "+", "-", "*", "/", "^":
		return fmt.Sprintf("(%v %s %v)", t.args[0], t.op, t.args[1])
	case "if":
		return fmt.Sprintf("(%v > 0 ? %v : %v)", t.args[1], t.args[2], t.args[3])
	case "max", "min":
		return fmt.Sprintf("%s(%v, %v)", t.op, t.args[0], t.args[1])
	}
	return fmt.Sprintf("%s(%v)", t.op, t.args[0])
}

// branch is test > 0 ? yes : no. Its first argument is the jump that decides it.
func branch(test, yes, no *tree) *tree { return call("if", call("positive", test), test, yes, no) }

func (t *tree) jumps() bool { return t.op == "step" || t.op == "floor" || t.op == "positive" }

// nodes lists each node of t once, arguments first.
func (t *tree) nodes() (list []*tree) {
	seen := map[*tree]bool{}
	var visit func(*tree)
	visit = func(n *tree) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, arg := range n.args {
			visit(arg)
		}
		list = append(list, n)
	}
	visit(t)
	return list
}

// An evaluation holds the values of nodes at one real point. A value put there beforehand stands.
type evaluation struct {
	point  []number
	values map[*tree]number
}

func at(point []number) evaluation { return evaluation{point, map[*tree]number{}} }

func (e evaluation) of(t *tree) number {
	if e.values[t] == nil {
		e.values[t] = e.work(t)
	}
	return e.values[t]
}

func (e evaluation) work(t *tree) number {
	switch t.op {
	case "constant":
		return exact(t.constant)
	case "variable":
		return e.point[t.axis]
	case "if":
		if e.of(t.args[0]).Sign() > 0 {
			return e.of(t.args[2])
		}
		return e.of(t.args[3])
	}
	if len(t.args) == 2 {
		return binaries[t.op](e.of(t.args[0]), e.of(t.args[1]))
	}
	return unaries[t.op](e.of(t.args[0]))
}

var binaries = map[string]func(a, b number) number{
	"+": plus, "-": minus, "*": times, "/": over, "max": larger, "min": smaller,
}

var unaries = map[string]func(x number) number{
	"abs": magnitude, "floor": wholePart, "sqrt": root, "exp": exponential, "log": logarithm,
	"sin": sine, "tanh": hyperbolicTangent,
	"relu":     func(x number) number { return larger(x, exact(0)) },
	"step":     func(x number) number { return exact(float64(min(x.Sign()+1, 1))) },
	"positive": func(x number) number { return exact(float64(max(x.Sign(), 0))) },
}
