package model

import (
	"fmt"
	"slices"

	"approx/eval"
	"approx/internal/show"
)

// Spline is a cubic on each cell of an even grid. A knot belongs to the cell above it.
type Spline struct {
	Knots []float64 // the ends of the cells, rising
	// Powers[k][i] is the coefficient of (x − Knots[i])^k on cell i.
	Powers [4][]float64
}

// Cells is the number of cubics.
func (s *Spline) Cells() int { return len(s.Knots) - 1 }

// Size counts the coefficients that are not zero.
func (s *Spline) Size() Size {
	parameters := 0
	for _, coefficients := range s.Powers {
		parameters += nonZero(coefficients)
	}
	return Size{Parameters: &parameters}
}

// Lower looks up the cell's knot and coefficients, and applies Horner's rule.
func (s *Spline) Lower() *eval.Program {
	b := eval.NewBuilder(1)
	x, inner := b.Var(0), s.Knots[1:s.Cells()]
	offset := b.Apply(eval.Sub, x, b.Steps(x, inner, s.Knots[:s.Cells()]))
	value := b.Steps(x, inner, s.Powers[3])
	for _, coefficients := range slices.Backward(s.Powers[:3]) {
		value = b.Apply(eval.Add, b.Apply(eval.Mul, value, offset), b.Steps(x, inner, coefficients))
	}
	return b.Program(value)
}

// Text finds the cell by halving, so that its conditions nest only log₂(cells) deep.
func (s *Spline) Text(variables []string) string { return s.text(variables[0], 0, s.Cells()) }

// text writes the cells from first up to end.
func (s *Spline) text(x string, first, end int) string {
	if end-first > 1 {
		middle := (first + end) / 2
		return fmt.Sprintf("(%s < %s ? %s : %s)", x, show.Exact(s.Knots[middle]), s.text(x, first, middle), s.text(x, middle, end))
	}
	offset := minus(x, s.Knots[first])
	var cubic sum
	for k, power := range [...]string{"", offset, offset + "^2", offset + "^3"} {
		cubic.add(s.Powers[k][first], power)
	}
	return cubic.text()
}

// Table has a row for each cell: its two ends, then its coefficients from the constant up.
func (s *Spline) Table(variables []string, param string) (rows [][]float64, formula string) {
	for i := range s.Cells() {
		rows = append(rows, []float64{s.Knots[i], s.Knots[i+1], s.Powers[0][i], s.Powers[1][i], s.Powers[2][i], s.Powers[3][i]})
	}
	x := variables[0]
	index, offset := freshName("row", x, param), freshName("u", x, param)
	row := param + "[" + index + "]"
	inCell := fmt.Sprintf("(%[1]s == 1 or %[2]s >= %[3]s[1]) and (%[1]s == %[4]d or %[2]s < %[3]s[2])", index, x, row, len(rows))
	cubic := fmt.Sprintf("let %[1]s = %[2]s - %[3]s[1]; %[3]s[3] + %[1]s*(%[3]s[4] + %[1]s*(%[3]s[5] + %[1]s*%[3]s[6]))", offset, x, row)
	return rows, fmt.Sprintf("sum(%s, 1, %d, %s ? (%s) : 0)", index, len(rows), inCell, cubic)
}

// Trace adds the spline to g as plain arithmetic and choices. Unlike a formula's text, that serves any number of cells.
func (s *Spline) Trace(g eval.Algebra) eval.Ref {
	x := g.Var(0)
	var cells func(first, end int) eval.Ref
	cells = func(first, end int) eval.Ref {
		if end-first > 1 {
			middle := (first + end) / 2
			return g.Apply(eval.Select, g.Apply(eval.Less, x, g.Const(s.Knots[middle])), cells(first, middle), cells(middle, end))
		}
		offset, value := g.Apply(eval.Sub, x, g.Const(s.Knots[first])), g.Const(s.Powers[3][first])
		for _, coefficients := range slices.Backward(s.Powers[:3]) {
			value = g.Apply(eval.Add, g.Apply(eval.Mul, value, offset), g.Const(coefficients[first]))
		}
		return value
	}
	return cells(0, s.Cells())
}
