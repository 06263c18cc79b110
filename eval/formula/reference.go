package formula

import (
	"math"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"approx/eval"
	"approx/eval/fast"
)

// Reference returns the formula as a function run by expr's VM, in plain float64
// arithmetic: slow, and independent of eval's programs. It gives NaN where the
// formula is undefined, and is safe to share.
func (f *Formula) Reference(s *Scope) (func(x ...float64) (float64, error), error) {
	if f.Differentiates() && !s.undifferentiated {
		return nil, f.errorAt(f.firstDiff(), "expr's VM takes no derivatives")
	}
	if _, err := f.Lower(s, noGraph{}); err != nil {
		return nil, err
	}
	e, err := f.bind(s)
	if err != nil {
		return nil, err
	}
	r := &treeWriter{evaluator: e, config: conf.CreateNew(), varies: make([]bool, f.locals)}
	program, err := compiler.Compile(&parser.Tree{Node: r.tree(f.root)}, r.config)
	if err != nil {
		return nil, f.source.Locate(err)
	}
	return func(x ...float64) (float64, error) {
		result, err := vm.Run(program, slices.Clone(x))
		if err != nil {
			return 0, f.source.Locate(err)
		}
		return result.(float64), nil
	}, nil
}

// A treeWriter writes a formula as a tree of expr's in which every value is a float64.
// The VM does the arithmetic, branches and loops; its environment is the point.
type treeWriter struct {
	*evaluator
	config *conf.Config
	varies []bool // whether each local depends on a variable
}

func (r *treeWriter) tree(n *node) ast.Node {
	switch n.form {
	case literal:
		return float(n.value)
	case local:
		return localName(n.slot)
	case free:
		return r.entry(n)
	case definition:
		r.varies[n.slot] = r.dependsOnVariable(n.args[0])
		return let(localName(n.slot), r.tree(n.args[0]), r.tree(n.args[1]))
	case diffCall: // Reference has checked that derivatives are left out
		return r.tree(n.args[0])
	case series, iteration:
		return r.loop(n)
	}
	args := r.trees(n.args)
	switch n.form {
	case targetCall:
		return r.programCall(n, args, r.scope.target, r.scope.targetAt)
	case networkCall:
		return r.programCall(n, args, r.scope.networks[n.name].outputs(), func(p *eval.Program, x []float64) float64 { return fast.Of(p).At(x...) })
	case choice:
		return branch(args[0], args[1], args[2])
	case logic:
		right := branch(args[1], float(1), float(0))
		if n.op == eval.And {
			return branch(args[0], right, float(0))
		}
		return branch(args[0], float(1), right)
	case operation:
		symbol := map[eval.Op]string{eval.Add: "+", eval.Sub: "-", eval.Mul: "*"}[n.op]
		if symbol != "" {
			return &ast.BinaryNode{Operator: symbol, Left: args[0], Right: args[1]}
		}
	}
	return r.call(r.function(n), args...)
}

// programCall picks one of the outputs of the target or of a network, and takes it at a point.
func (r *treeWriter) programCall(n *node, point []ast.Node, outputs []*eval.Program, at func(*eval.Program, []float64) float64) ast.Node {
	output := float(1)
	if n.output != nil {
		output = r.tree(n.output)
	}
	return r.call(func(a []float64) float64 {
		k, ok := whole(a[0])
		if !ok || k < 1 || k > len(outputs) {
			return math.NaN()
		}
		return at(outputs[k-1], a[1:])
	}, append([]ast.Node{output}, point...)...)
}

func (r *treeWriter) trees(nodes []*node) []ast.Node {
	trees := make([]ast.Node, len(nodes))
	for i, n := range nodes {
		trees[i] = r.tree(n)
	}
	return trees
}

// function returns what n does to the values of its arguments.
func (r *treeWriter) function(n *node) func([]float64) float64 {
	switch {
	case n.form == chain:
		return func(a []float64) float64 {
			for i, test := range n.tests {
				link := valueOf(test, a[i:i+2])
				if link != 1 {
					return link
				}
			}
			return 1
		}
	case n.form == reduction:
		return func(a []float64) float64 {
			for i := 1; i < len(a); i++ {
				a[i] = valueOf(n.op, a[i-1:i+1])
			}
			return a[len(a)-1]
		}
	case n.form == rounding && !r.dependsOnVariable(n):
		return func(a []float64) float64 { return n.op.Value(Snap(a[0])) }
	case n.form == numbered:
		return func(a []float64) float64 {
			for k := range n.op.Wholes() {
				a[k] = Snap(a[k])
			}
			return valueOf(n.op, a)
		}
	case n.form == counting && len(n.args) == 1:
		return func(a []float64) float64 { return factorial(a[0]) }
	case n.form == counting:
		return func(a []float64) float64 { value, _ := binomial(a[0], a[1]); return value }
	case n.form == nearCall:
		return func(a []float64) float64 {
			return valueOf(eval.LessEqual, []float64{math.Abs(a[0] - a[1]), a[2] * math.Abs(a[1])})
		}
	}
	return func(a []float64) float64 { return valueOf(n.op, a) }
}

func (r *treeWriter) dependsOnVariable(n *node) bool {
	if n.form == diffCall {
		return r.dependsOnVariable(n.args[0])
	}
	if n.form == definition {
		r.varies[n.slot] = r.dependsOnVariable(n.args[0])
		return r.dependsOnVariable(n.args[1])
	}
	return n.form == local && r.varies[n.slot] || n.form == free && r.names[n.slot].variable ||
		slices.ContainsFunc(n.args, r.dependsOnVariable)
}

func (r *treeWriter) entry(n *node) ast.Node {
	m := r.names[n.slot]
	point := &ast.IdentifierNode{Value: "$env"}
	switch {
	case n.args == nil && m.variable:
		return &ast.MemberNode{Node: point, Property: &ast.IntegerNode{Value: m.axis}}
	case n.args == nil:
		return float(m.value)
	}
	return r.rawCall(func(args ...any) (any, error) {
		values, offset := m.array.Values, 0
		if m.variable {
			values = args[0].([]float64)
		}
		for i, x := range args[1:] {
			length := []int{m.array.Rows, m.array.Columns}[i]
			index, ok := whole(x.(float64))
			if !ok || index < 1 || index > length {
				return math.NaN(), nil
			}
			offset = offset*length + index - 1
		}
		return values[offset], nil
	}, append([]ast.Node{point}, r.trees(n.args)...))
}

// loop writes sum, prod and iterate with expr's reduce.
func (r *treeWriter) loop(n *node) ast.Node {
	first, second := r.tree(n.args[0]), r.tree(n.args[1])
	index, sofar := &ast.PointerNode{}, &ast.PointerNode{Name: "acc"}
	var start, step ast.Node
	if n.form == iteration {
		r.varies[n.slot] = r.dependsOnVariable(n)
		start = first
		first = float(1)
		step = let(localName(n.slot), sofar, r.tree(n.args[2]))
	} else {
		symbol := map[eval.Op]string{eval.Add: "+", eval.Mul: "*"}[n.op]
		start = float(eval.Truth(n.op == eval.Mul))
		step = &ast.BinaryNode{Operator: symbol, Left: sofar, Right: let(localName(n.slot), index, r.tree(n.args[2]))}
	}
	steps := r.rawCall(integers, []ast.Node{first, second})
	return &ast.BuiltinNode{Name: "reduce", Arguments: []ast.Node{steps, &ast.PredicateNode{Node: step}, start}}
}

// integers lists the whole numbers between two ends, or one NaN if they are not whole.
func integers(ends ...any) (any, error) {
	lo, okLo := whole(ends[0].(float64))
	hi, okHi := whole(ends[1].(float64))
	if !okLo || !okHi {
		return []float64{math.NaN()}, nil
	}
	list := []float64{}
	for k := lo; k <= hi; k++ {
		list = append(list, float64(k))
	}
	return list, nil
}

func (r *treeWriter) call(f func([]float64) float64, args ...ast.Node) ast.Node {
	return r.rawCall(func(args ...any) (any, error) {
		values := make([]float64, len(args))
		for i, a := range args {
			values[i] = a.(float64)
		}
		return f(values), nil
	}, args)
}

func (r *treeWriter) rawCall(f func(...any) (any, error), args []ast.Node) ast.Node {
	name := "f" + strconv.Itoa(len(r.config.Functions))
	r.config.Functions[name] = &builtin.Function{Name: name, Func: f}
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args}
}

// branch chooses by a condition, which is passed on if it is NaN.
func branch(condition, then, otherwise ast.Node) ast.Node {
	c := &ast.IdentifierNode{Value: "condition"}
	differs := func(a, b ast.Node) ast.Node { return &ast.BinaryNode{Operator: "!=", Left: a, Right: b} }
	return let(c, condition, &ast.ConditionalNode{
		Cond: differs(c, c), Exp1: c,
		Exp2: &ast.ConditionalNode{Cond: differs(c, float(0)), Exp1: then, Exp2: otherwise},
	})
}

func let(name *ast.IdentifierNode, value, body ast.Node) ast.Node {
	return &ast.VariableDeclaratorNode{Name: name.Value, Value: value, Expr: body}
}

func localName(slot int) *ast.IdentifierNode {
	return &ast.IdentifierNode{Value: "local" + strconv.Itoa(slot)}
}

func float(x float64) ast.Node { return &ast.FloatNode{Value: x} }
