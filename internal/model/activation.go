package model

import (
	"slices"
	"strings"

	"approx/eval"
)

// Activation is the function that a layer applies to each of its units.
type Activation struct {
	Name    string        // one of ActivationNames, or the text of a formula in z
	Formula *eval.Program // the formula's program, of one variable; nil for a named activation
}

// The named activations that constructions use.
var (
	Identity = Activation{Name: "identity"}
	ReLU     = Activation{Name: "relu"}
	Step     = Activation{Name: "step"}
	Sigmoid  = Activation{Name: "sigmoid"}
	Cos      = Activation{Name: "cos"}
	Exp      = Activation{Name: "exp"}
	softplus = Activation{Name: "softplus"}
)

// ActivationNames lists the activations that have a name.
func ActivationNames() []string {
	return []string{"identity", "relu", "step", "sigmoid", "tanh", "cos", "sin", "exp", "gelu", "softplus", "leaky_relu", "elu", "silu"}
}

// NamedActivation finds an activation by its name, in any letter case.
func NamedActivation(name string) (Activation, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	return Activation{Name: name}, slices.Contains(ActivationNames(), name)
}

// IsIdentity reports whether the activation leaves its argument alone. Such units are not nodes.
func (a Activation) IsIdentity() bool { return a.Formula == nil && a.Name == Identity.Name }

// Program returns the activation as a function of one variable.
func (a Activation) Program() *eval.Program {
	b := eval.NewBuilder(1)
	return b.Program(a.lowering(b)(b.Var(0)))
}

// lowering returns the function that applies the activation in b.
func (a Activation) lowering(b *eval.Builder) func(eval.Ref) eval.Ref {
	if a.Formula != nil {
		return func(z eval.Ref) eval.Ref { return b.Inline(a.Formula, []eval.Ref{z}) }
	}
	if a.IsIdentity() {
		return func(z eval.Ref) eval.Ref { return z }
	}
	op, ok := eval.Lookup(a.Name)
	if !ok {
		panic("model: no activation is named " + a.Name)
	}
	return func(z eval.Ref) eval.Ref { return b.Apply(op, z) }
}
