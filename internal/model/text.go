package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"approx/internal/show"
)

// Tabled is a Written model whose numbers can be kept out of its formula, for
// when Text would be longer than a formula may be.
type Tabled interface {
	Written
	// Table returns the numbers, and a short formula that reads them from a matrix param of that name.
	Table(variables []string, param string) (rows [][]float64, formula string)
}

// sum writes a weighted sum as formula text, with every digit.
type sum struct{ strings.Builder }

// add appends weight·factor, or weight alone if factor is empty.
func (s *sum) add(weight float64, factor string) {
	switch {
	case weight == 0:
		return
	case weight < 0:
		s.WriteByte('-')
	case s.Len() > 0:
		s.WriteByte('+')
	}
	s.WriteString(show.Exact(math.Abs(weight)))
	if factor != "" {
		s.WriteString("*" + factor)
	}
}

func (s *sum) text() string {
	if s.Len() == 0 {
		return "0"
	}
	return s.String()
}

// minus returns "x-c" in brackets, or x alone if c is 0.
func minus(x string, c float64) string {
	switch {
	case c == 0:
		return x
	case c < 0:
		return "(" + x + "+" + show.Exact(-c) + ")"
	}
	return "(" + x + "-" + show.Exact(c) + ")"
}

// freshName lengthens name until none of the taken names starts with it, so that
// anything may be appended to it.
func freshName(name string, taken ...string) string {
	for slices.ContainsFunc(taken, func(t string) bool { return strings.HasPrefix(t, name) }) {
		name += "_"
	}
	return name
}

// sumOverRows returns the sum, over the rows of a matrix param, of a row's first
// cell times a factor made of its other cells. Columns count from 0.
func sumOverRows(rows int, variables []string, param string, factor func(cell func(column int) string) string) string {
	index := freshName("row", append([]string{param}, variables...)...)
	cell := func(column int) string { return fmt.Sprintf("%s[%s][%d]", param, index, column+1) }
	return fmt.Sprintf("sum(%s, 1, %d, %s*%s)", index, rows, cell(0), factor(cell))
}
