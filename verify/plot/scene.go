package plot

import (
	"context"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/verify/internal/show"
	"approx/verify/plot/internal/chart"
	"approx/verify/resolve"
	"approx/verify/result"
)

// scene is a case that is being drawn.
type scene struct {
	*result.Case
	source *resolve.Case
	// through is the point that every slice passes: the worst, else the middle of the domain.
	through []float64
}

func newScene(c *result.Case) *scene {
	s := &scene{Case: c, source: c.Subject.Case, through: c.Subject.Case.Domain.Centre()}
	if c.Worst != nil {
		s.through = c.Worst.At
	}
	return s
}

func (s *scene) view(ctx context.Context, axes []int) ([]*chart.Panel, error) {
	target, approximant := s.slice(s.source.Target, axes), s.slice(s.Subject.Approximant, axes)
	if len(axes) == 1 {
		return s.curves(ctx, axes[0], target, approximant)
	}
	return s.heatMaps(ctx, axes, target, approximant)
}

// axis returns the chart's axis for a variable. It has room for rows of data at the domain's edge.
func (s *scene) axis(variable int) chart.Axis {
	side := s.source.Domain[variable]
	axis := chart.Linear(s.source.Variables[variable], chart.Span(side.Lo, side.Hi))
	if s.source.Target == nil {
		return axis.Padded()
	}
	return axis
}

// slice returns p, which may be nil, as a function of these axes alone.
func (s *scene) slice(p *eval.Program, axes []int) *surface {
	if p == nil {
		return nil
	}
	if p.Dim() != len(axes) || axes[0] != 0 {
		b := eval.NewBuilder(len(axes))
		args := make([]eval.Ref, p.Dim())
		for variable := range args {
			if place := slices.Index(axes, variable); place >= 0 {
				args[variable] = b.Var(place)
			} else {
				args[variable] = b.Const(s.through[variable])
			}
		}
		p = b.Program(b.Inline(p, args))
	}
	var box eval.Box
	for _, axis := range axes {
		box = append(box, s.source.Domain[axis])
	}
	return newSurface(p, box)
}

// held says where the variables off these axes are held, or is "" if there are none.
func (s *scene) held(axes []int) string {
	const most = 5
	var parts []string
	for variable, value := range s.through {
		if !slices.Contains(axes, variable) {
			parts = append(parts, s.coordinate(variable, value))
		}
	}
	if len(parts) > most {
		parts = append(parts[:most], "…")
	}
	switch {
	case parts == nil:
		return ""
	case s.Worst == nil:
		return "slice at " + strings.Join(parts, ", ")
	}
	return "slice through the worst point, at " + strings.Join(parts, ", ")
}

// worstValues returns the target and the approximant at the worst point, or NaN.
func (s *scene) worstValues() (target, approximant float64) {
	if s.Worst == nil {
		return math.NaN(), math.NaN()
	}
	return s.Worst.Target.Or(math.NaN()), s.Worst.Approximant.Or(math.NaN())
}

func (s *scene) worstError() float64 {
	target, approximant := s.worstValues()
	return approximant - target
}

// worstMark rings the largest error: the run's, unless none was proved largest
// and the errors drawn hold a larger one. place gives where the i-th of those is drawn.
func (s *scene) worstMark(at chart.Point, errors []float64, place func(i int) chart.Point) []chart.Mark {
	const clearly = 1.001
	label, size := "worst", math.Abs(s.worstError())
	if s.Norm != "sup" || s.Evidence != result.Proved {
		for i, e := range errors {
			if math.Abs(e) > clearly*size && !math.IsInf(e, 0) {
				label, size, at = "worst drawn", math.Abs(e), place(i)
			}
		}
	}
	if !(size > 0) {
		return nil
	}
	if label += ": " + number(size); len(s.through) == 1 {
		label += " at " + s.coordinate(0, at.X)
	}
	return []chart.Mark{{Label: label, Points: []chart.Point{at}, Colour: chart.Ink, Glyph: chart.Glyph{Radius: 3, Hollow: true}}}
}

// coordinate returns "x = 0.25", with the digits that it takes to find the place in the domain.
func (s *scene) coordinate(variable int, value float64) string {
	side := s.source.Domain[variable]
	digits := show.Apart(side.Lo, side.Hi)
	if digits > show.Digits {
		digits += show.Digits - 1
	}
	return s.source.Variables[variable] + " = " + chart.Minus(show.Rounded(value, digits))
}

// tolerance returns epsilon where it bounds the error at every point. In an integral norm it does not.
func (s *scene) tolerance() (float64, bool) {
	epsilon, ok := s.Epsilon.Get()
	return epsilon, ok && epsilon > 0 && s.Norm == "sup"
}

// errorAxis returns an axis that holds 0 and the errors, and ±epsilon unless that would flatten them.
func (s *scene) errorAxis(errors chart.Range) chart.Axis {
	const flattest = 10
	errors = errors.With(0, s.worstError())
	if epsilon, ok := s.tolerance(); ok && (errors.Magnitude() == 0 || epsilon <= flattest*errors.Magnitude()) {
		errors = errors.With(-epsilon, epsilon)
	}
	label := "approximant − target"
	if s.source.Target == nil {
		label = "approximant − data"
	}
	return chart.Linear(label, errors)
}

// band returns the mark of ±epsilon, if there is one.
func (s *scene) band(y chart.Axis) []chart.Mark {
	epsilon, ok := s.tolerance()
	if !ok {
		return nil
	}
	label := "±ε = " + number(epsilon)
	if epsilon > y.Magnitude() {
		label += " (off scale)"
	}
	return []chart.Mark{{Label: label, Band: true, Points: []chart.Point{{Y: -epsilon}, {Y: epsilon}}, Colour: chart.Green, Width: 0.7, Dashes: chart.Dashed()}}
}
