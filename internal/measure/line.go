package measure

import (
	"slices"

	"approx/eval"
	"approx/eval/fast"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
)

// breakLimit caps how many kinks and jumps of a density are looked for.
const breakLimit = 1 << 14

// Line is one axis of a part without atoms, in a coordinate t that is fit for
// quadrature: ∫ f dμ is proportional to ∫ f(x(t))·w(t) dt, with w bounded.
type Line struct {
	side    interval.Interval
	law     *law  // nil where t is x
	weighed *Part // with a Density of one variable
}

// Line returns the part along one axis of the domain. A density in several
// variables is left out: its lines are uniform.
func (p *Part) Line(domain eval.Box, axis int) Line {
	l := Line{side: domain[axis]}
	switch {
	case p.Factors != nil:
		l.law = p.Factors[axis].law
	case p.Density != nil && len(domain) == 1:
		l.weighed = p
	}
	return l
}

// IsUniform reports whether t is x and w is 1.
func (l Line) IsUniform() bool { return l.law == nil && l.weighed == nil }

// Edges returns rising values of t that span the line. Between two of them w is
// smooth, and x passes none of the breaks.
func (l Line) Edges(breaks []float64) []float64 {
	edges := l.coordinates(breaks)
	switch {
	case l.law != nil:
		edges = append(edges, l.law.edges...)
	case l.weighed != nil:
		own, _ := fast.Of(l.weighed.Density).Breaks(l.side.Lo, l.side.Hi, breakLimit)
		edges = append(edges, own...)
		for _, c := range l.weighed.envelope.cells {
			edges = append(edges, c.box[0].Lo, c.box[0].Hi)
		}
		fallthrough
	default:
		edges = append(edges, l.side.Lo, l.side.Hi)
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// coordinates returns t at each x, held within the line.
func (l Line) coordinates(x []float64) []float64 {
	t := make([]float64, len(x))
	if l.law != nil {
		l.law.coordinates(t, x)
		return t
	}
	for i, v := range x {
		t[i] = floating.Clamp(v, l.side.Lo, l.side.Hi)
	}
	return t
}

// Map sets x and w to the point and the weight at each t. The slices have one
// length and do not overlap.
func (l Line) Map(x, w, t []float64) {
	switch {
	case l.law != nil:
		l.law.place(x, t)
		l.law.density(w, t)
	case l.weighed != nil:
		copy(x, t)
		l.weighed.Weigh(w, [][]float64{x})
	default:
		copy(x, t)
		simd.Fill(w, 1)
	}
}

// Weigh sets w to the part's Density at the points, scaled to be about 1 at
// most. A value that rounding made negative, or one at an isolated undefined
// point, carries no mass.
func (p *Part) Weigh(w []float64, columns [][]float64) {
	fast.Of(p.Density).Values(w, columns...)
	for i, v := range w {
		w[i] = 0
		if isPositive(v) {
			w[i] = v / p.envelope.peak
		}
	}
}
