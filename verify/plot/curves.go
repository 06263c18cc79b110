package plot

import (
	"context"
	"slices"

	"approx/verify/plot/internal/chart"
)

// curves returns two panels along an axis: the values, and the error. The target may be nil.
func (s *scene) curves(ctx context.Context, axis int, target, approximant *surface) ([]*chart.Panel, error) {
	xs := curvePlaces(s.source.Domain[axis], s.through[axis], target, approximant)
	wanted, err := target.values(ctx, xs)
	if err != nil {
		return nil, err
	}
	got, err := approximant.values(ctx, xs)
	if err != nil {
		return nil, err
	}
	if i, found := slices.BinarySearch(xs, s.through[axis]); found && s.Worst != nil && target != nil {
		wanted[i], got[i] = s.worstValues() // at a jump, only these are sure to be on the right side
	}
	x := s.axis(axis)
	errors := &chart.Panel{X: x, Description: "The error along " + x.Label}
	var differences []float64
	var trace chart.Mark
	if target != nil {
		differences = minus(got, wanted)
		errors.Y = s.errorAxis(chart.Span(differences...)).Padded()
		trace = chart.Mark{Points: chart.Envelope(xs, differences, x, errors.Y), Colour: chart.Blue, Width: 0.8}
	} else {
		residuals := minus(s.fitted(), s.source.Data.Outputs)
		errors.Y = s.errorAxis(chart.Span(residuals...)).Padded()
		trace = dots("", chart.Blue, s.source.Data.Inputs[axis], residuals)
	}
	worst := s.worstMark(chart.Point{X: s.through[axis], Y: s.worstError()}, differences,
		func(i int) chart.Point { return chart.Point{X: xs[i], Y: differences[i]} })
	errors.Marks = slices.Concat(s.band(errors.Y), []chart.Mark{trace}, worst)
	return []*chart.Panel{s.valuePanel(x, xs, wanted, got), errors}, nil
}

// valuePanel draws a thin dark approximant on a wide pale target, so both show where they agree, in grey too.
func (s *scene) valuePanel(x chart.Axis, xs, wanted, got []float64) *chart.Panel {
	span, data := chart.Span(wanted...).With(got...), s.source.Data
	if s.source.Dim() > 1 {
		data = nil // the rows are not on the slice
	}
	if data != nil {
		span = span.With(data.Outputs...)
	}
	p := &chart.Panel{X: x, Y: chart.Linear("value", span).Padded(), Description: "Target and approximant along " + x.Label}
	if wanted != nil {
		p.Marks = append(p.Marks, chart.Mark{Label: "target", Points: chart.Envelope(xs, wanted, x, p.Y), Colour: chart.Pale(chart.Sky), Width: 2.8})
	}
	p.Marks = append(p.Marks, chart.Mark{Label: "approximant", Points: chart.Envelope(xs, got, x, p.Y), Colour: chart.Vermilion, Width: 0.9})
	if data != nil {
		p.Marks = append(p.Marks, dots("data", chart.Ink, data.Inputs[0], data.Outputs))
	}
	return p
}
