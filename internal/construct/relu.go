package construct

import (
	"approx/internal/norm"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "relu", Help: "the ReLU construction that suits the domain and the norm", Options: []spec.Option{
			cellsOption("cells", "cells"),
			passedOn("relu-hat", hatFormOption()),
			passedOn("relu-hat", hatKnotsOption()),
			passedOn("relu-box", boxMarginOption()),
			passedOn("relu-box", cellValuesOption()),
		}},
		Theorem: `ReLU networks approximate every continuous function on a box. This kind picks the construction:
relu-hat in one variable; in more, relu-box for the L1 and L2 norms and relu-simplex for sup.
It takes the options of the kind that it picks.`,
		Example: `# A whole spec: verify derives the constants, sizes the network and proves its error.
target: sin(2*pi*x)
domain: [0, 1]
norm: sup
epsilon: 1e-3
architecture: relu
`,
		Size: "cells",
		Pick: pickReLU,
	})
}

func passedOn(kind string, option spec.Option) spec.Option {
	option.Help = "for " + kind + ": " + option.Help
	return option
}

func pickReLU(r *Request) string {
	switch {
	case r.Dim() == 1:
		return "relu-hat"
	case r.Norm == norm.Sup:
		return "relu-simplex"
	}
	return "relu-box"
}
