package model

import "approx/eval"

// General is a model from a file that is not made of plain layers, such as one with attention.
type General struct {
	Program    *eval.Program
	Parameters int // the numbers that the file stores for it, other than zeros
}

// Lower returns the model's program.
func (g *General) Lower() *eval.Program { return g.Program }

// Size gives the parameters, and nothing else.
func (g *General) Size() Size { return Size{Parameters: new(g.Parameters)} }

// Output returns the model of output k alone, counted from 0.
func (g *General) Output(k int) *General {
	return &General{Program: g.Program.Output(k), Parameters: g.Parameters}
}
