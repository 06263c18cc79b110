// Package stable rewrites formulas whose value is moderate though their parts overflow or cancel.
//
// log(1 + exp(x)) is about 1000 at x = 1000, but exp(1000) is past the largest float64. The same
// function written as softplus(x) has no such part. People spell softplus, sigmoid, tanh, log cosh
// and log-sum-exp in too many ways to list, so this package does a little algebra instead:
//
//  1. The argument of each exp is a linear function, with rational weights (linear.go).
//  2. What arithmetic makes of those exponentials is a quotient of sums of them (quotient.go).
//  3. The logarithm of such a quotient is a sum of softpluses and the like, and a term that is
//     divided by a sum that holds it is a sigmoid (forms.go).
//
// Every step is an identity over the real numbers. No constant is rounded, and a formula that is
// undefined at a point stays undefined there. Whatever fits no identity is passed on as it was written.
package stable

import (
	"math"
	"slices"

	"approx/eval"
)

// Lower adds to g a function that equals the one that write adds to its graph, and returns its result.
func Lower(g eval.Algebra, write func(eval.Algebra) (eval.Ref, error)) (eval.Ref, error) {
	r := &rewriter{out: g, known: map[step]eval.Ref{}, exponents: map[string]eval.Ref{}}
	result, err := write(r)
	if err != nil {
		return 0, err
	}
	return r.values[result].out, nil
}

// Concerns reports whether op is one of those without which a formula is never rewritten.
func Concerns(op eval.Op) bool {
	return op == eval.Erf || slices.Contains(growing, op) || slices.Contains(saturating, op)
}

var (
	// growing and saturating hold the functions that are made of exponentials. So is cˣ.
	growing    = []eval.Op{eval.Exp, eval.Expm1, eval.Sinh, eval.Cosh}
	saturating = []eval.Op{eval.Sigmoid, eval.Tanh, eval.Sech}
	arithmetic = []eval.Op{eval.Add, eval.Sub, eval.Neg, eval.Mul, eval.Div, eval.Pow, eval.Sqrt}
	// total holds common functions that are defined everywhere. To leave one out is safe.
	total = []eval.Op{
		eval.Add, eval.Sub, eval.Neg, eval.Mul, eval.Abs, eval.Relu, eval.Min, eval.Max,
		eval.Exp, eval.Sin, eval.Cos, eval.Tanh, eval.Sigmoid, eval.Softplus,
	}
)

type stepKind uint8

const (
	operationStep stepKind = iota
	variableStep
	constantStep
	inlinedStep // an output of a program, which is not looked into
)

// step is one operation of the formula as it was written.
type step struct {
	kind     stepKind
	op       eval.Op
	args     [3]eval.Ref
	count    int // of args, since one that is left out must not pass for the first value
	axis     int
	constant float64
}

// value is a step and what is known of it.
type value struct {
	step
	out         eval.Ref // the same function in the output graph
	exponential bool     // it is arithmetic on an exponential
	overflows   bool     // in the output graph it is arithmetic on a growing function
	partial     bool     // it may be undefined somewhere
	linear      *linear  // these two are worked out when first needed
	quotient    *quotient
}

// rewriter is an eval.Algebra that passes each operation on to another, or an equal one in its place.
type rewriter struct {
	out       eval.Algebra
	values    []value
	known     map[step]eval.Ref   // so that a part that is written twice is one value
	exponents map[string]eval.Ref // the output of each argument of an exponential, by its linear's key
	work      int                 // terms handled so far; see maxWork
	// A weight has left the range of float64, so this rewriting and all later ones are discarded.
	outOfRange bool
}

func (r *rewriter) Var(axis int) eval.Ref {
	s := step{kind: variableStep, axis: axis}
	if ref, ok := r.known[s]; ok {
		return ref
	}
	return r.record(value{step: s, out: r.out.Var(axis)})
}

func (r *rewriter) Const(x float64) eval.Ref {
	s := step{kind: constantStep, constant: x}
	if ref, ok := r.known[s]; ok {
		return ref
	}
	return r.record(value{step: s, out: r.out.Const(x), partial: x*0 != 0})
}

func (r *rewriter) Apply(op eval.Op, args ...eval.Ref) eval.Ref {
	s := step{op: op, count: len(args)}
	copy(s.args[:], args)
	if ref, ok := r.known[s]; ok {
		return ref
	}
	ref := r.record(r.classify(s, args))
	out, ok := r.rewrite(ref)
	if !ok || r.outOfRange {
		out = r.passOn(op, args)
	}
	r.values[ref].out = out
	return ref
}

// InlineOutputs needs the graph that is written to to be an Inliner too.
func (r *rewriter) InlineOutputs(p *eval.Program, args []eval.Ref) []eval.Ref {
	outs := make([]eval.Ref, len(args))
	for k, arg := range args {
		outs[k] = r.values[arg].out
	}
	outputs := r.out.(eval.Inliner).InlineOutputs(p, outs)
	for k, out := range outputs {
		s := step{kind: inlinedStep, args: [3]eval.Ref{out}}
		ref, isKnown := r.known[s]
		if !isKnown {
			ref = r.record(value{step: s, out: out, partial: true})
		}
		outputs[k] = ref
	}
	return outputs
}

func (r *rewriter) record(v value) eval.Ref {
	ref := eval.Ref(len(r.values))
	r.values = append(r.values, v)
	r.known[v.step] = ref
	return ref
}

// number returns the value of a finite constant.
func (r *rewriter) number(ref eval.Ref) (float64, bool) {
	v := &r.values[ref]
	if v.kind != constantStep || v.partial {
		return 0, false
	}
	return v.constant, true
}

// classify returns the value of an operation, without its output.
func (r *rewriter) classify(s step, args []eval.Ref) value {
	v := value{step: s}
	for _, arg := range args {
		v.partial = v.partial || r.values[arg].partial
		if slices.Contains(arithmetic, s.op) {
			v.exponential = v.exponential || r.values[arg].exponential
			v.overflows = v.overflows || r.values[arg].overflows
		}
	}
	first, _ := r.number(args[0])
	last, lastIsNumber := r.number(args[len(args)-1])
	switch {
	case slices.Contains(growing, s.op), s.op == eval.Pow && first > 0:
		v.exponential = true
		v.overflows = true
	case slices.Contains(saturating, s.op):
		v.exponential = true
	case slices.Contains(total, s.op):
	case s.op == eval.Div && lastIsNumber && last != 0:
	case s.op == eval.Pow && lastIsNumber && last >= 0 && last == math.Trunc(last):
	default:
		v.partial = true
	}
	return v
}

// rewrite returns the output of a value, if an identity applies to it.
func (r *rewriter) rewrite(ref eval.Ref) (eval.Ref, bool) {
	v := r.values[ref]
	a := r.values[v.args[0]]
	b := r.values[v.args[1]]
	switch v.op {
	case eval.Log, eval.Ln:
		return r.logarithm(v.args[0])
	case eval.Log2:
		return r.logarithmToBase(2, v.args[0])
	case eval.Log10:
		return r.logarithmToBase(10, v.args[0])
	case eval.Log1p:
		if a.exponential {
			return r.logarithm(r.Apply(eval.Add, r.Const(1), v.args[0]))
		}
	case eval.Div:
		if b.overflows {
			return r.ratio(ref)
		}
	case eval.Mul:
		if a.exponential && b.exponential && (a.overflows || b.overflows) {
			return r.ratio(ref)
		}
	case eval.Pow:
		if a.overflows && b.kind == constantStep && b.constant < 0 {
			return r.ratio(ref)
		}
	}
	return 0, false
}

// passOn adds an operation to the output as it was written, but for an operand that is 1 ± erf(u)
// where its small values matter.
func (r *rewriter) passOn(op eval.Op, args []eval.Ref) eval.Ref {
	magnified := op == eval.Log || op == eval.Ln || op == eval.Log2 || op == eval.Log10
	if op == eval.Div {
		magnified = r.values[args[1]].kind != constantStep
	}
	if op == eval.Mul {
		magnified = r.values[args[0]].overflows || r.values[args[1]].overflows
	}
	outs := make([]eval.Ref, len(args))
	for k, arg := range args {
		outs[k] = r.values[arg].out
		if magnified {
			outs[k] = r.withErfc(arg)
		}
	}
	return r.out.Apply(op, outs...)
}

// withErfc returns the output of a value, as c·erfc(∓u) if it is c·(1 ± erf(u)).
func (r *rewriter) withErfc(ref eval.Ref) eval.Ref {
	l := *r.linearOf(ref)
	if len(l) != 2 || l[0].atom != constantAtom || l[0].weight.Sign() == 0 {
		return r.values[ref].out
	}
	erf := r.values[l[1].ref]
	if erf.kind != operationStep || erf.op != eval.Erf || abs(l[0].weight).Cmp(abs(l[1].weight)) != 0 {
		return r.values[ref].out
	}
	u := r.values[erf.args[0]].out
	if l[0].weight.Sign() == l[1].weight.Sign() {
		u = r.out.Apply(eval.Neg, u)
	}
	weight, exact := l[0].weight.Float64()
	if !exact {
		return r.values[ref].out
	}
	return r.out.Apply(eval.Mul, r.out.Const(weight), r.out.Apply(eval.Erfc, u))
}
