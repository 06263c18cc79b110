package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"approx/eval"
)

func comparison(symbol string) (eval.Op, bool) {
	switch symbol {
	case "<":
		return eval.Less, true
	case "<=":
		return eval.LessEqual, true
	case ">":
		return eval.Greater, true
	case ">=":
		return eval.GreaterEqual, true
	case "==":
		return eval.Equal, true
	case "!=":
		return eval.NotEqual, true
	}
	return 0, false
}

// chain undoes expr's rewriting of a < b < c as a < b && b < c. That shares b,
// and so makes a tree of nested chains exponentially large to walk.
func (t *translator) chain(from *ast.BinaryNode) *node {
	operator := t.tokenAt(from.Location())
	var n *node
	if from.Operator == "&&" {
		n = t.chain(from.Left.(*ast.BinaryNode))
		from = from.Right.(*ast.BinaryNode)
	} else {
		n = &node{form: chain, args: t.each(from.Left), name: operator.text, at: operator.at}
		t.checkNegation(from.Left, n.args[0], operator)
	}
	test, _ := comparison(operator.text)
	n.args = append(n.args, t.translate(from.Right))
	n.tests = append(n.tests, test)
	return n
}

// checkNegation refuses "not a < b", which expr reads as "(not a) < b".
func (t *translator) checkNegation(left ast.Node, translated *node, operator token) {
	for {
		binary, ok := left.(*ast.BinaryNode)
		if !ok || translated.form != operation {
			break
		}
		left = binary.Left
	}
	first := t.tokenAt(left.Location())
	if first.is("not", "!") && first.depth == operator.depth {
		t.refuse(first.at, "%[1]s applies only to the value next to it: write %[1]s (a %[2]s b)", first.text, operator.text)
	}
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
