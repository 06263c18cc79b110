package formula

import (
	"math"
	"strings"

	"approx/eval"
	"approx/internal/floating"
)

// A term is the result of a subformula: a constant, or an operation of the graph.
type term struct {
	value    float64
	ref      eval.Ref
	variable bool
}

func number(x float64) term { return term{value: x} }

// The work, in additions, of an elementary function, and of adding an operation to a graph.
const functionCost, graphCost = 10, 25

// An evaluator walks a formula in one scope. It works out constants itself and
// hands the rest to a graph. A constant that is undefined is NaN, and becomes an
// error only if it reaches the result, so a branch that is not chosen is harmless.
type evaluator struct {
	formula *Formula
	scope   *Scope
	graph   eval.Algebra // nil if the formula has no variables
	names   []meaning
	locals  []term
	point   []float64  // a stack of the arguments of target
	values  [3]float64 // the arguments of one operation, here so that they are not allocated

	operations int   // so far, against MaxOperations
	extraWork  int   // beyond one for each operation
	inlined    int   // the length of the networks called so far
	guards     int   // how many enclosing conditions depend on a variable
	fault      fault // the cause of the latest constant that is not finite
	err        error // a mistake that no branch excuses
}

// run evaluates the whole formula, and charges the scope's budget.
func (e *evaluator) run() (term, error) {
	e.operations, e.extraWork, e.fault.node, e.err = 0, 0, nil, nil
	e.inlined = 0
	result := e.usable(e.evaluate(e.formula.root))
	e.charge()
	return result, e.err
}

// charge spends the work of the latest run.
func (e *evaluator) charge() {
	b := e.scope.budget
	if b != nil && b.spent.Add(int64(1+e.operations+e.extraWork)) > b.Limit && e.err == nil {
		e.err = e.tooMuchWork()
	}
}

func (e *evaluator) evaluate(n *node) term {
	switch n.form {
	case literal:
		return number(n.value)
	case local:
		return e.locals[n.slot]
	case free:
		m := &e.names[n.slot]
		if !m.variable && n.args == nil {
			return number(m.value)
		}
		return e.entry(n)
	case operation:
		return e.operation(n)
	case reduction:
		result := e.evaluate(n.args[0])
		for _, arg := range n.args[1:] {
			result = e.binary(n, n.op, result, e.evaluate(arg))
		}
		return result
	case rounding:
		a := e.evaluate(n.args[0])
		a.value = Snap(a.value)
		return e.apply(n, n.op, a)
	case chain:
		return e.chain(n)
	case logic:
		return e.logic(n)
	case choice:
		return e.choice(n)
	case definition:
		e.operations++
		e.locals[n.slot] = e.evaluate(n.args[0])
		return e.evaluate(n.args[1])
	case series:
		return e.series(n)
	case iteration:
		return e.iteration(n)
	case counting:
		return e.counting(n)
	case numbered:
		return e.numbered(n)
	case networkCall:
		return e.network(n)
	case diffCall:
		return e.diff(n)
	case targetCall:
		return e.target(n)
	}
	return e.near(n)
}

func (e *evaluator) operation(n *node) term {
	a := e.evaluate(n.args[0])
	switch len(n.args) {
	case 1:
		return e.apply(n, n.op, a)
	case 2:
		return e.binary(n, n.op, a, e.evaluate(n.args[1]))
	}
	return e.apply(n, n.op, a, e.evaluate(n.args[1]), e.evaluate(n.args[2]))
}

// binary is apply for two arguments, with a short cut for arithmetic on constants.
func (e *evaluator) binary(n *node, op eval.Op, a, b term) term {
	if !a.variable && !b.variable {
		x := math.NaN()
		switch op {
		case eval.Add:
			x = a.value + b.value
		case eval.Sub:
			x = a.value - b.value
		case eval.Mul:
			x = float64(a.value * b.value)
		case eval.Div:
			x = a.value / b.value
		}
		if floating.Finite(x) {
			e.operations++
			return number(x)
		}
	}
	return e.apply(n, op, a, b)
}

func (e *evaluator) apply(n *node, op eval.Op, args ...term) term {
	e.operations++
	values := e.values[:len(args)]
	for i, a := range args {
		if a.variable {
			return e.emit(op, args)
		}
		values[i] = a.value
	}
	if op != eval.Neg {
		e.extraWork += functionCost
	}
	return e.checked(n, valueOf(op, values), values)
}

// valueOf is an operation on constants. It never drops a NaN, and a pole gives one.
func valueOf(op eval.Op, args []float64) float64 {
	for _, a := range args {
		if math.IsNaN(a) {
			return a
		}
	}
	value := op.Value(args...)
	if !floating.Finite(value) && op.HasPoleAt(args...) {
		return math.NaN()
	}
	return value
}

func (e *evaluator) emit(op eval.Op, args []term) term {
	e.extraWork += graphCost
	if e.graph == (noGraph{}) { // a walk that only counts allocates nothing
		for _, a := range args {
			e.usable(a)
		}
		return term{variable: true}
	}
	refs := make([]eval.Ref, len(args))
	for i, a := range args {
		refs[i] = e.ref(e.usable(a))
	}
	return term{ref: e.graph.Apply(op, refs...), variable: true}
}

func (e *evaluator) ref(t term) eval.Ref {
	if t.variable {
		return t.ref
	}
	return e.graph.Const(t.value)
}

// usable checks a term that is about to count. A constant that is not finite is a
// mistake, unless a variable decides whether it is used: it is then undefined there.
func (e *evaluator) usable(t term) term {
	if t.variable || floating.Finite(t.value) {
		return t
	}
	if e.guards == 0 {
		e.fail(e.faultError())
	}
	return number(math.NaN())
}

func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// entry evaluates a variable, or an entry of a list, matrix or vector.
func (e *evaluator) entry(n *node) term {
	m, offset := &e.names[n.slot], 0
	for i, arg := range n.args {
		e.operations++
		length := m.array.Rows
		if i == 1 {
			length = m.array.Columns
		}
		x := e.constant(n, arg, "an index")
		index, ok := whole(x)
		if !ok || index < 1 || index > length {
			return e.checked(n, math.NaN(), []float64{x, float64(length)})
		}
		offset = offset*length + index - 1
	}
	switch {
	case m.variable && n.args == nil:
		return term{ref: e.graph.Var(m.axis), variable: true}
	case m.variable:
		return term{ref: e.graph.Var(m.first + offset), variable: true}
	}
	return number(m.array.Values[offset])
}

// constant evaluates an argument of n that may not depend on a variable.
func (e *evaluator) constant(n, arg *node, role string) float64 {
	t := e.evaluate(arg)
	if !t.variable {
		return t.value
	}
	e.fail(e.formula.errorAt(n.at, "%s of %s must be a constant, and cannot depend on a variable", role, n.name))
	return math.NaN()
}

func (e *evaluator) counting(n *node) term {
	e.operations++
	a := e.constant(n, n.args[0], "an argument")
	if len(n.args) == 1 {
		return e.checked(n, factorial(a), []float64{a})
	}
	b := e.constant(n, n.args[1], "an argument")
	value, work := binomial(a, b)
	e.extraWork += work
	return e.checked(n, value, []float64{a, b})
}

// numbered applies an operation whose first arguments are whole constants, such as the n of legendre(n, x).
func (e *evaluator) numbered(n *node) term {
	var args [2]term
	var wholes []float64
	for k, arg := range n.args {
		if k >= len(n.op.Wholes()) {
			args[k] = e.evaluate(arg)
			continue
		}
		args[k] = number(Snap(e.constant(n, arg, "the "+argumentName(n.op, k))))
		wholes = append(wholes, args[k].value)
	}
	if !n.op.Accepts(wholes) {
		return e.checked(n, math.NaN(), wholes)
	}
	if len(wholes) < len(args) { // the work grows with the order
		e.extraWork += functionCost * int(wholes[0])
	}
	if n.op == eval.Legendre && args[1].variable { // it is written out
		e.operations += 4 * int(wholes[0])
	}
	return e.apply(n, n.op, args[:]...)
}

func argumentName(op eval.Op, k int) string { return strings.Split(op.Arguments(), ", ")[k] }
