package construct

import (
	"context"
	"math"

	"approx/internal/chebyshev"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name:    "bernstein",
			Help:    "the Bernstein polynomial, a binomial average of the target's values",
			Options: []spec.Option{sizeOption("degree", "the degree")},
		},
		Theorem: "On a domain of width W the Bernstein polynomial of degree n is within L·W/(2√n) of a target " +
			"with Lipschitz constant L, and within L2·W²/(8n) of one whose derivative has the constant L2. " +
			"It converges no faster than 1/n for any target but a line.",
		Example: `# For x^2 the error is exactly x(1 - x)/n, so the theorem's bound is attained.
target: x^2
domain: [0, 1]
epsilon: 0.01
architecture: bernstein
expect:
  - degree == 25
  - near(error, bound)
`,
		Tolerance: transformTolerance,
		Check:     needOneVariable("chebyshev"),
		Size:      "degree",
		Least:     1,
		Most:      1e5,
		SupBound: func(r *Request, degree int) float64 {
			n, width := float64(degree), length(r.Domain[0])
			return min(r.Constants.Lipschitz()*width/(2*math.Sqrt(n)), r.Constants.LipschitzDerivative()*width*width/(8*n))
		},
		Predict: func(_ *Request, degree int) (Cost, error) { return Cost{Degree: degree}, nil },
		Build: func(_ context.Context, r *Request, degree int) (model.Model, error) {
			values, err := r.targetAt(evenKnots(r.Domain[0], degree))
			if err != nil {
				return nil, err
			}
			return r.series(degree, chebyshev.FromBernstein(values))
		},
	})
}
