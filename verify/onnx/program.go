package onnx

import (
	"errors"
	"math"
	"slices"

	"approx/eval"
	"approx/internal/floating"
)

var errNotFinite = errors.New("a weight or bias is NaN or infinite: the training may have diverged")

// lowering builds the program of some arrays.
type lowering struct {
	*reader
	b     *eval.Builder
	nodes map[*array][]eval.Ref

	partial  map[*array]bool           // it may be undefined somewhere
	extended map[eval.Ref]bool         // sums that were copied to take a bias
	unfolded map[eval.Op]*eval.Program // each operation, as a function of its arguments
}

func (r *reader) newLowering() *lowering {
	return &lowering{
		reader: r, b: eval.NewBuilder(r.dim), nodes: map[*array][]eval.Ref{},
		partial: map[*array]bool{}, extended: map[eval.Ref]bool{}, unfolded: map[eval.Op]*eval.Program{},
	}
}

// program returns the function whose outputs are the elements of the last array. Each comes after its arguments.
func (r *reader) program(arrays []*array) (*eval.Program, error) {
	l := r.newLowering()
	l.b.Vars()
	for _, a := range arrays {
		l.partial[a] = a.isPartial() || slices.ContainsFunc(a.args, func(arg *array) bool { return l.partial[arg] })
		if a.varies {
			l.nodesOf(a)
		}
	}
	outputs := l.nodesOf(arrays[len(arrays)-1])
	if r.err != nil {
		return nil, r.err
	}
	p := l.b.Program(l.b.Outputs(outputs...))
	if !isFinite(p) {
		return nil, errNotFinite
	}
	return p, nil
}

// isFinite reports whether p has no constant that is NaN or infinite, and no division by the constant 0.
func isFinite(p *eval.Program) bool {
	return floating.AllFinite(p.AllWeights()) && !slices.ContainsFunc(p.Nodes, func(n eval.Node) bool {
		if n.Form == eval.FormDiv {
			divisor := &p.Nodes[p.Arg(&n, 1)]
			return divisor.IsConstant() && divisor.Bias.Hi == 0
		}
		return !floating.Finite(n.Bias.Hi)
	})
}

// partialOps holds the operations that are undefined for some arguments.
var partialOps = []eval.Op{eval.Div, eval.Mod, eval.Pow, eval.Sqrt, eval.Log, eval.Log1p, eval.Tan, eval.Asin, eval.Acos, eval.Acosh, eval.Atanh}

// isPartial reports whether the array may be undefined where its arguments are not.
func (a *array) isPartial() bool {
	how, isApplied := a.rule.(applied)
	return isApplied && how.formula == nil && slices.Contains(partialOps, how.op)
}

// exactNumbers returns the elements of an array if they are float64 constants, and else nil.
func (l *lowering) exactNumbers(a *array) *numbers {
	if a.varies || !l.numbersOf(a).exact {
		return nil
	}
	return a.numbers
}

// nodesOf returns a node for each element. After a failure, which the reader keeps, they mean nothing.
func (l *lowering) nodesOf(a *array) []eval.Ref {
	nodes, known := l.nodes[a]
	if known {
		return nodes
	}
	nodes = make([]eval.Ref, a.size)
	l.nodes[a] = nodes
	element := l.maker(a)
	for i := range nodes {
		if !l.goesOn() {
			break
		}
		nodes[i] = element(i)
	}
	return nodes
}

// operand returns the function that gives an array's nodes. A constant's are made only if they are read.
func (l *lowering) operand(a *array) func(i int) eval.Ref {
	n := l.exactNumbers(a)
	if n != nil {
		return func(i int) eval.Ref { return l.b.Const(n.at(i)) }
	}
	nodes := l.nodesOf(a)
	return func(i int) eval.Ref { return nodes[i] }
}

// maker returns the function that adds an element of the array to the program.
func (l *lowering) maker(a *array) func(i int) eval.Ref {
	if l.exactNumbers(a) != nil {
		return l.operand(a)
	}
	args := make([]func(int) eval.Ref, len(a.args))
	for k, arg := range a.args {
		args[k] = l.operand(arg)
	}
	switch how := a.rule.(type) {
	case inputs:
		return func(i int) eval.Ref { return l.b.Var(how.axis(i)) }
	case picked:
		return func(i int) eval.Ref {
			arg, index := how(i)
			return args[arg](index)
		}
	case reduced:
		return l.reducer(a, how, args)
	case applied:
		x := make([]eval.Ref, len(args))
		return func(i int) eval.Ref {
			for k, arg := range args {
				x[k] = arg(how.places[k](i))
			}
			if how.formula != nil {
				return l.b.Inline(how.formula.Formula, x)
			}
			return l.apply(how.op, x...)
		}
	}
	return args[0] // a conversion leaves a real number as it is
}

// apply is the Builder's Apply, but never rounds.
func (l *lowering) apply(op eval.Op, args ...eval.Ref) eval.Ref {
	var room [3]float64
	values := room[:0]
	for _, arg := range args {
		x, isConstant := l.b.Constant(arg)
		if isConstant {
			values = append(values, x)
		}
	}
	if len(values) == len(args) {
		return l.applyToConstants(op, args, values)
	}
	if len(args) == 2 && len(values) == 1 {
		result, ok := l.applyWithConstant(op, args, values[0])
		if ok {
			return result
		}
	}
	return l.b.Apply(op, args...)
}

func (l *lowering) applyToConstants(op eval.Op, args []eval.Ref, values []float64) eval.Ref {
	result, exact := calculate(op, values...)
	if exact {
		return l.b.Const(result)
	}
	if l.unfolded[op] == nil {
		b := eval.NewBuilder(len(args))
		l.unfolded[op] = b.Program(b.Apply(op, b.Vars()...))
	}
	return l.b.Inline(l.unfolded[op], args)
}

// applyWithConstant handles the cases in which one of two arguments, c, makes a shorter or a finite program.
func (l *lowering) applyWithConstant(op eval.Op, args []eval.Ref, c float64) (eval.Ref, bool) {
	x := args[0]
	_, constantFirst := l.b.Constant(x)
	if constantFirst {
		x = args[1]
	}
	switch {
	case op == eval.Max && math.IsInf(c, -1), op == eval.Min && math.IsInf(c, 1):
		return x, true
	case math.IsInf(c, -1) && (op == eval.Add || op == eval.Sub && constantFirst): // a mask
		return l.b.Const(c), true
	case op == eval.Add:
		return l.withBias(x, c)
	case op == eval.Div && !constantFirst:
		inverse, exact := calculate(eval.Div, 1, c)
		if exact && inverse != 0 {
			return l.b.Apply(eval.Mul, x, l.b.Const(inverse)), true
		}
	}
	return 0, false
}

// withBias puts a bias into a sum that has none, so that a unit is one affine node. It copies each sum once at most.
func (l *lowering) withBias(sum eval.Ref, bias float64) (eval.Ref, bool) {
	n := l.b.Nodes[sum]
	if n.Form != eval.FormAffine || n.Bias.Hi != 0 || l.extended[sum] {
		return 0, false
	}
	l.extended[sum] = true
	return l.b.Affine(bias, l.b.WeightsOf(&n), l.b.ArgsOf(&n)), true
}

func (l *lowering) reducer(a *array, how reduced, args []func(int) eval.Ref) func(i int) eval.Ref {
	if how.reduction == sumOf {
		return l.summer(a, how, args)
	}
	var terms []term
	var x []eval.Ref
	return func(i int) eval.Ref {
		terms = how.terms(i, terms[:0])
		x = x[:0]
		for _, t := range terms {
			x = append(x, args[0](t.first))
		}
		switch how.reduction {
		case productOf:
			return l.inPairs(eval.Mul, x)
		case largestOf:
			return l.inPairs(eval.Max, x)
		}
		return l.logSumExp(x)
	}
}

// inPairs joins nodes in a balanced tree.
func (l *lowering) inPairs(op eval.Op, x []eval.Ref) eval.Ref {
	if len(x) == 1 {
		return x[0]
	}
	return l.apply(op, l.inPairs(op, x[:len(x)/2]), l.inPairs(op, x[len(x)/2:]))
}

// logSumExp leaves out the terms that a mask has set to −∞.
func (l *lowering) logSumExp(x []eval.Ref) eval.Ref {
	masked := l.b.Const(math.Inf(-1))
	x = slices.DeleteFunc(x, func(r eval.Ref) bool { return r == masked })
	if len(x) == 0 {
		return masked
	}
	return l.b.LogSumExp(x)
}

// summer makes one affine node of each sum.
func (l *lowering) summer(a *array, how reduced, args []func(int) eval.Ref) func(i int) eval.Ref {
	weighted := func(t term) (float64, eval.Ref) { return 1, args[0](t.first) }
	if len(args) == 2 {
		left := l.exactNumbers(a.args[0])
		right := l.exactNumbers(a.args[1])
		switch {
		case right != nil:
			weighted = func(t term) (float64, eval.Ref) { return right.at(t.second), args[0](t.first) }
		case left != nil:
			weighted = func(t term) (float64, eval.Ref) { return left.at(t.first), args[1](t.second) }
		default:
			weighted = func(t term) (float64, eval.Ref) { return 1, l.apply(eval.Mul, args[0](t.first), args[1](t.second)) }
		}
	}
	keepsZeros := l.partial[a] // 0 times what is undefined is undefined
	var terms []term
	var weights []float64
	var x []eval.Ref
	return func(i int) eval.Ref {
		terms = how.terms(i, terms[:0])
		weights = weights[:0]
		x = x[:0]
		for _, t := range terms {
			weight, node := weighted(t)
			if weight != 0 || keepsZeros {
				weights = append(weights, weight)
				x = append(x, node)
			}
		}
		if len(x) == 1 && weights[0] == 1 {
			return x[0]
		}
		return l.b.Affine(0, weights, x)
	}
}
