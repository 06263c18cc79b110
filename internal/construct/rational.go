package construct

import (
	"context"
	"slices"

	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/rational"
	"approx/spec"
)

func init() {
	degree := sizeOption("degree", "n for the type (n, n), or [m, n] for the numerator's and the denominator's")
	degree.Type |= spec.List
	register(&Kind{
		Kind: spec.Kind{
			Name:    "rational",
			Help:    "the best rational function in the sup norm, with no pole on the domain",
			Options: []spec.Option{degree},
		},
		Theorem: `A quotient of polynomials p/q has the type (m, n) if p has a degree of at most m, and q of
at most n. Let s be how many degrees both have to spare. The quotient is the nearest of its type to a
continuous target exactly when its error reaches its largest size at m+n+2−s points, with alternating
signs. For abs(x) on [-1, 1], Stahl showed that the error of type (n, n) tends to 8·exp(−π√n).

verify stores the result as a product over its zeros and poles. A note says if a lower type already
leaves only rounding, or if the search for the best did not settle.`,
		Example: `# Poles that crowd towards the kink do what no polynomial can: the best of degree 16 leaves 0.017.
target: abs(x)
domain: [-1, 1]
architecture: {kind: rational, degree: 8}
expect: error < 8*exp(-pi*sqrt(8))
`,
		// The error is flat at its peaks, so rounding moves the function more than its error.
		Tolerance: 1e-6,
		Check:     needOneVariable("chebyshev or least-squares"),
		Size:      "degree",
		Most:      limits.RationalDegree,
		Implied: func(r *Request) (int, bool) {
			t, _ := r.rationalType(0) // Predict reports a mistake
			return max(t.Numerator, t.Denominator), r.Options.IsArray("degree")
		},
		Predict: func(r *Request, degree int) (Cost, error) {
			_, err := r.rationalType(degree)
			return Cost{Degree: degree, DegreeLimit: limits.RationalDegree, Advice: "ask for a lower one, or use minimax"}, err
		},
		Build: buildRational,
	})
}

// rationalType returns the type that the option lists, or else (degree, degree).
func (r *Request) rationalType(degree int) (rational.Type, error) {
	degrees, err := slices.Repeat([]int{degree}, 2), error(nil)
	if r.Options.IsArray("degree") {
		degrees, err = r.Options.Counts("degree", 0)
	}
	if err != nil {
		return rational.Type{}, err
	}
	if len(degrees) != 2 {
		return rational.Type{}, r.Options.Errorf("degree", "degree takes one number, or a list of two: the numerator's degree and the denominator's")
	}
	return rational.Type{Numerator: degrees[0], Denominator: degrees[1]}, nil
}

func buildRational(ctx context.Context, r *Request, degree int) (model.Model, error) {
	asked, err := r.rationalType(degree)
	if err != nil {
		return nil, err
	}
	found, err := rational.Minimax(ctx, r.supTarget(), asked)
	if err != nil {
		return nil, err
	}
	switch {
	case found.Outcome == rational.OnlyRounding && found.Type != asked:
		r.note("type (%d, %d) already leaves only rounding, and float64 weights can hold nothing nearer: the other degrees are not used",
			found.Type.Numerator, found.Type.Denominator)
	case found.Outcome == rational.Unsettled:
		r.note("the exchange did not settle in float64: this is the nearest function found, of type (%d, %d), and a nearer one may exist",
			found.Type.Numerator, found.Type.Denominator)
		r.tolerance = 1
	}
	return &model.Rational{Factored: found.Factored, Type: asked}, nil
}
