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
func (s *scene) heatMaps(ctx context.Context, axes []int, target, approximant *surface) ([]*chart.Panel, error) {
	points := affordable(fewestCells*fewestCells*perCell*perCell, mostCells*mostCells*perCell*perCell, target, approximant)
	side := int(math.Sqrt(float64(points))) / perCell
	columns := s.lattice(axes, side*perCell)
	wanted, err := target.values(ctx, columns...)
	if err != nil {
		return nil, err
	}
	got, err := approximant.values(ctx, columns...)
	if err != nil {
		return nil, err
	}
	x, y := s.axis(axes[0]), s.axis(axes[1])
	var differences []float64
	wantedMap, errorMap, name := chart.NewHeat(mostCells), chart.NewHeat(mostCells), "data"
	if target != nil {
		differences = minus(got, wanted)
		wantedMap, errorMap, name = cells(side, wanted, mean), cells(side, differences, extreme), "target"
	} else {
		s.stampRows(axes, wantedMap, errorMap)
	}
	gotMap, worst := cells(side, got, mean), chart.Point{X: s.through[axes[0]], Y: s.through[axes[1]]}
	errorMap.Stamp(x.Unit(worst.X), y.Unit(worst.Y), 0, s.worstError())

	span := chart.Span(wantedMap.Values...).With(gotMap.Values...).With(s.worstValues())
	wantedMap.Scale, gotMap.Scale = chart.Linear(name, span), chart.Linear("approximant", span)
	reach := chart.Span(errorMap.Values...).Magnitude()
	errorMap.Scale, errorMap.Signed = s.errorAxis(chart.Span(-reach, reach)), true
	if epsilon, ok := s.tolerance(); ok {
		errorMap.Limit = epsilon
	}
	var panels []*chart.Panel
	for _, heat := range []*chart.Heat{wantedMap, gotMap, errorMap} {
		panels = append(panels, &chart.Panel{X: x, Y: y, Heat: heat, Description: "Heat map of " + heat.Scale.Label + " over " + x.Label + " and " + y.Label})
	}
	if data := s.source.Data; data != nil && target != nil && s.source.Dim() == 2 {
		panels[0].Marks = []chart.Mark{dots("data", chart.Vermilion, data.Inputs[axes[0]], data.Inputs[axes[1]])}
	}
	panels[2].Marks = s.worstMark(worst, differences, func(i int) chart.Point { return chart.Point{X: columns[0][i], Y: columns[1][i]} })
	return panels, nil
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
	heat, inside := chart.NewHeat(side), make([]float64, perCell*perCell)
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

// stampRows paints each row's output and residual as a dot, the smaller the more rows there are.
func (s *scene) stampRows(axes []int, outputs, residuals *chart.Heat) {
	data, x, y := s.source.Data, s.axis(axes[0]), s.axis(axes[1])
	radius := min(int(mostCells/math.Sqrt(float64(data.Len()))/3), 4)
	for i, fitted := range s.fitted() {
		across, up := x.Unit(data.Inputs[axes[0]][i]), y.Unit(data.Inputs[axes[1]][i])
		outputs.Stamp(across, up, radius, data.Outputs[i])
		residuals.Stamp(across, up, radius, fitted-data.Outputs[i])
	}
}
