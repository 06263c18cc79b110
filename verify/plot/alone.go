package plot

import (
	"context"
	"math"

	"approx/verify/plot/internal/chart"
)

// alone returns a panel of the approximant by itself, for a problem that has neither a target nor data.
func (s *scene) alone(ctx context.Context, axes []int) (*chart.Panel, error) {
	if len(axes) == 2 {
		return s.approximantMap(ctx, axes)
	}
	p := s.pair(axes)
	xs := curvePlaces(s.window[axes[0]], s.through[axes[0]], s.affordable(chart.Columns, 16*chart.Columns, p), p.approximant)
	drawn, err := p.sample(ctx, xs)
	if err != nil {
		return nil, err
	}
	x := s.axis(axes[0])
	panel := curvePanel(x, "value", xs, []share{{"approximant", drawn.got}}, nil)
	panel.Marks[0].Colour = chart.Vermilion
	panel.Description = "The approximant along " + x.Label
	return panel, nil
}

// approximantMap returns a heat map of the approximant over two axes.
func (s *scene) approximantMap(ctx context.Context, axes []int) (*chart.Panel, error) {
	p := s.pair(axes)
	p.target, p.weight = nil, nil
	points := s.affordable(fewestCells*fewestCells*perCell*perCell, mostCells*mostCells*perCell*perCell, p)
	side := int(math.Sqrt(float64(points))) / perCell
	drawn, err := p.sample(ctx, s.lattice(axes, side*perCell)...)
	if err != nil {
		return nil, err
	}
	heat := drawn.cells(side, drawn.got, mean)
	heat.Scale = chart.Linear("approximant", heat.Span())
	x, y := s.axis(axes[0]), s.axis(axes[1])
	return &chart.Panel{X: x, Y: y, Heat: heat, Description: "Heat map of the approximant over " + x.Label + " and " + y.Label}, nil
}
