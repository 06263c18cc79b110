package measure

import (
	"math"

	"approx/eval/interval"
	"approx/internal/doubled"
)

// Share encloses the exact share of part k, of which its Weight is a rounding.
func (m *Measure) Share(k int) interval.Interval {
	if len(m.Parts) == 1 {
		return interval.Point(m.Parts[0].Weight)
	}
	return enclosingShare(m.Parts[k].Weight, m.Parts[k].mixtures)
}

// AtomShare encloses the exact probability of atom i.
func (p *Part) AtomShare(i int) interval.Interval {
	if len(p.Atoms) == 1 {
		return interval.Point(1)
	}
	return enclosingShare(p.AtomWeights[i], 1)
}

// enclosingShare encloses a product of so many shares. Each has been rounded in its sum, its quotient and the
// product, by 2⁻⁵³ of itself, and up to three times by half a subnormal. The margin is 8·2⁻⁵³ and four subnormals.
func enclosingShare(share float64, factors int) interval.Interval {
	margin := interval.AddUp(interval.MulUp(share, 0x1p-50), 4*math.SmallestNonzeroFloat64)
	return interval.Point(share).Widen(interval.MulUp(margin, float64(factors)))
}

// roundedSum adds up numbers of one sign with about 32 digits, so that however many they are, only the last rounding counts.
func roundedSum(x []float64) float64 {
	var total doubled.Number
	for _, v := range x {
		total = total.Plus(v)
	}
	return total.Hi
}
