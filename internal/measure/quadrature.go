package measure

import (
	"math"
	"slices"
	"sort"

	"approx/eval"
	"approx/eval/elementary"
	"approx/eval/simd"
)

// Quadrature returns points, as a column for each axis, and positive weights that
// sum to the mass. The rule is a tensor product of Gauss rules for the measure,
// exact up to degree 2·nodes − 1 on each axis, and split at breaks[axis] so that
// kinks and jumps there cost no accuracy. Breaks may be nil.
//
// A part that would need more than budget points drops the breaks, and if that is
// not enough takes budget seeded draws. Atoms are returned as they are. A density
// in several variables only reweights the uniform rule, so it is not exact.
func (m *Measure) Quadrature(nodes, budget int, breaks [][]float64) (columns [][]float64, weights []float64) {
	if m.Where != nil {
		return m.quadratureWhere(nodes, budget, breaks)
	}
	columns = make([][]float64, len(m.Domain))
	for k := range m.Parts {
		part := &m.Parts[k]
		points, shares := part.quadrature(m.Domain, max(nodes, 1), max(budget, 1), breaks)
		scale := part.Mass(m.Domain) / sum(shares)
		for i, share := range shares {
			weight := share * scale
			if weight > 0 {
				weights = append(weights, weight)
				for axis, column := range points {
					columns[axis] = append(columns[axis], column[i])
				}
			}
		}
	}
	return columns, weights
}

// quadrature returns points and unnormalised weights.
func (p *Part) quadrature(domain eval.Box, nodes, budget int, breaks [][]float64) ([][]float64, []float64) {
	if p.Atoms != nil {
		return p.AtomColumns(), p.AtomWeights
	}
	reweighted := p.Density != nil && len(domain) > 1
	rules, size := p.rules(domain, nodes, budget, breaks)
	if size > budget {
		rules, size = p.rules(domain, nodes, budget, nil)
	}
	if size > 0 && size <= budget {
		columns, weights := tensor(rules, size)
		if !reweighted || p.reweigh(weights, columns) {
			return columns, weights
		}
	}
	return single(domain, *p).Draw(budget, 1), slices.Repeat([]float64{1}, budget)
}

// rules returns a rule for each axis and the size of their product, or stops at a
// size past the budget.
func (p *Part) rules(domain eval.Box, nodes, budget int, breaks [][]float64) (rules []rule, size int) {
	size = 1
	for axis := range domain {
		if size > budget/nodes {
			return nil, budget + 1
		}
		var own []float64
		if axis < len(breaks) {
			own = breaks[axis]
		}
		r := p.Line(domain, axis).rule(nodes, own)
		divide(r.weights, sum(r.weights))
		rules, size = append(rules, r), size*len(r.nodes)
	}
	return rules, size
}

// reweigh multiplies weights by the density, and reports whether the rule
// resolves it: most of the mass must not rest on a few of many points.
func (p *Part) reweigh(weights []float64, columns [][]float64) bool {
	density := make([]float64, len(weights))
	p.Weigh(density, columns)
	simd.Mul(weights, weights, density)
	return sum(weights) > slices.Max(weights)*math.Sqrt(float64(len(weights)))/2
}

func tensor(rules []rule, size int) (columns [][]float64, weights []float64) {
	columns = newColumns(len(rules), size)
	weights = slices.Repeat([]float64{1}, size)
	stride := size
	for axis, r := range rules {
		stride /= len(r.nodes)
		for i := range weights {
			k := i / stride % len(r.nodes)
			columns[axis][i] = r.nodes[k]
			weights[i] *= r.weights[k]
		}
	}
	return columns, weights
}

// rule returns a Gauss rule for each piece between breaks.
func (l Line) rule(nodes int, breaks []float64) (r rule) {
	ends := Line{side: l.side}.Edges(breaks)
	var fine rule
	if !l.IsUniform() {
		fine = l.discretise(nodes, breaks)
	}
	units := map[int]rule{}
	for k := range len(ends) - 1 {
		n := l.nodesBetween(nodes, ends[k], ends[k+1])
		if l.IsUniform() {
			if units[n].nodes == nil {
				units[n] = legendre(n)
			}
			r.appendOn(units[n], ends[k], ends[k+1])
			continue
		}
		count := len(fine.nodes)
		if k+2 < len(ends) {
			count = sort.SearchFloat64s(fine.nodes, ends[k+1])
		}
		piece := rule{fine.nodes[:count], fine.weights[:count]}.compress(n)
		fine = rule{fine.nodes[count:], fine.weights[count:]}
		r = rule{append(r.nodes, piece.nodes...), append(r.weights, piece.weights...)}
	}
	return r
}

// nodesBetween is how many nodes a piece needs. A polynomial oscillates evenly in
// the angle acos(x), so a short piece of a uniform line needs fewer than the whole.
func (l Line) nodesBetween(nodes int, lo, hi float64) int {
	const spare = 12
	if l.law != nil {
		return nodes // the polynomials that matter oscillate where the mass is
	}
	angle := func(x float64) float64 { return elementary.Asin(math.Sqrt((x - l.side.Lo) / (l.side.Hi - l.side.Lo))) }
	return min(nodes, int(1.5*float64(nodes)*(angle(hi)-angle(lo)))+spare)
}

// discretise returns a composite rule fine enough for polynomials of degree 2·nodes.
func (l Line) discretise(nodes int, breaks []float64) rule {
	const order = 20
	panels := nodes/2 + 16
	cuts := slices.Clone(breaks)
	for k := 1; k < panels; k++ {
		sine := elementary.Sin(math.Pi / 2 * float64(k) / float64(panels))
		cuts = append(cuts, math.FMA(sine*sine, l.side.Hi-l.side.Lo, l.side.Lo))
	}
	if l.weighed != nil {
		// Panels that shrink towards the ends resolve a cusp there, such as sqrt(x)'s.
		for gap := (l.side.Hi - l.side.Lo) / 16; gap > 0x1p-44*(l.side.Hi-l.side.Lo); gap /= 4 {
			cuts = append(cuts, l.side.Lo+gap, l.side.Hi-gap)
		}
	}
	edges, unit := l.Edges(cuts), legendre(order)
	var inChart rule
	for k := range len(edges) - 1 {
		inChart.appendOn(unit, edges[k], edges[k+1])
	}
	r := rule{make([]float64, len(inChart.nodes)), make([]float64, len(inChart.nodes))}
	l.Map(r.nodes, r.weights, inChart.nodes)
	simd.Mul(r.weights, r.weights, inChart.weights)
	return r
}
