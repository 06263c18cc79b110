package plot

import (
	"context"
	"math"
	"slices"

	"approx/eval/fast"
	"approx/verify/plot/internal/chart"
)

// What a spec's `where` excludes is left blank, and its `weight` multiplies the error that is drawn.

// restrict blanks the places of a sample that lie off the region, and weights its errors.
func (p pair) restrict(ctx context.Context, s *sample) error {
	if p.weight != nil {
		weights, err := p.weight.values(ctx, s.places...)
		if err != nil {
			return err
		}
		s.weigh(weights)
	}
	if p.region == nil {
		return nil
	}
	truths, err := p.region.values(ctx, s.places...)
	s.excluded = make([]bool, len(truths))
	for i, truth := range truths {
		s.excluded[i] = truth == 0
		for _, column := range [][]float64{s.wanted, s.got, s.errors} {
			if s.excluded[i] && column != nil {
				column[i] = math.NaN()
			}
		}
	}
	return err
}

// excludedAt says which of some points of the domain lie off the region. It is nil if there is no region.
func (s *scene) excludedAt(points [][]float64) (excluded []bool) {
	if s.source.Region == nil {
		return nil
	}
	truths := make([]float64, len(points[0]))
	fast.Of(s.source.Region.Condition()).Values(truths, points...)
	for _, truth := range truths {
		excluded = append(excluded, truth == 0)
	}
	return excluded
}

// blankOffRegion takes away the values, of each of some columns, at the points that lie off the region.
func (s *scene) blankOffRegion(columns, points [][]float64) {
	for i, excluded := range s.excludedAt(points) {
		for k := 0; excluded && k < len(columns); k++ {
			columns[k][i] = math.NaN()
		}
	}
}

func (s *sample) weigh(weights []float64) {
	s.weightedWanted = make([]float64, len(weights))
	for i, weight := range weights {
		s.errors[i] *= math.Abs(weight)
		s.weightedWanted[i] = weight * s.wanted[i]
	}
}

// size returns the largest magnitude of the target, in the units of the errors.
func (s sample) size() float64 {
	if s.weightedWanted != nil {
		return chart.Span(s.weightedWanted...).Magnitude()
	}
	return chart.Span(s.wanted...).Magnitude()
}

// lacksValue reports whether the approximant is undefined at the i-th place, although that counts.
func (s sample) lacksValue(i int) bool {
	return isUndefined(s.got[i]) && (s.excluded == nil || !s.excluded[i])
}

func (s sample) lacksAValue() bool {
	for i := range s.got {
		if s.lacksValue(i) {
			return true
		}
	}
	return false
}

// cells merges values at the sample's lattice into a heat map. A cell with a place off the region is blank.
func (s sample) cells(side int, values []float64, merge func([]float64) float64) *chart.Heat {
	heat := cells(side, values, merge)
	if s.excluded == nil {
		return heat
	}
	flags := make([]float64, len(s.excluded))
	for i, excluded := range s.excluded {
		if excluded {
			flags[i] = 1
		}
	}
	for _, flag := range cells(side, flags, slices.Max).Values {
		heat.Excluded = append(heat.Excluded, flag == 1)
	}
	return heat
}

// errorLabel names the error against the target or the data.
func (s *scene) errorLabel(other string) string {
	gap := "approximant − " + other
	switch {
	case s.source.Weight == nil:
		return gap
	case s.source.Weight.Formula == nil:
		return "(" + gap + ")/|" + other + "|"
	}
	return "weight × (" + gap + ")"
}
