package eval

import (
	"fmt"
	"sync/atomic"

	"approx/eval/internal/wide"
)

// Ref names a value in a Builder.
type Ref int32

// form is the shape of a node. Every Op is built from these.
type form uint8

const (
	formAffine form = iota // bias + Σ weight·arg; a constant has no args
	formVar
	formMul
	formDiv
	formPow
	formFunction // a smooth function of one argument, or its derivative
	formChebyshev
	formLogSumExp
	formSelect // args: a condition that is 0 or 1, the value for 1, the value for 0

	// The switches: each changes formula where its first argument crosses a level.
	formRelu
	formAbs
	formMax // args: a − b, a, b
	formStep
	formSide // the slope of relu: a step that has no value at 0
	formFloor
	formTable
)

func (f form) isSwitch() bool { return f >= formRelu }

type node struct {
	bias         wide.Number
	first, count int32 // its stretch of args
	index        int32 // the axis, the table, the series, or the order of the derivative
	form         form
	op           Op
	poleFree     bool // it is known to be defined on the program's box
}

func (n *node) isConstant() bool { return n.form == formAffine && n.count == 0 }

// tail is what a weight has beyond its leading float.
type tail struct{ lo, err float64 }

// graph lists nodes so that arguments come before their users.
type graph struct {
	dim     int
	nodes   []node
	args    []Ref
	weights []float64 // beside args
	tails   []tail    // beside args, or empty where every weight is a float
	tables  []*table
	series  [][]float64 // constant Chebyshev coefficients
}

func (g *graph) argsOf(n *node) []Ref { return g.args[n.first : n.first+n.count] }

func (g *graph) weight(n *node, k int) wide.Number {
	k += int(n.first)
	if len(g.tails) == 0 {
		return wide.Of(g.weights[k])
	}
	return wide.Number{Hi: g.weights[k], Lo: g.tails[k].lo, Err: g.tails[k].err}
}

// isLinear reports whether r is a variable or an affine function of variables.
func (g *graph) isLinear(r Ref) bool {
	n := &g.nodes[r]
	if n.form != formAffine {
		return n.form == formVar
	}
	for _, arg := range g.argsOf(n) {
		if g.nodes[arg].form != formVar {
			return false
		}
	}
	return true
}

// Program is a real function of Dim variables. It is immutable and safe to share.
type Program struct {
	graph      // the last node is the result
	cost  int  // see Cost
	jumps bool // it may be discontinuous
	bends bool // it has a switch

	// Only a specialised program has these.
	box   Box
	kinks kinks
	lossy bool // it has traded some accuracy for length

	// Every pass starts by specialising to the domain, so an original keeps that result.
	remembered atomic.Pointer[Program]
}

// Dim returns the number of variables.
func (p *Program) Dim() int { return p.dim }

// Cost estimates the vector operations that one point takes.
func (p *Program) Cost() int { return p.cost }

// Len counts the nodes and their arguments, which is what a pass over p reads.
func (p *Program) Len() int { return len(p.nodes) + len(p.args) }

// MayJump reports whether p has an operation that can be discontinuous.
func (p *Program) MayJump() bool { return p.jumps }

func (p *Program) result() Ref { return Ref(len(p.nodes) - 1) }

// survey fills in what p's nodes imply.
func (p *Program) survey() {
	for i := range p.nodes {
		n := &p.nodes[i]
		p.cost += int(n.count)
		p.bends = p.bends || n.form.isSwitch()
		switch n.form {
		case formStep, formSide, formFloor:
			p.jumps = true
		case formTable:
			p.jumps = p.jumps || p.tables[n.index].jumps
			p.cost += 8
		case formFunction, formDiv:
			p.cost += 6
		case formPow:
			p.cost += 20
		case formLogSumExp:
			p.cost += 8 * int(n.count)
		case formChebyshev:
			p.cost += len(p.series[n.index])
		}
	}
	p.cost = max(p.cost, 1)
}

// Difference returns f − g, with their equal subexpressions shared.
func Difference(f, g *Program) *Program {
	b := NewBuilder(f.dim)
	b.reserve(len(f.nodes)+len(g.nodes), len(f.args)+len(g.args))
	x := b.Vars()
	target := b.Inline(g, x)
	b.twins.most = b.twins.hashed // f's nodes already differ from each other
	return b.Program(b.sub(b.Inline(f, x), target))
}

// UndefinedError reports a point at which a program is undefined or infinite.
type UndefinedError struct{ At []float64 }

func (e *UndefinedError) Error() string { return fmt.Sprintf("undefined or infinite at %v", e.At) }
