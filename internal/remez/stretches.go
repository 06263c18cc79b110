package remez

import (
	"context"
	"math"
	"slices"
	"sort"

	"approx/eval/elementary"
	"approx/internal/chebyshev"
)

// isPlain reports whether every point of the axis counts, and equally.
func (t Target) isPlain() bool { return t.Stretches == nil && t.Weights == nil }

// stretchOf returns the index of the stretch that holds x, and whether one does.
func (t Target) stretchOf(x float64) (int, bool) {
	if t.Stretches == nil {
		return 0, t.Axis.Contains(x)
	}
	k := sort.Search(len(t.Stretches), func(k int) bool { return t.Stretches[k].Hi >= x })
	return k, k < len(t.Stretches) && t.Stretches[k].Lo <= x
}

// gridPoints returns rising Chebyshev points on each stretch: about count in all, but at least a few on each.
func (t Target) gridPoints(count int) (x []float64) {
	if t.Stretches == nil {
		return t.Axis.Points(chebyshev.Extrema, count)
	}
	const fewest = 8
	for _, stretch := range t.Stretches {
		if stretch.IsPoint() {
			x = append(x, stretch.Lo)
			continue
		}
		// Half of the points are shared out evenly, and half by the angle that a polynomial turns through.
		angle := elementary.Acos(min(max(t.Axis.T(stretch.Lo), -1), 1)) - elementary.Acos(min(max(t.Axis.T(stretch.Hi), -1), 1))
		share := angle/math.Pi + 1/float64(len(t.Stretches))
		for _, point := range chebyshev.NewAxis(stretch).Points(chebyshev.Extrema, max(int(share*float64(count))/2, fewest)) {
			x = append(x, min(max(point, stretch.Lo), stretch.Hi))
		}
	}
	return slices.Compact(x)
}

// firstGuess returns a polynomial whose error alternates often enough to give a first reference.
func (g *grid) firstGuess(ctx context.Context, degree int) ([]float64, error) {
	if g.isPlain() {
		return g.truncatedSeries(degree), nil
	}
	reference := g.lejaSites(degree + 2)
	c := make([]float64, degree+1)
	switch len(reference) {
	case 0:
		return c, nil
	case 1:
		c[0] = reference[0].Target
		return c, nil
	}
	levelled, err := level(ctx, c[:len(reference)-1], reference)
	copy(c, levelled)
	return c, err
}

// lejaSites picks up to count sites, each with the largest weighted product of distances from those before. They spread
// over the stretches as the best polynomial's peaks do, and have no symmetry that could make the levelled error 0.
func (g *grid) lejaSites(count int) (picked []Site) {
	products := make([]float64, len(g.sites))
	for i, s := range g.sites {
		products[i] = s.Weight
	}
	for len(picked) < count {
		largest := slices.Max(products)
		if largest == 0 {
			break
		}
		next := g.sites[slices.Index(products, largest)]
		picked = append(picked, next)
		for i, s := range g.sites {
			products[i] = products[i] / largest * math.Abs(s.t-next.t)
		}
	}
	slices.SortFunc(picked, ByPosition)
	return picked
}
