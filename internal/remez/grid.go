package remez

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"approx/eval/simd"
	"approx/internal/chebyshev"
)

// grid holds the target on Chebyshev points and on both sides of each break.
type grid struct {
	Target
	sites    []site    // by position
	series   []float64 // of the interpolant in the Chebyshev points, if the target is plain
	size     float64   // the largest weighted |target|
	heaviest float64   // the largest weight, or the least positive float
}

func newGrid(target Target, degree int) (*grid, error) {
	g := &grid{Target: target, heaviest: math.SmallestNonzeroFloat64}
	x := target.gridPoints(max(1<<14, 1<<bits.Len(uint(16*degree))))
	regular := len(x)
	for _, b := range target.Breaks {
		for _, side := range []float64{math.Nextafter(b, math.Inf(-1)), b} {
			_, counts := target.stretchOf(side)
			if counts {
				x = append(x, side)
			}
		}
	}
	var err error
	g.sites, err = g.sample(x)
	if err != nil {
		return nil, err
	}
	for _, s := range g.sites[:regular] {
		g.series = append(g.series, s.target)
		g.size = max(g.size, s.weight*math.Abs(s.target))
		g.heaviest = max(g.heaviest, s.weight)
	}
	if target.isPlain() {
		chebyshev.Extrema.Transform(g.series)
	}
	g.sites = merged(g.sites[:regular], g.sites[regular:])
	return g, nil
}

// truncatedSeries is the least-squares fit on the Chebyshev points. Its error is
// orthogonal to every polynomial of the degree, and so alternates often enough
// to give a first reference, whatever symmetry the target has.
func (g *grid) truncatedSeries(degree int) []float64 {
	c := slices.Clone(g.series[:degree+1])
	chebyshev.Chop(c, g.size/4)
	return c
}

func (g *grid) sample(x []float64) ([]site, error) {
	values, err := g.Values(x)
	if err != nil {
		return nil, err
	}
	weights := slices.Repeat([]float64{1}, len(x))
	if g.Weights != nil {
		weights, err = g.Weights(x)
		if err != nil {
			return nil, err
		}
	}
	sites := make([]site, len(x))
	for i := range sites {
		stretch, _ := g.stretchOf(x[i])
		sites[i] = site{x: x[i], t: g.Axis.T(x[i]), target: values[i], weight: weights[i], stretch: stretch}
	}
	return sites, nil
}

// merged returns the sites of two sorted lists in order, each position once.
func merged(many, few []site) []site {
	all := make([]site, 0, len(many)+len(few))
	for _, s := range few {
		before, _ := slices.BinarySearchFunc(many, s, byPosition)
		all = append(append(all, many[:before]...), s)
		many = many[before:]
	}
	return slices.CompactFunc(append(all, many...), func(a, b site) bool { return a.x == b.x })
}

func clenshaw(c, t []float64) []float64 {
	values := make([]float64, len(t))
	for len(c) > 1 && c[len(c)-1] == 0 {
		c = c[:len(c)-1]
	}
	simd.Clenshaw(values, t, c)
	return values
}

// setErrors records at each site how far the target lies above the series c, times the weight.
func setErrors(sites []site, c []float64) {
	t := make([]float64, len(sites))
	for i, s := range sites {
		t[i] = s.t
	}
	for i, value := range clenshaw(c, t) {
		sites[i].error = sites[i].weight * (sites[i].target - value)
	}
}

// bracket is a peak of the error between two points that are no higher.
type bracket struct{ left, top, right site }

// bracketAt reaches across no gap between stretches.
func bracketAt(sites []site, i int) bracket {
	b := bracket{sites[max(i-1, 0)], sites[i], sites[min(i+1, len(sites)-1)]}
	if b.left.stretch != b.top.stretch {
		b.left = b.top
	}
	if b.right.stretch != b.top.stretch {
		b.right = b.top
	}
	return b
}

// drop is how far the error falls from the top to s; it is negative if it rises.
func (b bracket) drop(s site) float64 {
	return math.Copysign(1, b.top.error) * (b.top.error - s.error)
}

// peaks returns the local extremes of the error of c, in no order. The last
// reference joins the grid, so that none of its alternations is lost.
func (g *grid) peaks(ctx context.Context, c []float64, reference []site) ([]site, error) {
	sites := merged(g.sites, reference)
	setErrors(sites, c)
	var open []bracket
	for i := range sites {
		b := bracketAt(sites, i)
		if (b.left.x == b.top.x || b.drop(b.left) > 0) && b.drop(b.right) >= 0 {
			open = append(open, b)
		}
	}
	// A smooth peak is flat to rounding after 12 rounds; the rest are for cusps.
	const rounds = 32
	var peaks []site
	for round := 0; len(open) > 0; round++ {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(b bracket) bool {
			flat := max(b.drop(b.left), b.drop(b.right)) <= float64(tolerance*b.top.height())+float64(rounding*g.size)
			if flat || round == rounds {
				peaks = append(peaks, b.top)
			}
			return flat || round == rounds
		})
		err = g.narrow(open, c)
		if err != nil {
			return nil, err
		}
	}
	return peaks, nil
}

// narrow shrinks every bracket fourfold, with one evaluation of the target.
func (g *grid) narrow(brackets []bracket, c []float64) error {
	const probes = 6
	x := make([]float64, 0, probes*len(brackets))
	for _, b := range brackets {
		for _, side := range [...][2]float64{{b.left.x, b.top.x}, {b.top.x, b.right.x}} {
			for _, share := range [probes / 2]float64{0.25, 0.5, 0.75} {
				x = append(x, side[0]+float64(share*(side[1]-side[0])))
			}
		}
	}
	sites, err := g.sample(x)
	if err != nil {
		return err
	}
	setErrors(sites, c)
	for i, b := range brackets {
		s := sites[probes*i:]
		row := []site{b.left, s[0], s[1], s[2], b.top, s[3], s[4], s[5], b.right}
		top := len(row) / 2
		for j := range row {
			if b.drop(row[j]) < b.drop(row[top]) {
				top = j
			}
		}
		brackets[i] = bracketAt(row, top)
	}
	return nil
}
