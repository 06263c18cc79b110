package resolve

import (
	"slices"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/limits"
	"approx/spec"
)

// A TargetOutput is one output of a target, as it was written and as it was compiled.
type TargetOutput struct {
	Formula *formula.Formula
	Whole   *eval.Program // in all the variables, fixed ones included
	Gap     float64       // as in formula.Compiled
}

// compiledTarget is what the cases with the same target share.
type compiledTarget struct {
	outputs []TargetOutput
	program *eval.Program
}

func (r *resolver) target(c *Case) {
	if r.spec.Target == nil {
		return
	}
	formulas, err := r.targetFormulas()
	if !r.ok(err) || c.Variables == nil {
		return
	}
	scope := c.Scope
	if len(c.Domain) == len(c.WholeDomain) && !slices.ContainsFunc(formulas, (*formula.Formula).Differentiates) {
		scope = scope.WithDomain(nil) // so that a sweep of the domain compiles the target once
	}
	t, _ := r.earlier.targets.get(r, scope, []*spec.Value{r.spec.Target, r.spec.Where}, func() (compiledTarget, error) { return compileTarget(formulas, scope) })
	c.Target = t.program
	c.TargetOutputs = t.outputs
}

// targetFormulas returns a formula for each of the target's outputs.
func (r *resolver) targetFormulas() ([]*formula.Formula, error) {
	v := r.spec.Target
	switch {
	case v.IsList() && v.Len() == 0:
		return nil, v.Errorf("target is an empty list: give a formula for each output, as in [sin(x), cos(x)]")
	case v.Len() > limits.Outputs:
		return nil, v.Errorf("this target has %d outputs, and the limit is %d; for rows of numbers use data", v.Len(), limits.Outputs)
	}
	return r.shared.parseEach(v)
}

func compileTarget(formulas []*formula.Formula, scope *formula.Scope) (compiledTarget, error) {
	compiled, err := formula.CompileEach(formulas, scope)
	if err != nil {
		return compiledTarget{}, err
	}
	var t compiledTarget
	for k, f := range formulas {
		t.outputs = append(t.outputs, TargetOutput{Formula: f, Whole: compiled[k].Program, Gap: compiled[k].Gap})
	}
	t.program = eval.Joined(programsOf(t.outputs)...).Fixed(scope.Domain())
	return t, nil
}

func programsOf(outputs []TargetOutput) []*eval.Program {
	programs := make([]*eval.Program, len(outputs))
	for k, output := range outputs {
		programs[k] = output.Whole
	}
	return programs
}
