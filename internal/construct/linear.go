package construct

import (
	"context"

	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{Name: "linear", Help: "the best line or plane, in L2 or for the rows of data"},
		Theorem: `An affine function is a constant plus a weighted sum of the variables: a line or a plane.
The error of the best one is orthogonal to every affine function. This kind has no size to raise, so the
error on a curved target stays.`,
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
