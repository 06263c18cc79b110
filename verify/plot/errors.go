package plot

import (
	"math"

	"approx/internal/claim"
	"approx/verify/plot/internal/chart"
	"approx/verify/result"
)

// An axis may be this many times as long as what it is there to show.
const flattest = 10

// worstValues returns the target and the approximant at the worst point, or NaN.
func (s *scene) worstValues() (target, approximant float64) {
	if s.Worst == nil {
		return math.NaN(), math.NaN()
	}
	return s.Worst.Target.Or(math.NaN()), s.Worst.Approximant.Or(math.NaN())
}

func (s *scene) worstError() float64 {
	target, approximant := s.worstValues()
	return (approximant - target) * s.source.Weight.At(s.through, target)
}

// errorSpan holds 0, the errors drawn and the worst.
func (s *scene) errorSpan(drawn sample) chart.Range {
	return chart.Span(drawn.errors...).With(0, s.worstError())
}

// isRounding reports whether the errors count as 0, and no claim turns on their size.
func (s *scene) isRounding(drawn sample) bool {
	reach := s.errorSpan(drawn).Magnitude()
	if epsilon, ok := s.tolerance(); ok && epsilon <= flattest*reach || s.Status == result.Fail {
		return false
	}
	return claim.CountsAsZero(reach, drawn.size())
}

// tolerance returns epsilon where it bounds the error at every point. In an integral norm it does not.
func (s *scene) tolerance() (float64, bool) {
	epsilon, ok := s.Epsilon.Get()
	return epsilon, ok && epsilon > 0 && s.Norm == "sup"
}

// errorAxis returns an axis that holds the errors, and ±epsilon unless that would flatten
// them. Mere rounding is flattened on purpose: at full height it would look like a finding.
func (s *scene) errorAxis(drawn sample, centred bool) chart.Axis {
	span := s.errorSpan(drawn)
	reach := span.Magnitude()
	if epsilon, ok := s.tolerance(); ok && (reach == 0 || epsilon <= flattest*reach) {
		span = span.With(-epsilon, epsilon)
	}
	if s.isRounding(drawn) {
		span = span.With(-2*flattest*reach, 2*flattest*reach)
	} else if centred {
		span = span.With(-reach, reach)
	}
	if s.source.Target == nil {
		return chart.Linear(s.errorLabel("data"), span)
	}
	return chart.Linear(s.errorLabel("target"), span)
}

// band returns the mark of ±epsilon, if there is one.
func (s *scene) band(y chart.Axis) []chart.Mark {
	epsilon, ok := s.tolerance()
	if !ok {
		return nil
	}
	edges := []chart.Point{{Y: -epsilon}, {Y: epsilon}}
	return []chart.Mark{{Label: epsilonLabel(epsilon, y), Band: true, Points: edges, Colour: chart.Green, Width: 0.7, Dashes: chart.Dashed()}}
}

func epsilonLabel(epsilon float64, errors chart.Axis) string {
	if epsilon > errors.Magnitude() {
		return "±ε = " + number(epsilon) + " (off scale)"
	}
	return "±ε = " + number(epsilon)
}

// worstMark rings the largest error: the run's, which lies at the given place, unless none was
// proved largest and the errors drawn hold a larger one. where words a place on a curve, and is nil for a map.
func (s *scene) worstMark(drawn sample, at []float64, where func(float64) string) []chart.Mark {
	const clearly = 1.001
	reach := s.errorSpan(drawn).Magnitude()
	if s.Error != nil && reach == 0 {
		return []chart.Mark{{Label: "0 at every point drawn"}}
	} else if s.isRounding(drawn) {
		return []chart.Mark{{Label: "rounding alone, up to " + number(reach)}}
	}
	label, worst := "worst: ", s.worstError()
	for i, e := range drawn.errors {
		if !s.keepsRing && (s.Norm != "sup" || s.Evidence != result.Proved) && math.Abs(e) > clearly*math.Abs(worst) && !isUndefined(e) {
			label, worst, at = "worst drawn: ", e, drawn.place(i)
		}
	}
	if isUndefined(worst) {
		return nil
	}
	ring := chart.Mark{Label: label + number(worst), Colour: chart.Ink, Glyph: chart.Glyph{Radius: 3, Hollow: true}}
	if where == nil {
		ring.Points = []chart.Point{{X: at[0], Y: at[1]}}
	} else {
		ring.Label, ring.Points = ring.Label+where(at[0]), []chart.Point{{X: at[0], Y: worst}}
	}
	return []chart.Mark{ring}
}
