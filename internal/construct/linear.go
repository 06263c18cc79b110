package construct

import (
	"context"

	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "linear", Help: "the best affine function in L2(μ), or for the rows of data"},
		Theorem: "The error of the best affine fit is orthogonal to every affine function. " +
			"Affine functions are not dense: no size can be raised to bring the error down.",
		Example: `# The best line for x^2 is x - 1/6, and no line does better.
target: x^2
domain: [0, 1]
norm: L2
architecture: linear
expect: near(error, 1/sqrt(180))
`,
		Tolerance: fitTolerance,
		Build: func(ctx context.Context, r *Request, _ int) (model.Model, error) {
			return r.fitPolynomial(ctx, 1)
		},
	})
}
