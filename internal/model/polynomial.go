package model

import (
	"fmt"
	"iter"
	"strings"

	"approx/eval"
	"approx/internal/chebyshev"
	"approx/internal/show"
)

// Polynomial is a polynomial in the Chebyshev basis of a box.
type Polynomial struct {
	axes   []chebyshev.Axis
	degree int
	series series
}

// series is a Chebyshev series in one variable, with no trailing zeros. In every
// variable but the last its coefficients are series in the next, so that a
// polynomial of low total degree in many variables stays small.
type series struct {
	numbers []float64
	nested  []series
}

// NewPolynomial returns Σ c·T_k1(t1)···T_kd(td) over terms, which yields each
// (k1..kd) at most once with its c; chebyshev.NewAxis maps each side of box to its t.
// degree is the one that was asked for, which the terms need not reach.
func NewPolynomial(box eval.Box, degree int, terms iter.Seq2[[]int, float64]) *Polynomial {
	p := &Polynomial{degree: degree}
	for _, side := range box {
		p.axes = append(p.axes, chebyshev.NewAxis(side))
	}
	for degrees, c := range terms {
		if c == 0 {
			continue
		}
		s, last := &p.series, len(degrees)-1
		for _, k := range degrees[:last] {
			s = entry(&s.nested, k)
		}
		*entry(&s.numbers, degrees[last]) = c
	}
	return p
}

// entry returns the address of element k, lengthening the list to reach it.
func entry[T any](list *[]T, k int) *T {
	*list = append(*list, make([]T, max(0, k+1-len(*list)))...)
	return &(*list)[k]
}

// walk visits each non-zero coefficient with its degrees, which it reuses.
func (s series) walk(degrees []int, visit func(degrees []int, c float64)) {
	degrees = append(degrees, 0)
	last := len(degrees) - 1
	for k, inner := range s.nested {
		degrees[last] = k
		inner.walk(degrees, visit)
	}
	for k, c := range s.numbers {
		degrees[last] = k
		if c != 0 {
			visit(degrees, c)
		}
	}
}

// Size gives the degree as it was asked for, and the non-zero coefficients.
func (p *Polynomial) Size() Size {
	parameters := 0
	p.series.walk(nil, func([]int, float64) { parameters++ })
	return Size{Degree: new(p.degree), Parameters: &parameters}
}

// Lower returns the polynomial as nested Chebyshev series.
func (p *Polynomial) Lower() *eval.Program {
	b := eval.NewBuilder(len(p.axes))
	t := make([]eval.Ref, len(p.axes))
	for j, axis := range p.axes {
		t[j] = scaled(b, axis.Scale, shifted(b, j, axis.Centre))
	}
	return b.Program(p.series.lower(b, t))
}

// shifted returns x[axis] - centre. Subtracting before scaling loses no digits
// on a domain that is far from 0.
func shifted(b *eval.Builder, axis int, centre float64) eval.Ref {
	return b.Apply(eval.Sub, b.Var(axis), b.Const(centre))
}

func scaled(b *eval.Builder, factor float64, x eval.Ref) eval.Ref {
	return b.Apply(eval.Mul, b.Const(factor), x)
}

func (s series) lower(b *eval.Builder, t []eval.Ref) eval.Ref {
	coefficients := make([]eval.Ref, 0, len(s.nested)+len(s.numbers))
	for _, inner := range s.nested {
		coefficients = append(coefficients, inner.lower(b, t[1:]))
	}
	for _, c := range s.numbers {
		coefficients = append(coefficients, b.Const(c))
	}
	switch len(coefficients) {
	case 0:
		return b.Const(0)
	case 1:
		return coefficients[0]
	}
	return b.Chebyshev(t[0], coefficients)
}

// mapped returns the text of t for one axis.
func (p *Polynomial) mapped(variables []string, axis int) string {
	return minus(variables[axis], p.axes[axis].Centre) + "*" + show.Exact(p.axes[axis].Scale)
}

// Text defines each T_k with let, then sums the terms. It uses the doubling
// formulas, as enclosures of the three-term recurrence widen exponentially.
func (p *Polynomial) Text(variables []string) string {
	var lets strings.Builder
	prefix, defined := freshName("T", variables...), map[string]bool{}
	var define func(axis, k int) string
	define = func(axis, k int) string {
		name := fmt.Sprintf("%s%d_%d", prefix, axis+1, k)
		if defined[name] {
			return name
		}
		var value string
		switch {
		case k == 1:
			value = p.mapped(variables, axis)
		case k%2 == 0:
			value = "2*" + define(axis, k/2) + "^2-1"
		default:
			value = "2*" + define(axis, k/2) + "*" + define(axis, k/2+1) + "-" + define(axis, 1)
		}
		defined[name] = true
		lets.WriteString("let " + name + "=" + value + "; ")
		return name
	}
	var terms sum
	p.series.walk(nil, func(degrees []int, c float64) {
		var factors []string
		for axis, k := range degrees {
			if k > 0 {
				factors = append(factors, define(axis, k))
			}
		}
		terms.add(c, strings.Join(factors, "*"))
	})
	return lets.String() + terms.text()
}

// Table has a row for each term: its coefficient, then its degree on each axis.
// The formula has T_k(t) as cos(k·acos(t)).
func (p *Polynomial) Table(variables []string, param string) (rows [][]float64, formula string) {
	p.series.walk(nil, func(degrees []int, c float64) {
		row := []float64{c}
		for _, k := range degrees {
			row = append(row, float64(k))
		}
		rows = append(rows, row)
	})
	if rows == nil {
		rows = [][]float64{make([]float64, 1+len(p.axes))}
	}
	return rows, sumOverRows(len(rows), variables, param, func(cell func(column int) string) string {
		factors := make([]string, len(p.axes))
		for axis := range factors {
			factors[axis] = "cos(" + cell(1+axis) + "*acos(" + p.mapped(variables, axis) + "))"
		}
		return strings.Join(factors, "*")
	})
}
