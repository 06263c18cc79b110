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
	written := s.Model.(model.Written)
	m, hasTable := s.Model.(model.Tabled)
	if !hasTable {
		return closedForm{text: written.Text(variables)}
	}
	if *s.Model.Size().Parameters <= formula.MaxText { // else the text cannot fit
		text := written.Text(variables)
		if len(text) <= formula.MaxText {
			return closedForm{text: text}
		}
	}
	f := closedForm{param: "coefficients"}
	for isTaken(s, f.param) {
		f.param += "_"
	}
	f.rows, f.text = m.Table(variables, f.param)
	return f
}

func isTaken(s *result.Subject, name string) bool {
	_, isParam := s.Case.Options.Scope().Lookup(name)
	return isParam || slices.Contains(s.Case.AllVariables, name)
}

// within returns the scope with the form's param.
func (f closedForm) within(scope *formula.Scope) *formula.Scope {
	if f.param == "" {
		return scope
	}
	return scope.WithArray(f.param, formula.Array{Rank: 2, Rows: len(f.rows), Columns: len(f.rows[0]), Values: slices.Concat(f.rows...)})
}
