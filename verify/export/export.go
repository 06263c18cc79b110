// Package export writes an approximant out for use elsewhere: as a spec that holds its
// weights, or as an ONNX model.
//
// Both start from the Subject of a case, which verify.Run fills in when it is told to Keep them.
package export

import (
	"errors"

	"approx/eval"
	"approx/eval/formula"
	"approx/internal/model"
	"approx/spec"
	"approx/verify/onnx"
	"approx/verify/result"
)

var errNoSubject = errors.New("the case has no approximant: it is invalid, or was not run with Keep")

// ONNX returns a case's approximant as a model in float64. Its input x has a row for each
// point and a column for each variable, and its output y has one column.
func ONNX(c result.Case) ([]byte, error) {
	if c.Subject == nil {
		return nil, errNoSubject
	}
	variables, scope := c.Subject.Case.Variables, c.Subject.Case.Options.Scope().WithBudget(nil)
	_, isGeneral := c.Subject.Model.(*model.General)
	if isGeneral || c.Subject.Case.CallsNetwork(c.Subject.Case.Options.Source()) {
		p := c.Subject.Model.Lower()
		if p.Dim() > len(variables) { // a network reads the fixed variables too
			variables = c.Subject.Case.AllVariables
		}
		return onnx.WriteProgram(p, variables)
	}
	if m, ok := c.Subject.Model.(model.Layered); ok {
		return onnx.WriteNetwork(m.Network(), variables, scope)
	}
	return onnx.WriteFormula(func(g eval.Algebra) (eval.Ref, error) {
		switch m := c.Subject.Model.(type) {
		case *model.Polynomial:
			return m.Trace(g), nil
		case *model.Combination:
			return traceFeatures(g, m, scope)
		}
		f := closedFormOf(c.Subject)
		return trace(g, f.text, f.within(scope))
	}, variables)
}

// traceFeatures takes the features one by one, since together they may be longer than a formula.
func traceFeatures(g eval.Algebra, m *model.Combination, scope *formula.Scope) (eval.Ref, error) {
	sum := g.Apply(eval.Mul, g.Var(0), g.Const(0))
	for i, weight := range m.Weights {
		if weight == 0 {
			continue
		}
		feature, err := trace(g, m.Features[i].Source, scope)
		if err != nil {
			return 0, err
		}
		sum = g.Apply(eval.Add, sum, g.Apply(eval.Mul, feature, g.Const(weight)))
	}
	return sum, nil
}

func trace(g eval.Algebra, text string, scope *formula.Scope) (eval.Ref, error) {
	f, err := formula.Parse(spec.NewScalar(text))
	if err != nil {
		return 0, err
	}
	return f.Lower(scope, g)
}
