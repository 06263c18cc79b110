package construct

import "approx/spec"

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name:    "polynomial",
			Help:    "a good polynomial for any target: picks chebyshev",
			Options: []spec.Option{sizeOption("degree", "the degree in each variable")},
		},
		Theorem: "Weierstrass: polynomials come within any epsilon of a continuous function on a box.",
		Example: `# With no degree given, verify searches for the least one that reaches epsilon.
target: exp(x)*sin(3*x)
domain: [0, 2]
epsilon: 1e-6
architecture: polynomial
`,
		Size: "degree",
		Pick: func(*Request) string { return "chebyshev" },
	})
}
