package construct

import (
	"context"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "formula", Help: "your own closed form", Options: []spec.Option{
			{Name: "formula", Help: "the approximant, in the domain's variables; a list of them if the target is one", Type: spec.Formula | spec.List, Required: true},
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
		SeveralOutputs: true,
		Build:          buildFormula,
	})
}

func buildFormula(ctx context.Context, r *Request, _ int) (model.Model, error) {
	formulas, err := r.Options.Formulas("formula")
	if err != nil {
		return nil, err
	}
	if len(formulas) != r.Outputs() {
		return nil, r.Options.Errorf("formula", "the target has %s, but this is %s: give a list with one formula for each output",
			spec.Plural(r.Outputs(), "output"), spec.Plural(len(formulas), "formula"))
	}
	scope := r.Options.Scope()
	compiled, err := formula.CompileEach(formulas, scope)
	if err != nil {
		return nil, err
	}
	outputs := make(model.Formulas, len(formulas))
	cost := Cost{Option: "formula"}
	for k, f := range formulas {
		outputs[k] = formulaModel(f, scope, compiled[k].Program.Fixed(scope.Domain()))
		outputs[k].Whole = compiled[k].Program
		outputs[k].Gap = compiled[k].Gap
		cost.Operations += float64(compiled[k].Program.Len())
	}
	if len(outputs) == 1 {
		return outputs[0], r.reserve(ctx, cost)
	}
	return outputs, r.reserve(ctx, cost)
}

func compileFormula(f *formula.Formula, scope *formula.Scope) (*model.Formula, error) {
	program, err := f.Program(scope)
	if err != nil {
		return nil, err
	}
	return formulaModel(f, scope, program), nil
}

func formulaModel(f *formula.Formula, scope *formula.Scope, program *eval.Program) *model.Formula {
	source, err := f.Expanded(scope)
	if err != nil {
		source = f.Text() // too long to write out: it stays valid beside its params
	}
	return &model.Formula{Source: source, Program: program}
}
