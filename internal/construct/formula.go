package construct

import (
	"context"

	"approx/eval/formula"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "formula", Help: "your own closed form", Options: []spec.Option{
			{Name: "formula", Help: "the approximant, in the domain's variables", Type: spec.Formula, Required: true},
		}},
		Theorem: `Any formula in the domain's variables, measured and proved like a construction. It may use the
params, and target(...) at constant points. It has a degree if it is a polynomial, and no nodes.`,
		Example: `# Bhaskara's rational approximation of the sine, from the seventh century.
target: sin(x)
domain: [0, pi]
epsilon: 0.0017
architecture:
  kind: formula
  formula: 16*x*(pi - x)/(5*pi^2 - 4*x*(pi - x))
`,
		Build: buildFormula,
	})
}

func buildFormula(ctx context.Context, r *Request, _ int) (model.Model, error) {
	f, err := r.Options.Formula("formula")
	if err != nil {
		return nil, err
	}
	compiled, err := compileFormula(f, r.Options.Scope())
	if err != nil {
		return nil, err
	}
	return compiled, r.reserve(ctx, Cost{Size: limits.Size{Operations: float64(compiled.Program.Len())}, Option: "formula"})
}

func compileFormula(f *formula.Formula, scope *formula.Scope) (*model.Formula, error) {
	program, err := f.Program(scope)
	if err != nil {
		return nil, err
	}
	source, err := f.Expanded(scope)
	if err != nil {
		source = f.Text() // too long to write out: it stays valid beside its params
	}
	return &model.Formula{Source: source, Program: program}, nil
}
