package eval

import (
	"approx/eval/internal/taylor"
	"approx/eval/internal/wide"
	"approx/eval/jet"
)

// Form is the shape of a node. Every Op is built from these.
type Form uint8

// The forms. Each has its record in a form_*.go file.
const (
	FormAffine Form = iota
	FormVar
	FormMul
	FormDiv
	FormPow
	FormFunction
	FormChebyshev
	FormLogSumExp
	FormSelect
	FormRelu
	FormAbs
	FormMax
	FormStep
	FormSide
	FormFloor
	FormTable
	FormOutputs

	formCount
)

// form says what a node means in each kind of number. A slice of numbers has one for each node of the graph.
type form struct {
	// value is NaN where the node is undefined. Its first argument is not NaN.
	value func(g *Graph, n *Node, values []float64) float64
	batch func(g *Graph, n *Node, b *Batch)
	// fact may take the arguments to be defined, unless the form is lazy.
	fact func(g *Graph, n *Node, facts []Fact) Fact
	// model is not asked where the node passes an argument through.
	model func(m *Modeller, r Ref) taylor.Model
	// slope builds the derivative. Some argument varies.
	slope func(d *differentiation) Ref

	// The rest may be left out.

	// isSwitch says that the node changes formula where its first argument crosses a level.
	isSwitch bool
	// isLazy says that not every argument need be defined.
	isLazy bool
	// mayJump says that the switch can be discontinuous. Only a table may vary between its jumps.
	mayJump func(g *Graph, n *Node) bool
	// mayHavePole says that the node can be infinite or undefined at finite arguments.
	mayHavePole func(n *Node) bool
	// cost is the vector operations that a point takes, beyond one for each argument.
	cost func(g *Graph, n *Node) int
	// needsScratch says that batch takes two more registers.
	needsScratch func(n *Node) bool
	// passesThrough reports whether the node equals sign times argument k, where x is the fact of its first.
	passesThrough func(x *Fact) (k int, sign float64, ok bool)
	// isNonZero reports whether the arguments keep the node from 0, although its interval may reach it by underflow.
	isNonZero func(g *Graph, n *Node, facts []Fact) bool
	// exact gives about twice the digits of fact, at a point.
	exact func(g *Graph, n *Node, values []wide.Number, facts []Fact) (wide.Number, bool)
	// jet sets dst to the node's power series, and reports whether there is one.
	jet func(g *Graph, n *Node, dst jet.Series, all []jet.Series) bool
}

var forms [formCount]form

// IsSwitch reports whether a node of this form changes formula where its first argument crosses a level.
func (f Form) IsSwitch() bool { return forms[f].isSwitch }

// HasPole reports whether n can be infinite at finite arguments.
func (n *Node) HasPole() bool {
	rule := forms[n.Form].mayHavePole
	return rule != nil && rule(n)
}

// NeedsScratch reports whether a [Batch] of n takes two registers after its result.
func (n *Node) NeedsScratch() bool {
	rule := forms[n.Form].needsScratch
	return rule != nil && rule(n)
}

// CostOf estimates the vector operations that n takes at one point.
func (g *Graph) CostOf(n *Node) int {
	extra := forms[n.Form].cost
	if extra != nil {
		return int(n.Count) + extra(g, n)
	}
	return int(n.Count)
}

// MayJumpAt reports whether n can be discontinuous where its arguments are not.
func (g *Graph) MayJumpAt(n *Node) bool {
	rule := forms[n.Form].mayJump
	return rule != nil && rule(g, n)
}

// PassesThrough reports whether the facts make n equal to sign·arg.
func (g *Graph) PassesThrough(n *Node, facts []Fact) (arg Ref, sign float64, ok bool) {
	rule := forms[n.Form].passesThrough
	if rule == nil || facts[g.Arg(n, 0)].Definedness != Defined {
		return 0, 0, false
	}
	k, sign, ok := rule(&facts[g.Arg(n, 0)])
	return g.Arg(n, k), sign, ok
}

// Exact returns n at a point in double-double, if its form has a rule for that.
func (g *Graph) Exact(n *Node, values []wide.Number, facts []Fact) (wide.Number, bool) {
	rule := forms[n.Form].exact
	if rule != nil {
		return rule(g, n, values, facts)
	}
	arg, sign, ok := g.PassesThrough(n, facts)
	if !ok {
		return wide.Number{}, false
	}
	return values[arg].Mul(wide.Of(sign)), true
}

func always(*Graph, *Node) bool { return true }

func costs(operations int) func(*Graph, *Node) int {
	return func(*Graph, *Node) int { return operations }
}
