package model

import "approx/eval"

// Formula is a closed form that the user wrote.
type Formula struct {
	Source  string // with params and target(...) replaced by their values
	Program *eval.Program
}

// Lower returns the formula's program.
func (f *Formula) Lower() *eval.Program { return f.Program }

// Size gives the degree of a formula that is a polynomial, and nothing else.
func (f *Formula) Size() Size {
	if degree, ok := f.Program.Degree(); ok {
		return Size{Degree: &degree}
	}
	return Size{}
}

// Text returns Source, which names the variables as its spec does.
func (f *Formula) Text([]string) string { return f.Source }
