package plot

import (
	"context"
	"math"
	"slices"

	"approx/verify/plot/internal/chart"
)

// curves returns two panels along an axis: the values, and the error.
func (s *scene) curves(ctx context.Context, axis int, p pair) ([]*chart.Panel, sample, error) {
	const perColumn = 64
	n := s.affordable(chart.Columns, perColumn*chart.Columns, p)
	xs := curvePlaces(s.window[axis], s.through[axis], n, p.target, p.approximant)
	drawn, err := p.sample(ctx, xs)
	if err != nil {
		return nil, drawn, err
	}
	if i, found := slices.BinarySearch(xs, s.through[axis]); found && s.Worst != nil && p.target != nil {
		// At a jump, only these are sure to be on the right side.
		drawn.wanted[i], drawn.got[i] = s.worstValues()
		drawn.errors[i] = s.worstError()
	}
	x, compared := s.axis(axis), drawn
	if p.target == nil {
		x, compared = x.Padded(), s.rows(axis) // there are rows at the domain's ends
	}
	return []*chart.Panel{s.valuePanel(x, drawn), s.errorPanel(axis, x, compared)}, drawn, nil
}

func (s *scene) errorPanel(axis int, x chart.Axis, drawn sample) *chart.Panel {
	y := s.errorAxis(drawn, false).Padded()
	marks := s.band(y)
	draws := s.draws([]int{axis})
	if draws != nil {
		marks = append(marks, chart.Rug(drawsLabel, draws[0], x, y))
	}
	if s.source.Target == nil {
		marks = append(marks, dots("", chart.Blue, drawn.places[0], drawn.errors))
	} else {
		marks = append(marks, chart.Mark{Points: chart.Envelope(drawn.places[0], drawn.errors, x, y), Colour: chart.Blue, Width: 0.8})
	}
	marks = append(marks, s.worstMark(drawn, []float64{s.through[axis]}, func(at float64) string {
		return " at " + x.Label + " = " + chart.Typeset(s.coordinate(axis, at))
	})...)
	return &chart.Panel{X: x, Y: y, Marks: marks, Description: "The error along " + x.Label}
}

// valuePanel draws a thin dark approximant on a wide pale target, so both show where they agree, in grey too.
func (s *scene) valuePanel(x chart.Axis, drawn sample) *chart.Panel {
	var rows sample
	if s.source.Data != nil && s.source.Dim() == 1 { // else they are not on the slice
		rows.places, rows.wanted = s.visibleData()
	}
	xs, wanted := drawn.places[0], chart.Span(drawn.wanted...).With(rows.wanted...)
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
	if rows.wanted != nil {
		p.Marks = append(p.Marks, dots("data", chart.Ink, rows.places[0], rows.wanted))
	}
	if drawn.lacksAValue() {
		floor := make([]float64, len(xs))
		for i := range drawn.got {
			floor[i] = math.NaN()
			if drawn.lacksValue(i) {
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

func isUndefined(x float64) bool { return x*0 != 0 }
