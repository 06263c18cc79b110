package formula

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"approx/eval"
	"approx/spec"
)

// parserConfig makes each of our functions a plain call, whatever expr means by its name.
var parserConfig = sync.OnceValue(func() *conf.Config {
	c := conf.CreateNew()
	c.MaxNodes = 0 // the length of the text bounds them
	for name := range functions() {
		c.Functions[name] = &builtin.Function{Name: name}
	}
	return c
})

// A translator turns expr's tree into a Formula.
type translator struct {
	*Formula
	tokens   []token
	starts   []int          // of each token in the text that expr parsed
	bound    map[string]int // the slot of each local in scope
	slots    map[string]int // of each free name
	mistakes spec.Diagnostics
}

func parse(v *spec.Value, tokens []token) (*Formula, error) {
	t := &translator{Formula: &Formula{source: v}, tokens: tokens, bound: map[string]int{}, slots: map[string]int{}}
	tree, err := parser.ParseWithConfig(t.render(), parserConfig())
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		culprit := t.tokenAt(syntax.Location)
		if strings.Contains(syntax.Message, "nesting") {
			return nil, t.errorAt(culprit.at, "this formula nests more deeply than the limit of %d levels", parser.MaxNesting)
		}
		return nil, t.errorAt(culprit.at, "%s cannot stand here", culprit.text)
	} else if err != nil {
		return nil, v.Locate(err)
	}
	t.root = t.translate(tree.Node)
	if err := t.mistakes.Err(); err != nil {
		return nil, err
	}
	return t.Formula, nil
}

// render writes the tokens for expr. Every number becomes a float, since expr's
// integers overflow, and == and != pose as <=, since expr chains only that sort.
func (t *translator) render() string {
	var text []rune
	t.starts = make([]int, len(t.tokens))
	for i, token := range t.tokens {
		word := token.text
		switch {
		case token.kind == numberToken && !strings.ContainsAny(word, ".e"):
			word += ".0"
		case token.is("==", "!="):
			word = "<="
		case token.callsNetwork: // expr may have a meaning for its name
			word = "target"
		}
		t.starts[i] = len(text)
		text = append(append(text, []rune(word)...), ' ')
	}
	return string(text)
}

func (t *translator) tokenAt(location file.Location) token {
	i, exact := slices.BinarySearch(t.starts, location.From)
	if !exact {
		i = max(i-1, 0)
	}
	return t.tokens[i]
}

func (f *Formula) errorAt(at span, format string, args ...any) error {
	return f.source.ErrorAt(at.offset, at.width, format, args...)
}

// refuse records a mistake, and returns a node with which translation can go on.
func (t *translator) refuse(at span, format string, args ...any) *node {
	if !t.mistakes.Full() {
		t.mistakes.Add(t.errorAt(at, format, args...))
	}
	return &node{}
}

func (t *translator) translate(from ast.Node) *node {
	token := t.tokenAt(from.Location())
	switch from := from.(type) {
	case *ast.FloatNode:
		return &node{form: literal, value: from.Value, at: token.at}
	case *ast.BoolNode:
		return &node{form: literal, value: eval.Truth(from.Value), name: token.text, at: token.at}
	case *ast.IdentifierNode:
		return t.name(from.Value, token.at, nil)
	case *ast.MemberNode:
		return t.entry(from, nil)
	case *ast.UnaryNode:
		if token.is("+") {
			return t.translate(from.Node)
		}
		op := map[string]eval.Op{"-": eval.Neg, "not": eval.Not, "!": eval.Not}[token.text]
		return &node{form: operation, op: op, args: t.each(from.Node), name: token.text, at: token.at}
	case *ast.BinaryNode:
		return t.binary(from, token)
	case *ast.ConditionalNode:
		args := t.each(from.Cond, from.Exp1, from.Exp2)
		return &node{form: choice, args: args, at: args[0].at}
	case *ast.VariableDeclaratorNode:
		return t.binding(&node{form: definition, args: t.each(from.Value), at: token.at}, token, from.Expr)
	case *ast.CallNode:
		return t.call(from, token)
	}
	return t.refuse(token.at, "%s cannot stand here", token.text)
}

func (t *translator) each(from ...ast.Node) []*node {
	nodes := make([]*node, len(from))
	for i := range from {
		nodes[i] = t.translate(from[i])
	}
	return nodes
}

func (t *translator) name(name string, at span, indices []*node) *node {
	slot, isLocal := t.bound[name]
	value, isConstant := constantOf(name)
	switch {
	case (isLocal || isConstant) && indices != nil:
		return t.refuse(at, "%[1]s is one number, not a list; to multiply write %[1]s*(...)", name)
	case isLocal:
		return &node{form: local, slot: slot, name: name, at: at}
	case isConstant:
		return &node{form: literal, value: value, at: at}
	}
	slot, known := t.slots[name]
	if !known {
		slot, t.slots[name] = len(t.names), len(t.names)
		t.names = append(t.names, name)
	}
	n := &node{form: free, slot: slot, args: indices, name: name, at: at}
	t.uses = append(t.uses, n)
	return n
}

// entry translates name[i][j], whose outer indices are in later.
func (t *translator) entry(from *ast.MemberNode, later []*node) *node {
	indices := append(later, t.translate(from.Property))
	switch list := from.Node.(type) {
	case *ast.MemberNode:
		return t.entry(list, indices)
	case *ast.IdentifierNode:
		slices.Reverse(indices)
		return t.name(list.Value, t.tokenAt(list.Location()).at, indices)
	case *ast.CallNode:
		call := t.translate(list)
		if (call.form == targetCall || call.form == networkCall) && len(indices) == 1 {
			call.output = indices[0]
			return call
		}
	}
	return t.refuse(t.tokenAt(from.Location()).at, "only the name of a list takes an index")
}

func (t *translator) binary(from *ast.BinaryNode, operator token) *node {
	if _, ok := comparison(operator.text); ok {
		return t.chain(from)
	}
	n := &node{form: operation, args: t.each(from.Left, from.Right), name: operator.text, at: operator.at}
	switch operator.text {
	case "+":
		n.op = eval.Add
	case "-":
		n.op = eval.Sub
	case "*":
		n.op = eval.Mul
	case "/":
		n.op = eval.Div
	case "%":
		n.op = eval.Mod
	case "^", "**":
		n.op = eval.Pow
	case "and", "&&":
		n.form, n.op = logic, eval.And
	case "or", "||":
		n.form, n.op = logic, eval.Or
	default:
		return t.refuse(operator.at, "%s cannot stand here", operator.text)
	}
	left, right := n.args[0], n.args[1]
	if n.form == logic && left.form == chain && right.form == literal && !right.isTest(nil) {
		return t.refuse(right.at, "this number alone is always true; each side of %[1]s needs its own comparison, as in n == 5 %[1]s n == 6", operator.text)
	}
	return n
}

func (t *translator) call(from *ast.CallNode, name token) *node {
	if name.callsNetwork {
		n := &node{form: networkCall, args: t.each(from.Arguments...), name: name.text, at: name.at}
		t.uses = append(t.uses, n)
		return n
	}
	f := functions()[name.text]
	count := len(from.Arguments)
	if count < f.least || count > f.most {
		return t.refuse(name.at, "%s is given %s; write %s%s", f.Name, spec.Plural(count, "argument"), f.Usage, arityHint(f.Name))
	}
	n := &node{form: f.form, op: f.op, name: f.Name, at: name.at}
	if f.form == series || f.form == iteration {
		index := t.tokenAt(from.Arguments[0].Location())
		if _, ok := from.Arguments[0].(*ast.IdentifierNode); !ok {
			return t.refuse(index.at, "the first argument of %s is a new name: write %s", f.Name, f.Usage)
		}
		t.loops, n.args = true, t.each(from.Arguments[1:3]...)
		return t.binding(n, index, from.Arguments[3])
	}
	n.args = t.each(from.Arguments...)
	if f.form == nearCall && len(n.args) == 2 {
		n.args = append(n.args, &node{form: literal, value: 1e-3})
	}
	if f.form == nearCall || f.form == targetCall || f.form == diffCall {
		t.uses = append(t.uses, n)
	}
	return n
}

func arityHint(function string) string {
	if function == "log" {
		return ", and log(x)/log(b) for base b"
	}
	return ""
}

// binding completes n with a body in which name is a new local.
func (t *translator) binding(n *node, name token, body ast.Node) *node {
	meaning := Reserved(name.text)
	if meaning != "" {
		return t.refuse(name.at, "%s is %s; choose another name", name.text, meaning)
	}
	outer, hides := t.bound[name.text]
	n.slot, t.bound[name.text] = t.locals, t.locals
	t.locals++
	n.args = append(n.args, t.translate(body))
	delete(t.bound, name.text)
	if hides {
		t.bound[name.text] = outer
	}
	return n
}
