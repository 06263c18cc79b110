package model

import (
	"approx/eval"
	"approx/eval/polynomial"
)

// Formula is a closed form that the user wrote.
type Formula struct {
	Source  string // with params and target(...) replaced by their values
	Program *eval.Program
	Whole   *eval.Program // Program with the fixed variables too, if the formula is an approximant
	Gap     float64       // bounds the jumps, made by rounding, that its derivatives ignore
}

// Lower returns the formula's program.
func (f *Formula) Lower() *eval.Program { return f.Program }

// Size gives the degree of a formula that is a polynomial, and nothing else.
func (f *Formula) Size() Size { return Formulas{f}.Size() }

// Text returns Source, which names the variables as its spec does.
func (f *Formula) Text([]string) string { return f.Source }

// Formulas is a closed form for each of several outputs.
type Formulas []*Formula

// FormulasOf returns the outputs of a model that the user wrote as formulas, or nil for any other model.
func FormulasOf(m Model) Formulas {
	switch m := m.(type) {
	case *Formula:
		return Formulas{m}
	case Formulas:
		return m
	}
	return nil
}

// Lower returns one program with all the outputs.
func (fs Formulas) Lower() *eval.Program {
	programs := make([]*eval.Program, len(fs))
	for k, f := range fs {
		programs[k] = f.Program
	}
	return eval.Joined(programs...)
}

// Size gives the highest degree, if every output is a polynomial.
func (fs Formulas) Size() Size {
	var least, most int
	for _, f := range fs {
		degree, isPolynomial := polynomial.DegreeOf(f.Program)
		if !isPolynomial {
			return Size{}
		}
		least = max(least, degree.Least)
		most = max(most, degree.Most)
	}
	if least < most {
		return Size{DegreeAtMost: &most}
	}
	return Size{Degree: &most}
}
