package plot

import (
	"fmt"
	"image/color"
	"slices"

	"approx/verify/plot/internal/chart"
)

// fitted returns the approximant at the rows of the data.
func (s *scene) fitted() []float64 {
	values := make([]float64, s.source.Data.Len())
	s.Subject.Approximant.Values(values, s.source.Data.Inputs...)
	return values
}

// dots marks points, the smaller the more there are.
func dots(label string, colour color.RGBA, xs, ys []float64) chart.Mark {
	m := chart.Mark{Label: label, Colour: colour, Glyph: chart.Glyph{Radius: 1.5}, Points: make([]chart.Point, len(xs))}
	if len(xs) > 200 {
		m.Glyph = chart.Glyph{Radius: 0.7, Corners: 4}
	}
	for i, x := range xs {
		m.Points[i] = chart.Point{X: x, Y: ys[i]}
	}
	return m
}

// residuals returns two panels for data in too many variables to map: the
// approximant against the data, and the residual of each row.
func (s *scene) residuals() []*chart.Panel {
	outputs, fitted := s.source.Data.Outputs, s.fitted()
	span := chart.Span(outputs...).With(fitted...)
	x := chart.Linear("data", span).Padded()
	parity := &chart.Panel{X: x, Y: chart.Linear("approximant", span).Padded(), Description: "The approximant against the data", Marks: []chart.Mark{
		{Label: "equal", Points: []chart.Point{{X: x.Lo, Y: x.Lo}, {X: x.Hi, Y: x.Hi}}, Colour: chart.Sky, Width: 1.2},
		dots("rows", chart.Ink, outputs, fitted),
	}}

	residuals, rows, worst := minus(fitted, outputs), make([]float64, len(outputs)), chart.Point{Y: s.worstError()}
	worstOutput, _ := s.worstValues()
	for i := range rows {
		if rows[i] = float64(i + 1); worst.X == 0 && outputs[i] == worstOutput && slices.Equal(s.source.Data.Point(i), s.through) {
			worst.X = rows[i]
		}
	}
	x, y := chart.Linear("row", chart.Span(1, float64(len(rows)))).Padded(), s.errorAxis(chart.Span(residuals...)).Padded()
	x.Whole = true
	marks := slices.Concat(s.band(y), []chart.Mark{dots("", chart.Blue, rows, residuals)}, ring("worst", worst.Y, fmt.Sprint(" in row ", int(worst.X)), worst))
	return []*chart.Panel{parity, {X: x, Y: y, Marks: marks, Description: "The error on each row of the data"}}
}
