package model

import "approx/eval"

// Combination is Σ Weights[i]·Features[i], with at least one feature.
type Combination struct {
	Features []Formula
	Weights  []float64
}

// Size gives the non-zero weights.
func (c *Combination) Size() Size { return Size{Parameters: new(nonZero(c.Weights))} }

// Lower returns the weighted sum. A feature of weight 0 is left out.
func (c *Combination) Lower() *eval.Program {
	dim := c.Features[0].Program.Dim()
	b := eval.NewBuilder(dim)
	x := inputs(b, dim)
	return b.Program(weightedSum(b, c.Weights, func(i int) eval.Ref { return b.Inline(c.Features[i].Program, x) }))
}

func inputs(b *eval.Builder, dim int) []eval.Ref {
	x := make([]eval.Ref, dim)
	for axis := range x {
		x[axis] = b.Var(axis)
	}
	return x
}

// weightedSum returns Σ weights[i]·term(i), and makes no term whose weight is 0.
func weightedSum(b *eval.Builder, weights []float64, term func(i int) eval.Ref) eval.Ref {
	var kept []float64
	var terms []eval.Ref
	for i, weight := range weights {
		if weight != 0 {
			kept = append(kept, weight)
			terms = append(terms, term(i))
		}
	}
	return b.Affine(0, kept, terms)
}

// Text returns the weighted sum of the features' own texts.
func (c *Combination) Text([]string) string {
	var terms sum
	for i, weight := range c.Weights {
		terms.add(weight, "("+c.Features[i].Source+")")
	}
	return terms.text()
}
