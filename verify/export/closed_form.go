package export

import (
	"slices"

	"approx/eval/formula"
	"approx/internal/model"
	"approx/verify/result"
)

// closedForm is a model as a formula. If that would be too long, its numbers are in a matrix param.
type closedForm struct {
	text  string
	param string
	rows  [][]float64
}

func closedFormOf(s *result.Subject) closedForm {
	variables := s.Case.Variables
	f := closedForm{text: s.Model.(model.Written).Text(variables)}
	if m, ok := s.Model.(model.Tabled); ok && len(f.text) > formula.MaxText {
		f.param = "coefficients"
		for {
			if _, taken := s.Case.Options.Scope().Lookup(f.param); !taken && !slices.Contains(s.Case.AllVariables, f.param) {
				break
			}
			f.param += "_"
		}
		f.rows, f.text = m.Table(variables, f.param)
	}
	return f
}

// within returns the scope with the form's param.
func (f closedForm) within(scope *formula.Scope) *formula.Scope {
	if f.param == "" {
		return scope
	}
	return scope.WithArray(f.param, formula.Array{Rank: 2, Rows: len(f.rows), Columns: len(f.rows[0]), Values: slices.Concat(f.rows...)})
}
