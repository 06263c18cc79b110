package measure

import (
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/simd"
)

// Restricted returns m on the points where a condition holds, which must all lie in hull.
// Unless m is Lebesgue's measure it is rescaled to mass 1.
func (m *Measure) Restricted(condition *eval.Program, hull eval.Box) *Measure {
	restricted := &Measure{Domain: m.Domain, Parts: m.Parts, Where: condition}
	if len(m.Parts) == 1 && m.Parts[0].IsUniform() {
		restricted.Domain = hull // the same measure, and fewer points are wasted on a small region
	}
	return restricted
}

// Unrestricted returns the sum of m's parts, whatever its condition.
func (m *Measure) Unrestricted() *Measure { return &Measure{Domain: m.Domain, Parts: m.Parts} }

// IsRescaled reports whether the sum of the parts has to be divided by its mass on the region.
func (m *Measure) IsRescaled() bool {
	return m.Where != nil && (len(m.Parts) != 1 || !m.Parts[0].Lebesgue)
}

// keep removes the points at which the condition does not hold, and their weights, which may be nil.
func (m *Measure) keep(columns [][]float64, weights []float64) ([][]float64, []float64) {
	truths := make([]float64, len(columns[0]))
	fast.Of(m.Where).Values(truths, columns...)
	keepRows := func(column []float64) (kept []float64) {
		for i, v := range column {
			if truths[i] == 1 {
				kept = append(kept, v)
			}
		}
		return kept
	}
	kept := make([][]float64, len(columns))
	for axis, column := range columns {
		kept[axis] = keepRows(column)
	}
	return kept, keepRows(weights)
}

const (
	leastCandidates = 1 << 12
	// Drawing gives up on a region that holds a smaller share of the mass than about one in this many.
	mostCandidatesPerPoint = 1 << 12
)

// drawWhere draws from the parts, and keeps the points of the region.
func (m *Measure) drawWhere(n int, seed uint64) [][]float64 {
	const mostCandidates, roundSeeds = 1 << 26, 0x9e3779b97f4a7c15
	columns, whole := make([][]float64, len(m.Domain)), m.Unrestricted()
	batch := min(max(n, leastCandidates), 1<<16)
	limit := min(max(n, 256)*mostCandidatesPerPoint, mostCandidates+16*n)
	for round := 0; len(columns[0]) < n && round*batch < limit; round++ {
		kept, _ := m.keep(whole.Draw(batch, seed+uint64(round)*roundSeeds), nil)
		for axis, column := range kept {
			columns[axis] = append(columns[axis], column[:min(len(column), n-len(columns[axis]))]...)
		}
	}
	return columns
}

// quadratureWhere keeps the points of the region from a rule for the parts. In one variable the rule is split at the
// region's edges, and so stays exact. In several, draws take its place if it all but misses the region.
func (m *Measure) quadratureWhere(nodes, budget int, breaks [][]float64) ([][]float64, []float64) {
	if len(m.Domain) == 1 {
		edges, _ := fast.Of(m.Where).Breaks(m.Domain[0].Lo, m.Domain[0].Hi, breakLimit)
		breaks = [][]float64{slices.Sorted(slices.Values(append(edges, slices.Concat(breaks...)...)))}
	}
	all, allWeights := m.Unrestricted().Quadrature(nodes, budget, breaks)
	columns, weights := m.keep(all, allWeights)
	isSpread := slices.ContainsFunc(m.Parts, func(p Part) bool { return p.Atoms == nil })
	if len(m.Domain) > 1 && isSpread && len(weights) < len(allWeights)/16 {
		mass := max(sum(weights), m.Mass()/float64(len(allWeights)))
		columns = m.drawWhere(min(budget, len(allWeights)), 1)
		weights = make([]float64, len(columns[0]))
		simd.Fill(weights, mass/float64(len(weights)))
	}
	if m.IsRescaled() {
		divide(weights, sum(weights))
	}
	return columns, weights
}
