package eval

import (
	"slices"

	"approx/eval/internal/wide"
)

// HasFloatWeights reports whether every weight, bias and coefficient is exactly a finite float, as
// exact algebra needs. Specialising makes numbers that are not.
func (g *Graph) HasFloatWeights() bool {
	isUnfit := func(x float64) bool { return !wide.Of(x).IsFinite() }
	hasUnfit := func(xs []float64) bool { return slices.ContainsFunc(xs, isUnfit) }
	hasUnfitBias := func(n Node) bool { return isUnfit(n.Bias.Hi) || !n.Bias.IsFloat() }
	return g.tails.isEmpty() && !hasUnfit(g.weights) &&
		!slices.ContainsFunc(g.Chebyshevs, hasUnfit) && !slices.ContainsFunc(g.Nodes, hasUnfitBias)
}
