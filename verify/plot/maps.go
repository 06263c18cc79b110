package plot

import (
	"context"
	"math"

	"approx/verify/plot/internal/chart"
)

// A heat map has this many cells along a side, and a cell this many points along its side.
const (
	fewestCells, mostCells = 24, 160
	perCell                = 2
)

// heatMaps returns three heat maps over two axes: target, approximant and error.
// Without a target, the rows of the data stand for it.
func (s *scene) heatMaps(ctx context.Context, axes []int, p pair) ([]*chart.Panel, sample, error) {
	points := s.affordable(fewestCells*fewestCells*perCell*perCell, mostCells*mostCells*perCell*perCell, p)
	side := int(math.Sqrt(float64(points))) / perCell
	drawn, err := p.sample(ctx, s.lattice(axes, side*perCell)...)
	if err != nil {
		return nil, drawn, err
	}
	x, y, data := s.axis(axes[0]), s.axis(axes[1]), s.source.Data
	got := drawn.cells(side, drawn.got, mean)
	var wanted, errors *chart.Heat
	name, compared := "target", drawn
	if p.target != nil {
		wanted, errors = drawn.cells(side, drawn.wanted, mean), drawn.cells(side, drawn.errors, extreme)
		errors.Stamp(x.Unit(s.through[axes[0]]), y.Unit(s.through[axes[1]]), s.worstError())
	} else {
		name, compared = "data", s.rows(axes...)
		wanted, errors = dotMap(compared.places, compared.wanted), dotMap(compared.places, compared.errors)
	}
	span := wanted.Span().With(got.Values...)
	wanted.Scale, got.Scale = chart.Linear(name, span), chart.Linear("approximant", span)
	errors.Scale, errors.Signed = s.errorAxis(compared, true), true

	var panels []*chart.Panel
	for _, heat := range []*chart.Heat{wanted, got, errors} {
		panels = append(panels, &chart.Panel{X: x, Y: y, Heat: heat, Description: "Heat map of " + heat.Scale.Label + " over " + x.Label + " and " + y.Label})
	}
	if data != nil && p.target != nil && s.source.Dim() == 2 {
		panels[0].Marks = []chart.Mark{dots("data", chart.Vermilion, data.Inputs[axes[0]], data.Inputs[axes[1]])}
	}
	if drawn.lacksAValue() {
		panels[1].Marks = []chart.Mark{{Label: "undefined", Colour: chart.Blank, Width: 6}}
	}
	draws := s.draws(axes)
	if draws != nil {
		panels[2].Marks = []chart.Mark{dots(drawsLabel, chart.Ink, draws[axes[0]], draws[axes[1]])}
		panels[2].Marks[0].Glyph.Radius = 0.6
	}
	panels[2].Marks = append(panels[2].Marks, s.worstMark(compared, []float64{s.through[axes[0]], s.through[axes[1]]}, nil)...)
	if epsilon, ok := s.tolerance(); ok {
		errors.Limit = epsilon
		panels[2].Marks = append(panels[2].Marks, chart.LimitKey(epsilonLabel(epsilon, errors.Scale)))
	}
	return panels, drawn, nil
}

// lattice returns the coordinates of n by n points over two axes, row by row from the bottom.
func (s *scene) lattice(axes []int, n int) [][]float64 {
	xs, ys := scattered(s.axis(axes[0]).Range, n), scattered(s.axis(axes[1]).Range, n)
	columns := [][]float64{make([]float64, n*n), make([]float64, n*n)}
	for i := range n * n {
		columns[0][i], columns[1][i] = xs[i%n], ys[i/n]
	}
	return columns
}

// cells merges the values on a lattice into those of side by side cells.
func cells(side int, values []float64, merge func([]float64) float64) *chart.Heat {
	heat, inside := &chart.Heat{Side: side, Values: make([]float64, side*side)}, make([]float64, perCell*perCell)
	for cell := range heat.Values {
		for k := range inside {
			row, column := cell/side*perCell+k/perCell, cell%side*perCell+k%perCell
			inside[k] = values[row*side*perCell+column]
		}
		heat.Values[cell] = merge(inside)
	}
	return heat
}

func mean(values []float64) (sum float64) {
	for _, x := range values {
		sum += x / float64(len(values))
	}
	return sum
}

// extreme returns the value furthest from 0, so that a narrow ridge of error does not fade.
func extreme(values []float64) (furthest float64) {
	for _, x := range values {
		if math.Abs(x) > math.Abs(furthest) || math.IsNaN(x) {
			furthest = x
		}
	}
	return furthest
}

func dotMap(places [][]float64, values []float64) *chart.Heat {
	heat := &chart.Heat{Dots: make([]chart.Dot, len(values))}
	for i, value := range values {
		heat.Dots[i] = chart.Dot{Point: chart.Point{X: places[0][i], Y: places[1][i]}, Value: value}
	}
	return heat
}
