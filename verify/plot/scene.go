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
	window  eval.Box // the part of the domain that is drawn
}

func newScene(c *result.Case) *scene {
	s := &scene{Case: c, source: c.Subject.Case, through: c.Subject.Case.Domain.Centre(), window: c.Subject.Case.Domain}
	if c.Worst != nil {
		s.through = c.Worst.At
	}
	return s
}

// view returns curves along one axis or maps over two, and the values that they show.
func (s *scene) view(ctx context.Context, axes []int) ([]*chart.Panel, sample, error) {
	if len(axes) == 1 {
		return s.curves(ctx, axes[0], s.pair(axes))
	}
	return s.heatMaps(ctx, axes, s.pair(axes))
}

func (s *scene) axis(variable int) chart.Axis {
	side := s.window[variable]
	return chart.Linear(s.source.Variables[variable], chart.Span(side.Lo, side.Hi))
}

func (s *scene) pair(axes []int) pair {
	return pair{s.slice(s.source.Target, axes), s.slice(s.Subject.Approximant, axes)}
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
		box = append(box, s.window[axis])
	}
	return newSurface(p, box)
}

// held says where the variables off these axes are held, or is "" if there are none.
func (s *scene) held(axes []int) string {
	switch values := s.heldValues(axes); {
	case values == "":
		return ""
	case s.Worst == nil:
		return "slice " + values
	default:
		return "slice through the worst point, " + values
	}
}

func (s *scene) heldValues(axes []int) string {
	const most = 5
	var parts []string
	for variable, value := range s.through {
		if !slices.Contains(axes, variable) {
			parts = append(parts, s.source.Variables[variable]+" = "+chart.Minus(s.coordinate(variable, value)))
		}
	}
	if parts == nil {
		return ""
	} else if len(parts) > most {
		parts = append(parts[:most], "…")
	}
	return "at " + strings.Join(parts, ", ")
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

// worstMark rings the largest error on the curve or the map over these axes: the run's,
// unless none was proved largest and the errors drawn hold a larger one.
func (s *scene) worstMark(axes []int, drawn sample) []chart.Mark {
	const clearly = 1.001
	label, worst, at := "worst", s.worstError(), make([]float64, len(axes))
	for k, axis := range axes {
		at[k] = s.through[axis]
	}
	if s.Norm != "sup" || s.Evidence != result.Proved {
		for i, e := range drawn.errors {
			if math.Abs(e) > clearly*math.Abs(worst) && !math.IsInf(e, 0) {
				label, worst = "worst drawn", e
				for k := range at {
					at[k] = drawn.places[k][i]
				}
			}
		}
	}
	if len(axes) == 2 {
		return ring(label, worst, "", chart.Point{X: at[0], Y: at[1]})
	}
	place := " at " + s.source.Variables[axes[0]] + " = " + chart.Typeset(s.coordinate(axes[0], at[0]))
	return ring(label, worst, place, chart.Point{X: at[0], Y: worst})
}

// ring marks the place of an error, unless that is 0 or undefined.
func ring(label string, err float64, place string, at chart.Point) []chart.Mark {
	if err == 0 || isUndefined(err) {
		return nil
	}
	return []chart.Mark{{Label: label + ": " + number(err) + place, Points: []chart.Point{at}, Colour: chart.Ink, Glyph: chart.Glyph{Radius: 3, Hollow: true}}}
}

// coordinate returns a variable's value, with the digits that it takes to find the place in the window.
func (s *scene) coordinate(variable int, value float64) string {
	side := s.window[variable]
	const allDigits = 17
	shared := 0 // the leading digits that the whole window has in common
	if side.Rad() > 0 {
		shared = int(math.Log10(side.Mag() / side.Rad()))
	}
	return show.Rounded(value, min(show.Digits+shared, allDigits))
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
	return []chart.Mark{{Label: epsilonLabel(epsilon, y), Band: true, Points: []chart.Point{{Y: -epsilon}, {Y: epsilon}}, Colour: chart.Green, Width: 0.7, Dashes: chart.Dashed()}}
}

func epsilonLabel(epsilon float64, errors chart.Axis) string {
	if epsilon > errors.Magnitude() {
		return "±ε = " + number(epsilon) + " (off scale)"
	}
	return "±ε = " + number(epsilon)
}
