// Package export writes an approximant out for use elsewhere: as a spec that holds its
// weights, or as an ONNX model.
//
// Both start from the Subject of a case, which verify.Run fills in when it is told to Keep them.
// A model that can be a network is written as layers, and any other as a formula. For ONNX the
// formula is then turned into operators, one for each operation.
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

// These are the most cells that get nodes or units of their own. With more, the file would be too large to be read back anyway.
const mostSplineCells, mostPartitionCells = 1 << 14, 1 << 22

// ONNX returns a case's approximant as a model in float64. Its input x has a row for each
// point and a column for each variable, fixed ones included, and its output y has a column for each output.
func ONNX(c result.Case) ([]byte, error) {
	if c.Subject == nil {
		return nil, errNoSubject
	}
	source := c.Subject.Case
	variables, scope := source.AllVariables, source.Options.Scope().WithBudget(nil)
	free := source.WholeDomain.FreeAxes()
	if m, ok := c.Subject.Model.(*model.Partition); ok && len(m.Values) > mostPartitionCells {
		return onnx.WritePartition(m, free, variables), nil
	}
	if m, ok := c.Subject.Model.(model.Layered); ok {
		return onnx.WriteNetwork(m.Network().Unfixed(source.WholeDomain), variables, scope)
	}
	_, isGeneral := c.Subject.Model.(*model.General)
	options := source.Options.Source()
	if isGeneral || source.CallsNetwork(options) || formula.AnyDifferentiates(options) {
		return onnx.WriteProgram(wholeProgram(c.Subject), variables)
	}
	if outputs, ok := c.Subject.Model.(model.Formulas); ok {
		var traces []onnx.Formula
		for _, f := range outputs {
			traces = append(traces, func(g eval.Algebra) (eval.Ref, error) { return trace(g, f.Source, scope) })
		}
		return onnx.WriteFormulas(traces, variables)
	}
	if m, ok := c.Subject.Model.(*model.Spline); ok && m.Cells() > mostSplineCells {
		return onnx.WriteSpline(m, free[0], variables), nil
	}
	return onnx.WriteFormula(func(g eval.Algebra) (eval.Ref, error) {
		switch m := c.Subject.Model.(type) {
		case *model.Spline:
			return m.Trace(onAxes{g, free}), nil
		case *model.Polynomial:
			return m.Trace(onAxes{g, free}), nil
		case *model.Combination:
			return traceFeatures(g, m, scope)
		}
		f := closedFormOf(c.Subject)
		return trace(g, f.text, f.within(scope))
	}, variables)
}

// onAxes is an algebra whose variables are some of another's.
type onAxes struct {
	eval.Algebra
	axes []int
}

func (a onAxes) Var(axis int) eval.Ref { return a.Algebra.Var(a.axes[axis]) }

// wholeProgram returns the approximant as a function of all the variables, fixed ones included.
func wholeProgram(s *result.Subject) *eval.Program {
	formulas := model.FormulasOf(s.Model)
	if formulas == nil {
		return s.Model.Lower().Unfixed(s.Case.WholeDomain)
	}
	programs := make([]*eval.Program, len(formulas))
	for k, f := range formulas {
		programs[k] = f.Whole
	}
	return eval.Joined(programs...)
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
