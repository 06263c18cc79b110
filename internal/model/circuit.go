package model

import (
	"cmp"
	"slices"
)

// Sum is an affine function of a Circuit's inputs and units. The zero value is 0.
type Sum struct {
	bias  float64
	terms []Term // by rising Unit
}

// Part is a Sum with a weight.
type Part struct {
	Weight float64
	Sum    Sum
}

// Combine returns bias + Σ weight·sum.
func Combine(bias float64, parts ...Part) Sum {
	var all []Term
	for _, p := range parts {
		bias += float64(p.Weight * p.Sum.bias)
		for _, t := range p.Sum.terms {
			all = append(all, Term{t.Unit, p.Weight * t.Weight})
		}
	}
	return Sum{bias, MergeTerms(all)}
}

// Times returns the sum with a weight, for Combine.
func (s Sum) Times(weight float64) Part { return Part{weight, s} }

// Shift returns s + c.
func (s Sum) Shift(c float64) Sum { return Sum{s.bias + c, s.terms} }

// Minus returns s − t.
func (s Sum) Minus(t Sum) Sum { return Combine(0, s.Times(1), t.Times(-1)) }

// Circuit builds a network from units given in any order: it puts each in the earliest layer
// that follows those it reads.
type Circuit struct {
	inputs int
	gates  []gate // the inputs, then the units
}

type gate struct {
	activation Activation
	argument   Sum
	depth      int
}

// NewCircuit returns a circuit of that many inputs and no units yet.
func NewCircuit(inputs int) *Circuit { return &Circuit{inputs, make([]gate, inputs)} }

// Input returns the variable of an axis.
func (c *Circuit) Input(axis int) Sum { return Sum{terms: []Term{{Unit(axis), 1}}} }

// Apply adds the unit a(argument), and returns its value.
func (c *Circuit) Apply(a Activation, argument Sum) Sum {
	depth := 0
	for _, t := range argument.terms {
		depth = max(depth, c.gates[t.Unit].depth)
	}
	c.gates = append(c.gates, gate{a, argument, depth + 1})
	return Sum{terms: []Term{{Unit(len(c.gates) - 1), 1}}}
}

// Network returns the network of all the circuit's units, with this output.
func (c *Circuit) Network(output Sum) *Network {
	order, place := make([]int, len(c.gates)), make([]Unit, len(c.gates))
	for i := range order {
		order[i], place[i] = i, Unit(i)
	}
	byLayer := func(i, j int) int {
		a, b := &c.gates[i], &c.gates[j]
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.activation.Name, b.activation.Name))
	}
	slices.SortStableFunc(order, byLayer)

	var terms []Term
	placed := func(s Sum) []Term {
		terms = terms[:0]
		for _, t := range s.terms {
			terms = append(terms, Term{place[t.Unit], t.Weight})
		}
		return terms
	}
	n := NewNetwork(c.inputs)
	for k := c.inputs; k < len(order); k++ {
		g := &c.gates[order[k]]
		if byLayer(order[k-1], order[k]) != 0 {
			n.AddLayer(g.activation)
		}
		place[order[k]] = n.AddUnit(g.argument.bias, placed(g.argument)...)
	}
	n.AddOutput(output.bias, placed(output)...)
	return n
}

// logSumExp returns ln Σ exp(z) as a tree of softplus units, none of which can overflow.
func (c *Circuit) logSumExp(z []Sum) Sum {
	if len(z) == 1 {
		return z[0]
	}
	a, b := c.logSumExp(z[:len(z)/2]), c.logSumExp(z[len(z)/2:])
	return Combine(0, a.Times(1), c.Apply(softplus, b.Minus(a)).Times(1))
}
