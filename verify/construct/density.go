package construct

import (
	"math"

	"approx/eval"
	"approx/verify/measure"
)

// peakDensity estimates the least D for which m is at most D times the uniform probability
// measure. With atoms there is none, and it is +Inf.
func peakDensity(m *measure.Measure) float64 {
	total := 0.0
	for _, part := range m.Parts {
		peak := 1.0
		if part.Atoms != nil {
			return math.Inf(1)
		}
		if part.Density != nil {
			peak = peakOverMean(part.Density, m.Domain)
		}
		for axis, factor := range part.Factors {
			peak *= peakOverMean(factor.Density, m.Domain[axis:axis+1])
		}
		total = math.FMA(part.Mass(m.Domain), peak, total)
	}
	return total
}

func peakOverMean(density *eval.Program, domain eval.Box) float64 {
	const points = 1 << 14
	columns, weights := measure.Uniform(domain).Quadrature(64, points, nil)
	values := make([]float64, len(weights))
	density.Values(values, columns...)
	peak, mean := 0.0, 0.0
	for i, v := range values {
		peak, mean = max(peak, v), math.FMA(weights[i], v, mean)
	}
	if !(mean > 0) || !finite(mean) {
		return math.Inf(1)
	}
	return peak / mean
}
