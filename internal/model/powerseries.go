package model

import (
	"slices"
	"strconv"

	"approx/eval"
)

// PowerSeries is Σ Coefficients[k]·(x - Centre)^k, in one variable. A Taylor
// polynomial keeps this form, in which it is accurate near its centre however
// large it grows elsewhere.
type PowerSeries struct {
	Centre       float64
	Coefficients []float64 // one more than the degree
}

// Size gives the degree and the non-zero coefficients.
func (p *PowerSeries) Size() Size {
	return Size{Degree: new(len(p.Coefficients) - 1), Parameters: new(nonZero(p.Coefficients))}
}

// Lower returns Horner's rule, from the last coefficient that is not zero.
func (p *PowerSeries) Lower() *eval.Program {
	b := eval.NewBuilder(1)
	offset := shifted(b, 0, p.Centre)
	value := b.Const(0)
	started := false
	for _, c := range slices.Backward(p.Coefficients) {
		if started {
			value = b.Apply(eval.Mul, value, offset)
		}
		if c != 0 {
			value, started = b.Apply(eval.Add, value, b.Const(c)), true
		}
	}
	return b.Program(value)
}

// Text returns the sum of powers.
func (p *PowerSeries) Text(variables []string) string {
	var terms sum
	terms.add(p.Coefficients[0], "")
	for k, c := range p.Coefficients[1:] {
		terms.add(c, minus(variables[0], p.Centre)+"^"+strconv.Itoa(k+1))
	}
	return terms.text()
}

// Table has a row for each term: its coefficient and its power.
func (p *PowerSeries) Table(variables []string, param string) (rows [][]float64, formula string) {
	for k, c := range p.Coefficients {
		if c != 0 || k == 0 {
			rows = append(rows, []float64{c, float64(k)})
		}
	}
	return rows, sumOverRows(len(rows), variables, param, func(cell func(int) string) string {
		return minus(variables[0], p.Centre) + "^" + cell(1)
	})
}
