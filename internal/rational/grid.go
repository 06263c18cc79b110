package rational

import (
	"cmp"
	"context"
	"math"
	"slices"

	"approx/eval/interval"
	"approx/internal/chebyshev"
	"approx/internal/floating"
	"approx/internal/remez"
)

type site = remez.Site

// grid holds the target at the points where every error is sampled.
type grid struct {
	remez.Target
	sites    []site  // by position
	size     float64 // the largest weighted |target|
	halfJump float64 // the least weighted error that the target's jumps allow
	err      error   // the first from the target or the context; it ends the search
}

func newGrid(target remez.Target) (*grid, error) {
	const regular, mostCusps = 1 << 11, 16
	g := &grid{Target: target}
	x := target.Axis.Points(chebyshev.Extrema, regular)
	for _, b := range target.Breaks {
		x = append(x, interval.Down(b), b, interval.Up(b))
	}
	// The peaks of the error close in geometrically on a cusp, and these are the likely places for one.
	cusps := append([]float64{target.Axis.Lo, target.Axis.Hi, 0}, target.Breaks[:min(len(target.Breaks), mostCusps)]...)
	for _, stretch := range target.Stretches {
		x = append(x, stretch.Lo, stretch.Hi)
	}
	width := target.Axis.Hi - target.Axis.Lo
	for _, cusp := range cusps {
		x = append(x, cusp)
		for gap := width / regular; gap > 0x1p-110*width; gap /= 3 {
			x = append(x, cusp-gap, cusp+gap)
		}
	}
	g.sites = g.sample(x)
	for i, s := range g.sites {
		g.size = max(g.size, s.Weight*math.Abs(s.Target))
		// sign(x) takes two steps to jump.
		for _, before := range g.sites[max(i-2, 0):i] {
			if interval.Up(interval.Up(before.X)) >= s.X {
				g.halfJump = max(g.halfJump, math.Abs(s.Target-before.Target)/(1/s.Weight+1/before.Weight))
			}
		}
	}
	return g, g.err
}

// turns counts the peaks and troughs of the target between its ends.
func (g *grid) turns() (count int) {
	last, direction := 0, 0.0
	for i, s := range g.sites {
		change := s.Target - g.sites[last].Target
		if s.Weight*math.Abs(change) <= nearRounding*g.size {
			continue
		}
		if change*direction < 0 {
			count++
		}
		last, direction = i, math.Copysign(1, change)
	}
	return count
}

// joined returns the sites of both lists, by position and each once.
func joined(a, b []site) []site {
	sites := slices.Concat(a, b)
	slices.SortFunc(sites, remez.ByPosition)
	return slices.CompactFunc(sites, func(a, b site) bool { return a.X == b.X })
}

// sample returns the sites of those points that count, by position and each once.
func (g *grid) sample(x []float64) []site {
	sites, err := g.Sites(slices.Compact(slices.Sorted(slices.Values(x))))
	g.err = cmp.Or(g.err, err)
	return sites
}

// spreadOut returns count points that are spaced like Chebyshev's, among those that count.
func (g *grid) spreadOut(count int) []float64 {
	const finer = 8
	x := positions(g.sample(g.Axis.Points(chebyshev.Extrema, finer*(count-1))))
	if len(x) < count {
		x = positions(g.sites)
	}
	points := make([]float64, count)
	for i := range min(count, len(x)) {
		points[i] = x[i*(len(x)-1)/(count-1)]
	}
	return points
}

func positions(sites []site) []float64 {
	x := make([]float64, len(sites))
	for i, s := range sites {
		x[i] = s.X
	}
	return x
}

// subdivided returns the points of a reference, and parts − 1 more in each of its gaps.
func subdivided(reference []site, parts int) []float64 {
	if len(reference) < 2 {
		return positions(reference)
	}
	return stretched(positions(reference), parts*(len(reference)-1)+1)
}

// measure finds the peaks of f's error. It reports false if f shows a pole, or the search has ended.
func (g *grid) measure(ctx context.Context, f fraction, reference []site) (candidate, bool) {
	peaks, highest, ok := g.peaks(ctx, f.at, reference)
	return candidate{f, peaks, highest}, ok
}

// peaks returns the alternating peaks of the error of f, which is NaN past a pole, and the height of the highest.
// They may lie far closer together than the grid's points, so the gaps of the last reference are sampled too.
func (g *grid) peaks(ctx context.Context, f func(float64) float64, reference []site) (peaks []site, highest float64, ok bool) {
	const parts = 8
	sites := joined(g.sites, g.sample(append(subdivided(reference, parts), positions(reference)...)))
	ok = true
	setErrors := func(sites []site) {
		for i, s := range sites {
			sites[i].Error = s.Weight * (s.Target - f(s.X))
			ok = ok && floating.Finite(sites[i].Error)
		}
	}
	setErrors(sites)
	if !ok {
		return nil, 0, false
	}
	peaks, err := g.Climb(ctx, sites, setErrors, rounding*g.size)
	g.err = cmp.Or(g.err, err)
	for _, p := range peaks {
		highest = max(highest, p.Height())
	}
	return remez.Alternating(peaks), highest, ok && g.err == nil
}
