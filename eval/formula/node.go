package formula

import (
	"slices"

	"approx/eval"
	"approx/eval/stable"
)

// A form is a kind of node. The comments give its arguments.
type form uint8

const (
	literal     form = iota
	local            // a name that the formula binds
	free             // a name from the scope; any indices
	operation        // those of op
	reduction        // two or more, folded with op
	rounding         // one: ceil or floor
	chain            // the operands of a < b <= c
	logic            // two: and, or
	choice           // condition, then, else
	definition       // value, body
	series           // lo, hi, body: sum or prod
	iteration        // start, count, body
	counting         // those of factorial or binomial
	numbered         // those of op, of which the first are whole constants
	targetCall       // the point
	networkCall      // its inputs
	diffCall         // the function, the variable, and perhaps the order
	nearCall         // a, b, tolerance
)

// A node is a piece of a formula's tree. Unlike expr's, none is shared.
type node struct {
	form   form
	op     eval.Op
	slot   int // among the locals, or among the formula's names
	value  float64
	args   []*node
	output *node     // of a call: the index after it, or nil
	tests  []eval.Op // of a chain
	name   string    // of a name, a function or an operator
	at     span
}

// mayBeRewritten reports whether n has an operation that package stable looks for, such as exp(x) or 2^x.
func (n *node) mayBeRewritten() bool {
	if n.form == operation && (stable.Concerns(n.op) || n.op == eval.Pow && n.args[1].form != literal) {
		return true
	}
	return slices.ContainsFunc(n.args, (*node).mayBeRewritten)
}
