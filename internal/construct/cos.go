package construct

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/elementary"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/measure"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name:    "cos",
			Help:    "a 2-layer network of cosines",
			Options: []spec.Option{sizeOption("terms", "the length of the cosine series, whose constant term needs no node"), seriesOption()},
		},
		Theorem: `Take the first n terms of the target's cosine series, and multiply term k by z·cot(z), where
z = kπ/2n. Favard proved that the sum is within L·W/(2n) of an L-Lipschitz target on a domain of width
W. Without those factors there is no such bound. But the plain series is far better if the target stays
smooth when it is mirrored at the domain's ends.`,
		Example: `# Favard's bound L*W/(2n) sizes the network, kink or no kink.
target: abs(x - 0.3)
domain: [0, 1]
epsilon: 0.02
architecture: cos
expect: error <= bound
`,
		Tolerance: 1e-10,
		Check:     needOneVariable("relu-ridge or chebyshev"),
		Size:      "terms",
		Least:     1,
		Most:      1e5,
		SupBound:  func(r *Request, terms int) float64 { return r.favardBound(0, terms) },
		Predict:   predictCos,
		Build:     buildCos,
	})
}

func seriesOption() spec.Option {
	return spec.Option{Name: "series", Help: "damp the coefficients by Favard's factors, or leave them plain",
		Choices: []string{"favard", "plain"}, Default: "favard"}
}

func (r *Request) damped() bool { return r.Options.Choice("series") == "favard" }

// favardBound bounds the error of cutting the series short along one axis.
func (r *Request) favardBound(axis, terms int) float64 {
	if !r.damped() {
		return math.Inf(1)
	}
	return r.Constants.Lipschitz() * length(r.Domain[axis]) / float64(2*terms)
}

// favardFactor is what coefficient k of a series of that many terms is multiplied by.
func favardFactor(k, terms int) float64 {
	if k == 0 {
		return 1
	}
	z := math.Pi * float64(k) / float64(2*terms)
	return z / elementary.Tan(z)
}

func predictCos(_ *Request, terms int) (Cost, error) {
	const samplesPerTerm = 32 // from which the coefficients are found
	cost := smoothNetwork(float64(terms), 3*float64(terms))
	cost.Numbers = samplesPerTerm * float64(terms)
	cost.Degree = terms
	cost.Advice = "ask for fewer terms or a larger epsilon, or use relu-hat"
	return cost, nil
}

func buildCos(ctx context.Context, r *Request, terms int) (model.Model, error) {
	weights, err := r.cosineCoefficients(ctx, terms)
	if err != nil {
		return nil, err
	}
	if r.damped() {
		for k := range weights {
			weights[k] *= favardFactor(k, terms)
		}
	}
	side := r.Domain[0]
	return harmonics(model.Cos, math.Pi/length(side), side.Lo, weights), nil
}

// cosineCoefficients returns the first A_k of g = Σ A_k·cos(kπu), where u runs from 0 to 1.
func (r *Request) cosineCoefficients(ctx context.Context, terms int) ([]float64, error) {
	side := r.Domain[0]
	edges := evenKnots(side, max(leastPanels, terms/2)) // at most a period to a panel
	columns, weights, err := panelRule(ctx, measure.Uniform(r.Domain), edges, []*eval.Program{r.Target})
	if err != nil {
		return nil, err
	}
	u := columns[0]
	values, err := r.targetAt(u)
	if err != nil {
		return nil, err
	}
	for i, v := range values {
		u[i], weights[i] = (u[i]-side.Lo)/length(side), 2*weights[i]*v
	}
	a := chebyshev.CosineSums(u, weights, terms)
	size := floating.Largest(values)
	a[0] /= 2
	for k := range a {
		if math.Abs(a[k]) <= fitRounding*size {
			a[k] = 0
		}
	}
	return a, nil
}

// harmonics returns weights[0] + Σ weights[k]·activation(k·frequency·(x − origin)).
func harmonics(activation model.Activation, frequency, origin float64, weights []float64) *model.Network {
	n := model.NewNetwork(1)
	n.AddLayer(activation)
	var output []model.Term
	for k := 1; k < len(weights); k++ {
		slope := float64(k) * frequency
		unit := n.AddUnit(-slope*origin, model.Term{Unit: 0, Weight: slope})
		output = append(output, model.Term{Unit: unit, Weight: weights[k]})
	}
	n.AddOutput(weights[0], output...)
	return n
}
