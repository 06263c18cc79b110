package sample

import (
	"math"

	"approx/eval"
	"approx/internal/measure"
)

// restricted makes a pass under a measure that has a condition. The pass sees p as 0 off the region, and a second one,
// over the condition, finds the mass to rescale by. If that finds none, the norms are NaN.
func restricted(p *eval.Program, m *measure.Measure, pass func(*eval.Program, *measure.Measure) (Stats, error)) (Stats, error) {
	stats, err := pass(p.Where(m.Where), m.Unrestricted())
	if err != nil || !m.IsRescaled() {
		return stats, err
	}
	region, err := pass(m.Where, m.Unrestricted())
	mass, doubt := region.L1, region.L1StdErr/region.L1
	stats.L1 /= mass
	stats.L2 /= math.Sqrt(mass)
	stats.MeanSquare /= mass
	stats.L1StdErr = math.FMA(stats.L1, doubt, stats.L1StdErr/mass)
	stats.L2StdErr = math.FMA(stats.L2, doubt/2, stats.L2StdErr/math.Sqrt(mass))
	stats.MeanSquareStdErr = math.FMA(stats.MeanSquare, doubt, stats.MeanSquareStdErr/mass)
	return stats, err
}
