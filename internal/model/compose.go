package model

import "approx/eval"

// Bias is the bias of a unit that is not an input.
func (n *Network) Bias(u Unit) float64 { return n.bias[u] }

// Append adds the layers of next to n. The units of n's last layer stand for next's inputs.
func (n *Network) Append(next *Network) {
	if n.exact != nil || next.exact != nil {
		n.exact = composed(n.Lower(), next.Lower())
	}
	n.slack = max(n.slack, next.slack)
	shift := n.First(n.Depth())
	n.Grow(len(next.bias), len(next.weight))
	var terms []Term
	for l := 1; l <= next.Depth(); l++ {
		n.AddLayer(next.Activation(l))
		for k := range next.Width(l) {
			u := next.First(l) + Unit(k)
			terms = terms[:0]
			for t := range next.Terms(u) {
				terms = append(terms, Term{t.Unit + shift, t.Weight})
			}
			n.AddUnit(next.Bias(u), terms...)
		}
	}
}

// After returns the model whose inputs are the outputs of first.
func (g *General) After(first *Network) *General {
	return &General{Program: composed(first.Lower(), g.Program), Parameters: *first.Size().Parameters + g.Parameters}
}

// composed returns the program that applies next to the outputs of first.
func composed(first, next *eval.Program) *eval.Program {
	b := eval.NewBuilder(first.Dim())
	between := b.InlineOutputs(first, b.Vars())
	return b.Program(b.Outputs(b.InlineOutputs(next, between)...))
}
