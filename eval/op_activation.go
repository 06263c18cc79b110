package eval

import "approx/eval/elementary"

// Activations that are made of other functions.
var (
	LeakyRelu = define(operation{
		name: "leaky_relu", help: "x where x ≥ 0, else slope·x; slope is 0.01 if left out",
		arity: 2, arguments: "x, slope", defaults: []float64{0.01},
		value:  strict(func(x, slope float64) float64 { return choose(Truth(x >= 0), x, slope*x) }),
		recipe: leakyRelu,
	})
	Elu = derived("elu", "x where x ≥ 0, else exp(x) − 1",
		func(x float64) float64 { return choose(Truth(x >= 0), x, elementary.Expm1(x)) }, elu)
	Silu = derived("silu", "x·sigmoid(x)",
		func(x float64) float64 { return x * elementary.Sigmoid(x) },
		func(g Algebra, x Ref) Ref { return g.Apply(Mul, x, g.Apply(Sigmoid, x)) })
)

// leakyRelu has one kink, and no weight of 1 − slope, which would be rounded.
func leakyRelu(g Algebra, args []Ref) Ref {
	x, slope := args[0], args[1]
	positive := g.Apply(Relu, x)
	return g.Apply(Add, positive, g.Apply(Mul, slope, g.Apply(Sub, x, positive)))
}

func elu(g Algebra, x Ref) Ref {
	negative := g.Apply(Neg, g.Apply(Relu, g.Apply(Neg, x)))
	return g.Apply(Add, g.Apply(Relu, x), g.Apply(Expm1, negative))
}
