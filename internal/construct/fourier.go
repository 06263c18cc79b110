package construct

import (
	"context"
	"math"

	"approx/eval"
	"approx/eval/elementary"
	"approx/internal/chebyshev"
	"approx/internal/doubled"
	"approx/internal/floating"
	"approx/internal/measure"
	"approx/internal/model"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "fourier",
			Help: "the Fourier sum, with the domain as one period",
			Options: []spec.Option{
				sizeOption("terms", "the highest frequency, in cycles over the domain"),
				{Name: "series", Help: "the plain sum, or Fejér's, which weights frequency k by 1 − k/(terms + 1)",
					Choices: []string{"partial", "fejer"}, Default: "partial"},
			},
		},
		Theorem: "The coefficients are plain integrals over the domain, whatever the measure is, so the partial sum is the best of its " +
			"frequencies in uniform L2. A target with different values at the two ends has a jump there. At a jump the sup error stays at " +
			"half the jump or more, and the partial sum overshoots by 8.949% of it (Gibbs). Fejér's sum stays within the target's range " +
			"and converges for every continuous periodic target, but never faster than 1/terms. " +
			"The sum is a network with one cos unit for each frequency, whose bias is the phase.",
		Example: `# Parseval: the mean square of what is left is that of the coefficients left out.
target: sign(x)
domain: [-pi, pi]
norm: L2
architecture: {kind: fourier, terms: 3}
expect: near(error^2, 1 - 8/pi^2*(1 + 1/9))
`,
		Tolerance: 1e-10,
		Periodic:  true,
		Check:     needOneVariable("relu-ridge or random-features"),
		Size:      "terms",
		Most:      1e5,
		Predict:   predictCos,
		Build:     buildFourier,
	})
}

func buildFourier(ctx context.Context, r *Request, terms int) (model.Model, error) {
	side := r.Domain[0]
	coefficients, err := r.fourierCoefficients(ctx, terms)
	if err != nil {
		return nil, err
	}
	n := model.NewNetwork(1)
	n.AddLayer(model.Cos)
	var output []model.Term
	for k := 1; k <= terms; k++ {
		frequency := float64(k) * (2 * math.Pi / length(side))
		amplitude, phase := polar(coefficients[k])
		if r.Options.Choice("series") == "fejer" {
			amplitude *= float64(terms+1-k) / float64(terms+1)
		}
		bias := withinOneTurn(doubled.Number{Hi: frequency}.Times(-side.Mid()).Plus(phase))
		unit := n.AddUnit(bias, model.Term{Unit: 0, Weight: frequency})
		output = append(output, model.Term{Unit: unit, Weight: amplitude})
	}
	n.AddOutput(real(coefficients[0]), output...)
	return n, nil
}

// fourierCoefficients returns the c_k of g = Re Σ c_k·exp(2πik·u), where u runs from −1/2 to 1/2 over the domain.
// A part that is only rounding is 0.
func (r *Request) fourierCoefficients(ctx context.Context, terms int) ([]complex128, error) {
	side := r.Domain[0]
	edges := evenKnots(side, max(leastPanels, terms)) // at most a period to a panel
	columns, weights, err := panelRule(ctx, measure.Uniform(r.Domain), edges, []*eval.Program{r.Target})
	if err != nil {
		return nil, err
	}
	u := columns[0]
	values, err := r.targetAt(u)
	if err != nil {
		return nil, err
	}
	size := 0.0
	for i, v := range values {
		u[i] = (u[i] - side.Mid()) / length(side)
		weights[i] *= 2 * v
		size += math.Abs(weights[i])
	}
	size = min(size, floating.Largest(values))
	significant := func(part float64) float64 {
		if math.Abs(part) <= fitRounding*size {
			return 0
		}
		return part
	}
	c := chebyshev.FourierSums(u, weights, terms+1)
	c[0] /= 2
	for k := range c {
		c[k] = complex(significant(real(c[k])), significant(imag(c[k])))
	}
	return c, nil
}

// polar returns c as amplitude·exp(i·phase), with a phase of at most a quarter turn and an amplitude of either sign.
func polar(c complex128) (amplitude, phase float64) {
	if imag(c) == 0 {
		return real(c), 0
	}
	phase = elementary.Atan(imag(c) / real(c))
	return math.FMA(real(c), elementary.Cos(phase), float64(imag(c)*elementary.Sin(phase))), phase
}

// withinOneTurn takes whole turns off an angle, so that rounding it loses least.
func withinOneTurn(angle doubled.Number) float64 {
	turn := doubled.Number{Hi: 2 * math.Pi, Lo: 2.4492935982947064e-16}
	return angle.Sub(turn.Times(math.Round(angle.Hi / turn.Hi))).Hi
}
