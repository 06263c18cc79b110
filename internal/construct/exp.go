package construct

import (
	"context"
	"math"
	"slices"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/limits"
	"approx/internal/model"
	"approx/internal/show"
	"approx/spec"
)

func init() {
	register(&Kind{
		Kind: spec.Kind{
			Name: "exp",
			Help: "a 2-layer network of exponentials",
			Options: []spec.Option{
				sizeOption("terms", "the number of exponentials"),
				{Name: "rate", Help: "the first exponential falls by a factor exp(rate) over the domain", Type: spec.Number, Default: "1"},
			},
		},
		Theorem: `Products of exponentials are exponentials, so by the Stone–Weierstrass theorem their sums
come as close as you like to any continuous target. Let u run from 0 to 1 over the domain, and let t =
exp(−rate·u). The network is the polynomial in t that meets the target at Chebyshev roots. Each further
term makes its weights up to 10.6 times larger, so float64 runs out of digits near 16 terms.`,
		Example: `# No useful bound is known, so verify searches for the number of terms.
target: x^2
domain: [0, 1]
epsilon: 1e-4
architecture: exp
expect: nodes == 7
`,
		Tolerance: 1e-2, // up to the cancellation that buildExp allows
		Check:     needOneVariable("relu-ridge or chebyshev"),
		Size:      "terms",
		Least:     1,
		Most:      64,
		Predict:   polynomialUpTo(limits.ExpTerms, "cos or chebyshev"),
		Build:     buildExp,
	})
}

func buildExp(_ context.Context, r *Request, terms int) (model.Model, error) {
	rate, err := r.Options.Number("rate")
	if err != nil {
		return nil, err
	}
	size := math.Abs(rate)
	if size < 1e-9 || size > 700 {
		return nil, r.Options.Errorf("rate", "rate must be between 1e-9 and 700 in size, for float64 to tell the exponentials apart")
	}
	side := r.Domain[0]
	slope, end := -rate/length(side), elementary.Exp(-rate)
	axis := chebyshev.NewAxis(interval.Interval{Lo: min(end, 1), Hi: max(end, 1)})
	x := axis.Points(chebyshev.Roots, terms)
	for i, t := range x {
		x[i] = min(max(side.Lo+elementary.Log(t)/slope, side.Lo), side.Hi)
	}
	values, err := r.targetAt(x)
	if err != nil {
		return nil, err
	}
	weights := make([]float64, terms+1)
	copy(weights, chebyshev.Powers(chebyshev.Interpolate(values, chebyshev.Roots), axis))
	total := sumOfPowers(weights, axis.Hi)
	if !(total*0x1p-53 <= 1e-3*floating.Largest(values)) {
		return nil, r.Options.Errorf("terms", "with %d terms the exponentials reach %s and cancel, which is beyond the 16 digits of float64: "+
			"use fewer terms or a larger rate, or cos or chebyshev", terms, show.Rounded(total, 2))
	}
	return harmonics(model.Exp, slope, side.Lo, weights), nil
}

// sumOfPowers returns Σ |c[k]|·t^k.
func sumOfPowers(c []float64, t float64) (total float64) {
	for _, v := range slices.Backward(c) {
		total = math.FMA(total, t, math.Abs(v))
	}
	return total
}
