package plot

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/floats"

	"approx/eval/fast"
	"approx/internal/measure"
	"approx/verify/plot/internal/chart"
)

// visibleData returns the rows of data within the window, which must not be changed.
func (s *scene) visibleData() (inputs [][]float64, outputs []float64) {
	data := s.source.Data
	if slices.Equal(s.window, s.source.Domain) {
		return data.Inputs, data.Outputs
	}
	inputs = make([][]float64, s.source.Dim())
	for i, output := range data.Outputs {
		point := data.Point(i)
		if s.window.Contains(point) {
			outputs = append(outputs, output)
			for axis, x := range point {
				inputs[axis] = append(inputs[axis], x)
			}
		}
	}
	return inputs, outputs
}

// rows returns the data within the window and the approximant on them, placed along these axes.
func (s *scene) rows(axes ...int) sample {
	inputs, outputs := s.visibleData()
	rows := sample{wanted: outputs}
	rows.got = make([]float64, len(rows.wanted))
	fast.Of(s.Subject.Approximant).Values(rows.got, inputs...)
	rows.errors = floats.SubTo(make([]float64, len(rows.got)), rows.got, rows.wanted)
	if s.source.Weight != nil {
		weights := make([]float64, len(rows.got))
		for i := range weights {
			weights[i] = s.source.Weight.At(sample{places: inputs}.place(i), rows.wanted[i])
		}
		rows.weigh(weights)
	}
	for _, axis := range axes {
		rows.places = append(rows.places, inputs[axis])
	}
	return rows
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

// draws returns a column of points from the measure for each variable, where the
// norm weighs some parts of the picture more than others. Otherwise it returns nil.
func (s *scene) draws(axes []int) [][]float64 {
	const count = 150
	isUneven := func(p measure.Part) bool { return !p.IsUniform() }
	if s.Norm == "sup" || s.source.Target == nil || len(axes) < s.source.Dim() || !slices.ContainsFunc(s.source.Measure.Parts, isUneven) {
		return nil
	}
	return s.source.Measure.Draw(count, 1)
}

const drawsLabel = "draws from μ"

// residuals returns two panels for data in too many variables to map: the
// approximant against the data, and the residual of each row.
func (s *scene) residuals() []*chart.Panel {
	rows := s.rows()
	span := chart.Span(rows.wanted...).With(rows.got...)
	x := chart.Linear("data", span).Padded()
	parity := &chart.Panel{X: x, Y: chart.Linear("approximant", span).Padded(), Description: "The approximant against the data", Marks: []chart.Mark{
		{Label: "equal", Points: []chart.Point{{X: x.Lo, Y: x.Lo}, {X: x.Hi, Y: x.Hi}}, Colour: chart.Sky, Width: 1.2},
		dots("rows", chart.Ink, rows.wanted, rows.got),
	}}

	numbers, worst := make([]float64, len(rows.got)), 0.0
	worstOutput, _ := s.worstValues()
	for i := range numbers {
		numbers[i] = float64(i + 1)
		if worst == 0 && rows.wanted[i] == worstOutput && slices.Equal(s.source.Data.Point(i), s.through) {
			worst = numbers[i]
		}
	}
	rows.places = [][]float64{numbers}
	x, y := chart.Linear("row", chart.Span(numbers...)).Padded(), s.errorAxis(rows, false).Padded()
	x.Whole = true
	ring := s.worstMark(rows, []float64{worst}, func(row float64) string { return fmt.Sprint(" in row ", int(row)) })
	marks := slices.Concat(s.band(y), []chart.Mark{dots("", chart.Blue, numbers, rows.errors)}, ring)
	return []*chart.Panel{parity, {X: x, Y: y, Marks: marks, Description: "The error on each row of the data"}}
}
