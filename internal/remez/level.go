package remez

import (
	"context"
	"math"
	"slices"

	"approx/internal/chebyshev"
)

// level returns the polynomial whose error alternates with equal height on the
// reference. It corrects start twice, the second time for the first's rounding.
func level(ctx context.Context, start []float64, reference []Site) ([]float64, error) {
	points := separated(reference)
	all, err := chebyshev.NewBarycentric(ctx, points)
	if err != nil {
		return nil, err
	}
	// One point is redundant. The others determine the heaviest one most stably.
	spare := 0
	for i, w := range all.Weights {
		if math.Abs(w) > math.Abs(all.Weights[spare]) {
			spare = i
		}
	}
	rest, err := chebyshev.NewBarycentric(ctx, slices.Delete(slices.Clone(points), spare, spare+1))
	if err != nil {
		return nil, err
	}
	c := slices.Clone(start)
	for range 2 {
		misfit := clenshaw(c, points)
		for i, s := range reference {
			misfit[i] = s.Target - misfit[i]
		}
		removeAlternation(misfit, all.Weights, reference)
		correction, err := rest.Series(ctx, slices.Delete(misfit, spare, spare+1))
		if err != nil {
			return nil, err
		}
		for k := range c {
			c[k] += correction[k]
		}
	}
	return c, nil
}

// separated returns the reference's values of t, moved apart where they all but
// coincide, as the two sides of a jump do. Rounding would set the slope there.
func separated(reference []Site) []float64 {
	const gap = 0x1p-36
	points := make([]float64, len(reference))
	for i, s := range reference {
		points[i] = s.t
		if i > 0 {
			points[i] = max(s.t, points[i-1]+gap)
		}
	}
	return points
}

// removeAlternation subtracts the ±h, over each site's own weight, that leaves values on a polynomial of one
// degree less: their divided difference Σ weight·value becomes 0. The weights
// alternate in sign, so they give h its signs.
func removeAlternation(values, weights []float64, sites []Site) {
	var difference, total float64
	for i, w := range weights {
		difference += float64(w * values[i])
		total += math.Abs(w) / sites[i].Weight
	}
	for i, w := range weights {
		values[i] -= float64(math.Copysign(1, w) * difference / total / sites[i].Weight)
	}
}
