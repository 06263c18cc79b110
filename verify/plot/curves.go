package plot

import (
	"context"
	"math"
	"slices"

	"approx/verify/plot/internal/chart"
)

// curves returns two panels along an axis: the values, and the error.
func (s *scene) curves(ctx context.Context, axis int, p pair) ([]*chart.Panel, sample, error) {
	xs := curvePlaces(s.window[axis], s.through[axis], p.target, p.approximant)
	drawn, err := p.sample(ctx, xs)
	if err != nil {
		return nil, drawn, err
	}
	if i, found := slices.BinarySearch(xs, s.through[axis]); found && s.Worst != nil && p.target != nil {
		// At a jump, only these are sure to be on the right side.
		drawn.wanted[i], drawn.got[i] = s.worstValues()
		drawn.errors[i] = s.worstError()
	}
	x := s.axis(axis)
	if p.target == nil {
		x = x.Padded() // for the rows at the domain's ends
	}
	errors := &chart.Panel{X: x, Description: "The error along " + x.Label}
	var trace chart.Mark
	if p.target != nil {
		errors.Y = s.errorAxis(chart.Span(drawn.errors...)).Padded()
		trace = chart.Mark{Points: chart.Envelope(xs, drawn.errors, x, errors.Y), Colour: chart.Blue, Width: 0.8}
		if !slices.ContainsFunc(drawn.errors, func(e float64) bool { return e != 0 }) {
			trace.Label = "0 at every point drawn"
		}
	} else {
		residuals := minus(s.fitted(), s.source.Data.Outputs)
		errors.Y = s.errorAxis(chart.Span(residuals...)).Padded()
		trace = dots("", chart.Blue, s.source.Data.Inputs[axis], residuals)
	}
	worst := s.worstMark([]int{axis}, drawn)
	errors.Marks = slices.Concat(s.band(errors.Y), []chart.Mark{trace}, worst)
	return []*chart.Panel{s.valuePanel(x, drawn), errors}, drawn, nil
}

// valuePanel draws a thin dark approximant on a wide pale target, so both show where they agree, in grey too.
func (s *scene) valuePanel(x chart.Axis, drawn sample) *chart.Panel {
	xs, wanted, data := drawn.places[0], chart.Span(drawn.wanted...), s.source.Data
	if s.source.Dim() > 1 {
		data = nil // the rows are not on the slice
	}
	if data != nil {
		wanted = wanted.With(data.Outputs...)
	}
	span, clipped := valueSpan(wanted, drawn.got)
	p := &chart.Panel{X: x, Y: chart.Linear("value", span).Padded(), Description: "Target and approximant along " + x.Label}
	if drawn.wanted != nil {
		p.Marks = append(p.Marks, chart.Mark{Label: "target", Points: chart.Envelope(xs, drawn.wanted, x, p.Y), Colour: chart.Pale(chart.Sky), Width: 2.8})
	}
	approximant := chart.Mark{Label: "approximant", Points: chart.Envelope(xs, drawn.got, x, p.Y), Colour: chart.Vermilion, Width: 0.9}
	if clipped {
		approximant.Label += " (runs off scale)"
	}
	p.Marks = append(p.Marks, approximant)
	if data != nil {
		p.Marks = append(p.Marks, dots("data", chart.Ink, data.Inputs[0], data.Outputs))
	}
	if slices.ContainsFunc(drawn.got, isUndefined) {
		floor := make([]float64, len(xs))
		for i, value := range drawn.got {
			if floor[i] = math.NaN(); isUndefined(value) {
				floor[i] = p.Y.Value(0.015)
			}
		}
		p.Marks = append(p.Marks, chart.Mark{Label: "undefined", Points: chart.Envelope(xs, floor, x, p.Y), Colour: chart.Blank, Width: 4})
	}
	return p
}

// valueSpan returns a range for the target and the approximant. Where the approximant
// only now and then strays so far that the target would look flat, that part is cut off.
func valueSpan(wanted chart.Range, got []float64) (span chart.Range, clipped bool) {
	const flattest = 10
	all, height := wanted.With(got...), wanted.Hi-wanted.Lo
	if height == 0 || all.Hi-all.Lo <= flattest*height {
		return all, false
	}
	near, inside := wanted.With(max(wanted.Lo-height, all.Lo), min(wanted.Hi+height, all.Hi)), 0
	for _, value := range got {
		if !(value < near.Lo || value > near.Hi) {
			inside++
		}
	}
	if 2*inside < len(got) {
		return all, false
	}
	return near, true
}

func isUndefined(x float64) bool { return x-x != 0 }
