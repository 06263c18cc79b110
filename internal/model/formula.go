package model

import (
	"approx/eval"
	"approx/eval/polynomial"
)

// Formula is a closed form that the user wrote.
type Formula struct {
	Source  string // with params and target(...) replaced by their values
	Program *eval.Program
}

// Lower returns the formula's program.
func (f *Formula) Lower() *eval.Program { return f.Program }

// Size gives the degree of a formula that is a polynomial, and nothing else.
func (f *Formula) Size() Size {
	degree, isPolynomial := polynomial.DegreeOf(f.Program)
	switch {
	case !isPolynomial:
		return Size{}
	case degree.Least < degree.Most:
		return Size{DegreeAtMost: &degree.Most}
	}
	return Size{Degree: &degree.Most}
}

// Text returns Source, which names the variables as its spec does.
func (f *Formula) Text([]string) string { return f.Source }
