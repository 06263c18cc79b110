package model

import (
	"slices"
	"strconv"
	"strings"

	"approx/eval"
	"approx/internal/show"
)

// Kernel is a symmetric, positive semi-definite function K(x, centre).
type Kernel interface {
	lower(b *eval.Builder, centre []float64) eval.Ref
	// text returns K as one factor of a product, given the text of each coordinate.
	text(x, centre []string) string
}

// GaussianKernel is exp(-Sharpness·|x - centre|²); Sharpness is 1/2σ².
type GaussianKernel struct{ Sharpness float64 }

func (k GaussianKernel) lower(b *eval.Builder, centre []float64) eval.Ref {
	squares := make([]eval.Ref, len(centre))
	for axis, c := range centre {
		squares[axis] = b.Apply(eval.Pow, shifted(b, axis, c), b.Const(2))
	}
	return b.Apply(eval.Exp, b.Affine(0, slices.Repeat([]float64{-k.Sharpness}, len(centre)), squares))
}

func (k GaussianKernel) text(x, centre []string) string {
	squares := make([]string, len(x))
	for axis := range x {
		squares[axis] = "(" + x[axis] + "-" + centre[axis] + ")^2"
	}
	return "exp(-" + show.Exact(k.Sharpness) + "*(" + strings.Join(squares, "+") + "))"
}

// PolynomialKernel is (1 + x·centre)^Degree.
type PolynomialKernel struct{ Degree int }

func (k PolynomialKernel) lower(b *eval.Builder, centre []float64) eval.Ref {
	return b.Apply(eval.Pow, b.Affine(1, centre, inputs(b, len(centre))), b.Const(float64(k.Degree)))
}

func (k PolynomialKernel) text(x, centre []string) string {
	terms := []string{"1"}
	for axis := range x {
		terms = append(terms, centre[axis]+"*"+x[axis])
	}
	return "(" + strings.Join(terms, "+") + ")^" + strconv.Itoa(k.Degree)
}

// KernelSum is Σ Weights[i]·Kernel(x, Centres[i]), with at least one centre.
type KernelSum struct {
	Kernel  Kernel
	Centres [][]float64
	Weights []float64
}

// Size gives the non-zero weights.
func (s *KernelSum) Size() Size { return Size{Parameters: new(nonZero(s.Weights))} }

// Section returns the program of Kernel(x, Centres[i]).
func (s *KernelSum) Section(i int) *eval.Program {
	b := eval.NewBuilder(len(s.Centres[i]))
	return b.Program(s.Kernel.lower(b, s.Centres[i]))
}

// Lower returns the weighted sum.
func (s *KernelSum) Lower() *eval.Program {
	b := eval.NewBuilder(len(s.Centres[0]))
	return b.Program(weightedSum(b, s.Weights, func(i int) eval.Ref { return s.Kernel.lower(b, s.Centres[i]) }))
}

// Text returns the sum, written out.
func (s *KernelSum) Text(variables []string) string {
	var terms sum
	centre := make([]string, len(variables))
	for i, weight := range s.Weights {
		for axis, c := range s.Centres[i] {
			centre[axis] = show.Exact(c)
			if c < 0 {
				centre[axis] = "(" + centre[axis] + ")"
			}
		}
		terms.add(weight, s.Kernel.text(variables, centre))
	}
	return terms.text()
}

// Table has a row for each centre: its weight, then its coordinates.
func (s *KernelSum) Table(variables []string, param string) (rows [][]float64, formula string) {
	for i, weight := range s.Weights {
		rows = append(rows, append([]float64{weight}, s.Centres[i]...))
	}
	return rows, sumOverRows(len(rows), variables, param, func(cell func(int) string) string {
		centre := make([]string, len(variables))
		for axis := range centre {
			centre[axis] = cell(1 + axis)
		}
		return s.Kernel.text(variables, centre)
	})
}
