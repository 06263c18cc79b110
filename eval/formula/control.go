package formula

import (
	"math"

	"approx/eval"
)

// compare is binary for a comparison, which a claim's scope may redefine.
func (e *evaluator) compare(n *node, op eval.Op, a, b term) term {
	if a.variable || b.variable || math.IsNaN(a.value) || math.IsNaN(b.value) {
		return e.apply(n, op, a, b)
	}
	e.operations++
	if e.scope.compare != nil {
		return number(e.scope.compare(op, a.value, b.value))
	}
	e.values[0], e.values[1] = a.value, b.value
	return number(op.Value(e.values[:2]...))
}

// chain evaluates a < b < c as a < b and b < c.
func (e *evaluator) chain(n *node) term {
	var all term
	left := e.evaluate(n.args[0])
	for i, test := range n.tests {
		right := e.evaluate(n.args[i+1])
		link := e.compare(n, test, left, right)
		if i == 0 {
			all = link
		} else {
			all = e.apply(n, eval.And, all, link)
		}
		left = right
		if !all.variable && all.value == 0 {
			break
		}
	}
	return all
}

// logic evaluates "and" and "or", whose right side counts only if the left does not settle them.
func (e *evaluator) logic(n *node) term {
	left := e.evaluate(n.args[0])
	if left.variable {
		return e.guardedApply(n.op, left, n.args[1])
	}
	settled := eval.Truth(n.op == eval.Or)
	if !math.IsNaN(left.value) && eval.Truth(left.value != 0) == settled {
		e.operations++
		return number(settled)
	}
	return e.apply(n, n.op, left, e.evaluate(n.args[1]))
}

func (e *evaluator) choice(n *node) term {
	condition := e.evaluate(n.args[0])
	if condition.variable {
		return e.guardedApply(eval.Select, condition, n.args[1:]...)
	}
	e.operations++
	switch {
	case math.IsNaN(condition.value):
		return condition
	case condition.value != 0:
		return e.evaluate(n.args[1])
	}
	return e.evaluate(n.args[2])
}

// guardedApply applies op to a condition that depends on a variable, and to the branches that it guards.
func (e *evaluator) guardedApply(op eval.Op, condition term, branches ...*node) term {
	e.operations++
	e.guards++
	args := []term{condition}
	for _, branch := range branches {
		args = append(args, e.evaluate(branch))
	}
	result := e.emit(op, args)
	e.guards--
	return result
}

func (e *evaluator) series(n *node) term {
	e.operations++
	from, to := e.constant(n, n.args[0], "each end"), e.constant(n, n.args[1], "each end")
	lo, okLo := whole(from)
	hi, okHi := whole(to)
	if !okLo || !okHi {
		return e.checked(n, math.NaN(), []float64{from, to})
	}
	result := number(eval.Truth(n.op == eval.Mul))
	for k := lo; k <= hi && e.fits(n, hi-k); k++ {
		e.locals[n.slot] = number(float64(k))
		next := e.evaluate(n.args[2])
		if k == lo {
			result = next
		} else {
			result = e.binary(n, n.op, result, next)
		}
	}
	return result
}

func (e *evaluator) iteration(n *node) term {
	e.operations++
	result, times := e.evaluate(n.args[0]), e.constant(n, n.args[1], "the count")
	count, ok := whole(times)
	if !ok || count < 0 {
		return e.checked(n, math.NaN(), []float64{times})
	}
	for ; count > 0 && e.fits(n, count-1); count-- {
		before := e.operations
		e.locals[n.slot] = result
		result = e.evaluate(n.args[2])
		e.operations = max(e.operations, before+1)
	}
	e.fits(n, 0)
	return result
}

// fits reports whether a loop may go on, when it needs at least so many more operations.
func (e *evaluator) fits(n *node, more int) bool {
	if e.err == nil && e.operations+more > MaxOperations {
		e.err = e.formula.errorAt(n.at, "with its sums and iterations unrolled, this formula has more than the limit of 1e6 operations; use fewer terms")
	}
	return e.affordable()
}

// affordable reports whether evaluation may go on, within the scope's budget.
func (e *evaluator) affordable() bool {
	b := e.scope.budget
	if e.err == nil && b != nil && b.spent.Load()+int64(e.extraWork) > b.Limit {
		e.err = e.tooMuchWork()
	}
	return e.err == nil
}

func (e *evaluator) tooMuchWork() error {
	return e.formula.source.Errorf("working out this spec's formulas takes more than the limit of %.3g operations; use fewer weights or cases, or shorter formulas",
		float64(e.scope.budget.Limit))
}

func (e *evaluator) near(n *node) term {
	a, b, tolerance := e.evaluate(n.args[0]), e.evaluate(n.args[1]), e.evaluate(n.args[2])
	gap := e.apply(n, eval.Abs, e.binary(n, eval.Sub, a, b))
	return e.compare(n, eval.LessEqual, gap, e.binary(n, eval.Mul, tolerance, e.apply(n, eval.Abs, b)))
}
