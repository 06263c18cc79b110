package construct

import (
	"context"

	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/remez"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name:    "minimax",
			Help:    "the best polynomial in the sup norm, by Remez's exchange",
			Options: []spec.Option{sizeOption("degree", "the degree")},
		},
		Theorem: "Chebyshev: a polynomial of degree n is the nearest to a continuous target exactly when its error " +
			"reaches its largest size at n+2 points, with alternating signs. For abs(x) on [-1, 1] that error tends to 0.2802/n.",
		Example: `# The best quadratic for abs(x) is x^2 + 1/8: its error is 1/8 at five points,
# with alternating signs.
target: abs(x)
domain: [-1, 1]
architecture: {kind: minimax, degree: 2}
expect: near(error, 1/8, 1e-6)
`,
		// The error is flat at its peaks, so rounding moves the polynomial more than its error.
		Tolerance: 1e-6,
		Check:     needOneVariable("chebyshev or least-squares"),
		Size:      "degree",
		Most:      limits.MinimaxDegree,
		Predict:   polynomialUpTo(limits.MinimaxDegree, "chebyshev, which is nearly as good"),
		Build: func(ctx context.Context, r *Request, degree int) (model.Model, error) {
			c, err := remez.Minimax(ctx, r.supTarget(), degree)
			if err != nil {
				return nil, err
			}
			return r.seriesOn(r.fitBox(), degree, c)
		},
	})
}
