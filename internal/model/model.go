// Package model holds the approximants that constructions return: networks, polynomials and
// closed forms. A model is nothing but its real weights or coefficients. Its size is counted
// from them and its program is derived from them, so what is measured is what is exported.
//
// [Network] is the main one: a list of units, each a weighted sum of earlier ones that is passed
// through its layer's activation. A construction adds them layer by layer, or in any order through
// a [Circuit]. Other models keep a shorter form of their own, such as a table of values or a list
// of coefficients, and write themselves out as a network or a formula when they are exported.
package model

import "approx/eval"

// Model is an approximant. Every model but a General one is also Layered or Written, which is how it is exported.
type Model interface {
	// Lower returns the program that computes the model.
	Lower() *eval.Program
	// Size counts the model's parts.
	Size() Size
}

// Layered is a model that can be written as a network.
type Layered interface {
	Model
	// Network returns a network that computes the same function.
	Network() *Network
}

// Written is a model that can be written as a formula.
type Written interface {
	Model
	// Text returns a formula for the same function, in variables of these names.
	Text(variables []string) string
}

// Size counts a model's parts. A count that does not apply to the model is nil.
type Size struct {
	Nodes        *int // units with an activation other than the identity
	HiddenLayers *int // layers of such units
	Width        *int // units in the widest of those layers
	Parameters   *int // weights, biases or coefficients that are not zero
	Degree       *int // of a polynomial
	DegreeAtMost *int // in place of Degree, for a formula whose cancelling is too long to follow
}
