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
	sites    []Site    // by position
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
		g.series = append(g.series, s.Target)
		g.size = max(g.size, s.Weight*math.Abs(s.Target))
		g.heaviest = max(g.heaviest, s.Weight)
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

// Sites evaluates the target at those of the points that count and have some weight. It may overwrite x.
func (t Target) Sites(x []float64) ([]Site, error) {
	sites, err := t.sample(slices.DeleteFunc(x, func(at float64) bool {
		_, counts := t.stretchOf(at)
		return !counts
	}))
	return slices.DeleteFunc(sites, func(s Site) bool { return s.Weight == 0 }), err
}

func (t Target) sample(x []float64) ([]Site, error) {
	values, err := t.Values(x)
	if err != nil {
		return nil, err
	}
	weights := slices.Repeat([]float64{1}, len(x))
	if t.Weights != nil {
		weights, err = t.Weights(x)
		if err != nil {
			return nil, err
		}
	}
	sites := make([]Site, len(x))
	for i := range sites {
		stretch, _ := t.stretchOf(x[i])
		sites[i] = Site{X: x[i], t: t.Axis.T(x[i]), Target: values[i], Weight: weights[i], stretch: stretch}
	}
	return sites, nil
}

// merged returns the sites of two sorted lists in order, each position once.
func merged(many, few []Site) []Site {
	all := make([]Site, 0, len(many)+len(few))
	for _, s := range few {
		before, _ := slices.BinarySearchFunc(many, s, ByPosition)
		all = append(append(all, many[:before]...), s)
		many = many[before:]
	}
	return slices.CompactFunc(append(all, many...), func(a, b Site) bool { return a.X == b.X })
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
func setErrors(sites []Site, c []float64) {
	t := make([]float64, len(sites))
	for i, s := range sites {
		t[i] = s.t
	}
	for i, value := range clenshaw(c, t) {
		sites[i].Error = sites[i].Weight * (sites[i].Target - value)
	}
}

// bracket is a peak of the error between two points that are no higher.
type bracket struct{ left, top, right Site }

// bracketAt reaches across no gap between stretches.
func bracketAt(sites []Site, i int) bracket {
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
func (b bracket) drop(s Site) float64 {
	return math.Copysign(1, b.top.Error) * (b.top.Error - s.Error)
}

// peaks returns the local extremes of the error of c, in no order. The last
// reference joins the grid, so that none of its alternations is lost.
func (g *grid) peaks(ctx context.Context, c []float64, reference []Site) ([]Site, error) {
	sites := merged(g.sites, reference)
	setErrors(sites, c)
	return g.Climb(ctx, sites, func(more []Site) { setErrors(more, c) }, float64(rounding*g.size))
}

// Climb follows each local extreme among sorted sites, whose errors are set, until its top is flat to within noise.
// It returns the tops in no order. setErrors is for the sites that it adds.
func (t Target) Climb(ctx context.Context, sites []Site, setErrors func([]Site), noise float64) ([]Site, error) {
	var open []bracket
	for i := range sites {
		b := bracketAt(sites, i)
		if (b.left.X == b.top.X || b.drop(b.left) > 0) && b.drop(b.right) >= 0 {
			open = append(open, b)
		}
	}
	// A smooth peak is flat to rounding after 12 rounds; the rest are for cusps.
	const rounds = 32
	var peaks []Site
	for round := 0; len(open) > 0; round++ {
		err := ctx.Err()
		if err != nil {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(b bracket) bool {
			flat := max(b.drop(b.left), b.drop(b.right)) <= float64(tolerance*b.top.Height())+noise
			if flat || round == rounds {
				peaks = append(peaks, b.top)
			}
			return flat || round == rounds
		})
		err = t.narrow(open, setErrors)
		if err != nil {
			return nil, err
		}
	}
	return peaks, nil
}

// narrow shrinks every bracket fourfold, with one evaluation of the target.
func (t Target) narrow(brackets []bracket, setErrors func([]Site)) error {
	const probes = 6
	x := make([]float64, 0, probes*len(brackets))
	for _, b := range brackets {
		for _, side := range [...][2]float64{{b.left.X, b.top.X}, {b.top.X, b.right.X}} {
			for _, share := range [probes / 2]float64{0.25, 0.5, 0.75} {
				x = append(x, side[0]+float64(share*(side[1]-side[0])))
			}
		}
	}
	sites, err := t.sample(x)
	if err != nil {
		return err
	}
	setErrors(sites)
	for i, b := range brackets {
		s := sites[probes*i:]
		row := []Site{b.left, s[0], s[1], s[2], b.top, s[3], s[4], s[5], b.right}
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
