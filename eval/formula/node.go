package formula

import (
	"slices"

	"approx/eval"
)

// A form is a kind of node. The comments give its arguments.
type form uint8

const (
	literal    form = iota
	local           // a name that the formula binds
	free            // a name from the scope; any indices
	operation       // those of op
	reduction       // two or more, folded with op
	rounding        // one: ceil or floor
	chain           // the operands of a < b <= c
	logic           // two: and, or
	choice          // condition, then, else
	definition      // value, body
	series          // lo, hi, body: sum or prod
	iteration       // start, count, body
	counting        // those of factorial or binomial
	targetCall      // the point
	nearCall        // a, b, tolerance
)

// A node is a piece of a formula's tree. Unlike expr's, none is shared.
type node struct {
	form  form
	op    eval.Op
	slot  int // among the locals, or among the formula's names
	value float64
	args  []*node
	tests []eval.Op // of a chain
	name  string    // of a name, a function or an operator
	at    span
}

// isTest reports whether n is true or false, and not some other number that would count as true.
// tests says the same of each local.
func (n *node) isTest(tests []bool) bool {
	all := func(args []*node) bool {
		return !slices.ContainsFunc(args, func(arg *node) bool { return !arg.isTest(tests) })
	}
	switch n.form {
	case chain, nearCall:
		return true
	case literal:
		return n.value == 0 || n.value == 1
	case local:
		return tests[n.slot]
	case definition:
		tests[n.slot] = n.args[0].isTest(tests)
		return all(n.args[1:])
	case choice:
		return all(n.args[1:])
	case series:
		return all(n.args[2:])
	case logic, reduction:
		return all(n.args)
	}
	return n.form == operation && slices.Contains([]eval.Op{eval.Not, eval.Add, eval.Sub, eval.Mul}, n.op) && all(n.args)
}
