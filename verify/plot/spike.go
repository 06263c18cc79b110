package plot

import (
	"context"
	"math"
	"slices"

	"approx/verify/plot/internal/chart"
)

// A peak of the error is magnified if it covers less than this share of the
// picture, and is narrower than this share of an axis.
const spikeShare = 0.005

// magnified returns a row of curves close around the worst point, if the error has a
// lone spike there whose shape cannot be seen along one of the axes just drawn.
func (s *scene) magnified(ctx context.Context, axes []int, drawn sample) ([]chart.Row, error) {
	const margin = 4 // on each side, in half-widths of the spike
	if !s.standsOut(drawn) {
		return nil, nil
	}
	for _, axis := range axes {
		halfWidth, err := s.halfWidth(ctx, axis)
		if err != nil {
			return nil, err
		}
		if halfWidth > 0 && halfWidth < spikeShare*s.window[axis].Rad() {
			panels, _, err := s.zoomed(axis, margin*halfWidth).view(ctx, []int{axis})
			return []chart.Row{{Note: join(", ", "magnified around the worst point", s.heldValues([]int{axis})), Panels: panels}}, err
		}
	}
	return nil, nil
}

// standsOut reports whether the worst error is more than rounding, and few of those drawn reach half of it.
func (s *scene) standsOut(drawn sample) bool {
	worst, high := math.Abs(s.worstError()), -closingPlaces
	for _, e := range drawn.errors {
		if math.Abs(e) > worst/2 {
			high++
		}
	}
	return s.Norm == "sup" && s.source.Target != nil && worst > 0 && !s.isRounding(drawn) && float64(high) < spikeShare*float64(len(drawn.errors))
}

// halfWidth returns, to a factor of 2, how far from the worst point the error has
// fallen to half on both sides. It is 0 for a spike too narrow for an axis to resolve.
func (s *scene) halfWidth(ctx context.Context, axis int) (float64, error) {
	side, at := s.window[axis], s.through[axis]
	var distances, places []float64
	for distance := max(side.Rad(), math.Abs(at)) * 0x1p-44; 0 < distance && distance < side.Rad(); distance *= 2 {
		distances, places = append(distances, distance), append(places, at-distance, at+distance)
	}
	probed, err := s.pair([]int{axis}).sample(ctx, places)
	if err != nil {
		return 0, err
	}
	isHigh := func(e float64) bool { return math.Abs(e) > math.Abs(s.worstError())/2 }
	for i, distance := range distances {
		if !slices.ContainsFunc(probed.errors[2*i:2*i+2], isHigh) {
			if i == 0 {
				break
			}
			return distance, nil
		}
	}
	return 0, nil
}
