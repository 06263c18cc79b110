package measure

import (
	"math"
	"slices"
	"sort"

	"approx/eval/elementary"
	"approx/eval/interval"
	"approx/eval/simd"
	"approx/internal/floating"
)

// chart is a coordinate t for one axis in which the density is smooth,
// log-concave and greatest at t = 0, where it is 1. Working in t serves laws
// that are singular in x, or narrower than the spacing of floats there.
type chart interface {
	span() (lo, hi float64)
	// reach limits the width of a panel that starts at t.
	reach(t float64) float64
	// logDensity needs slices that do not overlap.
	logDensity(dst, t []float64)
	// place maps t to x, and locate maps x back, for x inside the domain.
	place(dst, t []float64)
	locate(dst, x []float64)
}

// law is a chart cut into panels, on each of which the density is monotone and
// close to a polynomial.
type law struct {
	chart
	side  interval.Interval
	edges []float64
	// primitives holds for each panel the Chebyshev series of the probability below t.
	primitives [][]float64
	proposal
}

const (
	// tailDepth is how far the log density falls before the law is cut off.
	tailDepth = 700
	// seriesTerms resolve a panel's density to rounding, relative to the whole mass.
	seriesTerms = 16
)

func newLaw(c chart, side interval.Interval) *law {
	lo, hi := c.span()
	left := edgesTowards(c, lo)
	slices.Reverse(left)
	l := &law{chart: c, side: side, edges: slices.Concat(left, []float64{0}, edgesTowards(c, hi))}
	l.primitives = l.integratePanels()
	l.proposal = newProposal(c, l.edges)
	return l
}

// edgesTowards returns the edges of panels from the mode towards end. They are finest
// where the mass is, so that few draws are rejected.
func edgesTowards(c chart, end float64) (edges []float64) {
	next, logDensity := make([]float64, 1), make([]float64, 1)
	t, depth, step := 0.0, 0.0, 0.25
	for t != end && depth < tailDepth {
		step = min(step, c.reach(t))
		next[0] = t + math.Copysign(step, end)
		if math.Abs(next[0]) > math.Abs(end) {
			next[0] = end
		}
		c.logDensity(logDensity, next)
		drop := -logDensity[0] - depth
		if drop > min((1+depth)/4, 12) {
			step /= 2
			continue
		}
		t = next[0]
		depth = -logDensity[0]
		step = 1.5 * step
		edges = append(edges, t)
	}
	return edges
}

func (l *law) density(dst, t []float64) {
	l.logDensity(dst, t)
	simd.Exp(dst, dst)
}

// integratePanels interpolates the density at Chebyshev points and integrates
// the series term by term.
func (l *law) integratePanels() [][]float64 {
	var cosine [4 * seriesTerms]float64
	for i := range cosine {
		cosine[i] = elementary.Cos(math.Pi * float64(i) / (2 * seriesTerms))
	}
	t, density := make([]float64, seriesTerms), make([]float64, seriesTerms)
	primitives := make([][]float64, len(l.edges)-1)
	below := 0.0
	for k := range primitives {
		mid, radius := midRadius(l.edges[k], l.edges[k+1])
		for i := range t {
			t[i] = math.FMA(radius, cosine[2*i+1], mid)
		}
		l.density(density, t)
		var series [seriesTerms + 2]float64
		for j := range seriesTerms {
			for i, v := range density {
				series[j] += float64(v * cosine[j*(2*i+1)%len(cosine)])
			}
		}
		primitive := make([]float64, seriesTerms+1)
		primitive[0] = below
		for j, sign := 1, 1.0; j <= seriesTerms; j, sign = j+1, -sign {
			primitive[j] = radius * (series[j-1] - series[j+1]) / float64(j*seriesTerms)
			primitive[0] += float64(sign * primitive[j])
		}
		primitives[k], below = primitive, sum(primitive)
	}
	for _, primitive := range primitives {
		divide(primitive, below)
	}
	return primitives
}

// coordinates sets dst to the chart's t at each x, held within the panels.
func (l *law) coordinates(dst, x []float64) {
	first, last := l.edges[0], l.edges[len(l.edges)-1]
	l.locate(dst, x)
	for i, v := range x {
		switch {
		case v <= l.side.Lo:
			dst[i] = first
		case v >= l.side.Hi:
			dst[i] = last
		default:
			dst[i] = floating.Clamp(dst[i], first, last)
		}
	}
}

func (l *law) cdf(dst, x []float64) {
	l.coordinates(dst, x)
	for len(dst) > 0 {
		k := max(sort.SearchFloat64s(l.edges, dst[0])-1, 0)
		lo, hi := l.edges[k], l.edges[k+1]
		mid, radius := midRadius(lo, hi)
		n := 0
		for ; n < len(dst) && dst[n] >= lo && dst[n] <= hi; n++ {
			dst[n] = (dst[n] - mid) / radius
		}
		simd.Clenshaw(dst[:n], dst[:n], l.primitives[k])
		dst = dst[n:]
	}
}

func midRadius(lo, hi float64) (mid, radius float64) {
	radius = float64((hi - lo) / 2)
	return lo + radius, radius
}
