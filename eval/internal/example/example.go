// Package example builds the programs that the tests of several packages share.
package example

import (
	"math"

	"approx/eval"
)

// Unit is [0, 1].
var Unit = eval.Box{{Lo: 0, Hi: 1}}

// Build returns the program that f makes of dim variables.
func Build(dim int, f func(b *eval.Builder, x []eval.Ref) eval.Ref) *eval.Program {
	b := eval.NewBuilder(dim)
	return b.Program(f(b, b.Vars()))
}

// SawtoothSquare is x − Σ s_k(x)/4^k, which interpolates x² at the multiples of 2^−levels.
func SawtoothSquare(levels int) *eval.Program {
	return Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		weights, args := []float64{1}, []eval.Ref{x[0]}
		tooth, inputs := []float64{1}, []eval.Ref{x[0]}
		for k := 1; k <= levels; k++ {
			inputs = []eval.Ref{b.Apply(eval.Relu, b.Affine(0, tooth, inputs)), b.Apply(eval.Relu, b.Affine(-0.5, tooth, inputs))}
			tooth = []float64{2, -4}
			weights = append(weights, -2*math.Pow(4, float64(-k)), 4*math.Pow(4, float64(-k)))
			args = append(args, inputs...)
		}
		return b.Affine(0, weights, args)
	})
}

// HatSquare interpolates x² at the multiples of 1/cells with one layer of ReLUs.
func HatSquare(cells int) *eval.Program {
	return Build(1, func(b *eval.Builder, x []eval.Ref) eval.Ref {
		var weights []float64
		var args []eval.Ref
		for i := range cells {
			weights = append(weights, float64(min(i+1, 2))/float64(cells))
			args = append(args, b.Apply(eval.Relu, Line(b, 1, x[0], -float64(i)/float64(cells))))
		}
		return b.Affine(0, weights, args)
	})
}

// Line returns weight·x + bias.
func Line(b *eval.Builder, weight float64, x eval.Ref, bias float64) eval.Ref {
	return b.Affine(bias, []float64{weight}, []eval.Ref{x})
}
