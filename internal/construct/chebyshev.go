package construct

import (
	"context"
	"slices"

	"approx/eval"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "chebyshev",
			Help: "the polynomial through the target at Chebyshev points",
			Options: []spec.Option{
				sizeOption("degree", "the degree in each variable"),
				{Name: "points", Help: "the extrema cos(kπ/n), which include the ends, or the roots of T_(n+1)",
					Choices: []string{"extrema", "roots"}, Default: "extrema"},
			},
		},
		Theorem: "Interpolation at n+1 Chebyshev points is within a factor 2 + (2/π)·ln(n+1) of the best polynomial " +
			"of degree n. So it converges for every Lipschitz target, and geometrically for an analytic one. " +
			"In several variables it is a tensor product.",
		Example: `# Runge's function defeats evenly spaced points. At Chebyshev points its
# error shrinks by a constant factor with each degree.
target: 1/(1 + 25*x^2)
domain: [-1, 1]
epsilon: 1e-3
architecture: {kind: chebyshev, degree: 40}
`,
		Tolerance: transformTolerance,
		Check:     needTarget,
		Size:      "degree",
		Most:      1e5,
		Predict:   func(r *Request, degree int) (Cost, error) { return r.chebyshevCost(degree), nil },
		Build: func(ctx context.Context, r *Request, degree int) (model.Model, error) {
			nodes := chebyshev.Extrema
			if r.Options.Choice("points") == "roots" {
				nodes = chebyshev.Roots
			}
			tensor, err := r.chebyshevInterpolant(ctx, degree, nodes)
			if err != nil {
				return nil, err
			}
			return r.polynomial(degree, tensor)
		},
	})
}

// transformTolerance covers weights that come from gonum's FFT, whose last bits
// depend on whether the processor fuses products and sums.
const transformTolerance = 1e-12

func (r *Request) chebyshevCost(degree int) Cost {
	return Cost{Degree: degree, Size: limits.Size{Weights: slices.Repeat(grid{degree}, r.Dim()).count(1)}}
}

// chebyshevInterpolant interpolates the target on a product grid of nodes. The
// result is in the variables that chebyshev.NewAxis makes of the domain's sides.
func (r *Request) chebyshevInterpolant(ctx context.Context, degree int, nodes chebyshev.Nodes) (chebyshev.Tensor, error) {
	axes := make([]chebyshev.Axis, r.Dim())
	points := make([][]float64, r.Dim())
	for j, side := range r.Domain {
		axes[j] = chebyshev.NewAxis(side)
		points[j] = axes[j].Points(nodes, degree)
	}
	values, err := r.targetOnGrid(points)
	if err != nil {
		return chebyshev.Tensor{}, err
	}
	return chebyshev.InterpolateTensor(ctx, values, axes, degree, nodes)
}

// polynomial makes a model of Chebyshev coefficients on the domain.
func (r *Request) polynomial(degree int, tensor chebyshev.Tensor) (model.Model, error) {
	return r.polynomialOn(r.Domain, degree, tensor)
}

func (r *Request) polynomialOn(box eval.Box, degree int, tensor chebyshev.Tensor) (model.Model, error) {
	if !floating.AllFinite(tensor.Coefficients) {
		return nil, r.Options.Errorf("", "%s would need coefficients beyond the range of float64: rescale the target", r.Kind)
	}
	return model.NewPolynomial(box, degree, tensor.Terms()), nil
}

// series is polynomial for one variable. c may stop short of the degree.
func (r *Request) series(degree int, c []float64) (model.Model, error) {
	return r.seriesOn(r.Domain, degree, c)
}

// seriesOn is series for polynomials that are scaled to another box.
func (r *Request) seriesOn(box eval.Box, degree int, c []float64) (model.Model, error) {
	return r.polynomialOn(box, degree, chebyshev.Tensor{Dim: 1, Degree: len(c) - 1, Coefficients: c})
}
