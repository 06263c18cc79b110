package construct

import (
	"context"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "taylor",
			Help: "the Taylor polynomial about one point",
			Options: []spec.Option{
				sizeOption("degree", "the degree"),
				{Name: "center", Help: "the point to expand about; the middle of the domain if left out", Type: spec.Number},
			},
		},
		Theorem: `The Taylor polynomial of degree n about the centre c has the target's first n derivatives
there. Its error at x is D·(x − c)^(n+1)/(n+1)!, where D is the target's derivative of order n+1 at some
point between c and x. It converges only as far from c as the target's nearest singularity, complex ones
included. The centre cannot be a point where the target changes branch, such as 0 in x == 0 ? 1 :
sin(x)/x.`,
		Example: `# About 0, the error of exp is largest at 1, where it is the tail of the series for e.
params: {n: 4}
target: exp(x)
domain: [0, 1]
architecture: {kind: taylor, degree: n, center: 0}
expect: near(error, e - sum(k, 0, n, 1/factorial(k)))
`,
		Check:   needOneVariable("chebyshev or least-squares"),
		Size:    "degree",
		Most:    256,
		Predict: polynomialUpTo(limits.TaylorDegree, "chebyshev"),
		Build:   buildTaylor,
	})
}

func buildTaylor(_ context.Context, r *Request, degree int) (model.Model, error) {
	var err error
	centre := r.Domain[0].Mid()
	if r.Options.Has("center") {
		centre, err = r.Options.Number("center")
		if err != nil {
			return nil, err
		}
	}
	_, err = r.targetAt([]float64{centre})
	if err != nil {
		return nil, err
	}
	c, err := r.taylorCoefficients(centre, degree)
	if err != nil {
		return nil, err
	}
	return &model.PowerSeries{Centre: centre, Coefficients: c}, nil
}

// taylorCoefficients expands the target in a unit near the domain's radius. Each coefficient
// is then about the size of its term, so one that matters cannot vanish unnoticed.
func (r *Request) taylorCoefficients(centre float64, degree int) ([]float64, error) {
	radius := max(r.Domain[0].Hi-centre, centre-r.Domain[0].Lo)
	exponent := math.Ilogb(radius)
	unit, b := math.Ldexp(1, exponent), eval.NewBuilder(1)
	rescaled := b.Program(b.Inline(r.Target, []eval.Ref{b.Apply(eval.Mul, b.Const(unit), b.Var(0))}))

	at := show.Point(r.Variables, []float64{centre})
	outOfRange := r.Options.Errorf("degree", "the Taylor coefficients at %s are beyond the range of float64: "+
		"lower the degree, or use chebyshev", at)
	c, doubts, err := rescaled.Series(centre/unit, degree)
	if err != nil {
		// A coefficient that is missing after many that exist has overflowed.
		const many = 20
		_, _, early := rescaled.Series(centre/unit, min(degree, many))
		if early == nil {
			return nil, outOfRange
		}
		if strings.Contains(r.TargetOutputs[0].Formula.Text(), "?") { // it may be smooth all the same
			return nil, r.Options.Errorf("center", "taylor cannot expand the target at %s, where it changes branch or is not smooth; "+
				"that holds even for a branch that only fills a gap, as in sin(x)/x: "+
				"write the series as a formula, or use chebyshev or minimax", at)
		}
		return nil, r.Options.Errorf("center", "the target has no Taylor polynomial of degree %d at %s, as %v: "+
			"choose another center, or use chebyshev or minimax", degree, at, err)
	}
	if reach(doubts, radius/unit) > 1e-7*reach(c, radius/unit) {
		return nil, r.Options.Errorf("center", "the Taylor coefficients at %s are lost in rounding, as they are beside a 0/0: "+
			"choose another center, lower the degree, or use chebyshev", at)
	}
	dropNegligiblePowers(c, radius/unit)
	for k, scaled := range c {
		c[k] = math.Ldexp(scaled, -k*exponent)
		if math.Ldexp(c[k], k*exponent) != scaled {
			return nil, outOfRange
		}
	}
	return c, nil
}

// reach returns Σ |c[k]|·radius^k.
func reach(c []float64, radius float64) (sum float64) {
	for _, v := range slices.Backward(c) {
		sum = math.FMA(sum, radius, math.Abs(v))
	}
	return sum
}

// dropNegligiblePowers zeroes the terms that, out to this radius, are lost in
// the rounding of the next or of an earlier one.
func dropNegligiblePowers(c []float64, radius float64) {
	power, reached := 1.0, 0.0
	for k := range c {
		term := math.Abs(c[k]) * power
		power *= radius
		if k+1 < len(c) {
			reached = max(reached, math.Abs(c[k+1])*power)
		}
		if floating.Finite(reached) && term <= 0x1p-52*reached {
			c[k] = 0
		}
		reached = max(reached, term)
	}
}
