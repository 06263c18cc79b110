package plot

import (
	"context"
	"math"
	"slices"
	"strings"

	"approx/eval"
	"approx/eval/interval"
	"approx/internal/resolve"
	"approx/internal/show"
	"approx/verify/plot/internal/chart"
	"approx/verify/result"
)

// scene is a case that is being drawn.
type scene struct {
	*result.Case
	source *resolve.Case
	// through is the point that every slice passes: the worst, else the middle of the domain.
	through   []float64
	window    eval.Box // the part of the domain that is drawn
	draft     bool
	keepsRing bool
}

func newScene(c *result.Case, draft bool) *scene {
	s := &scene{Case: c, source: c.Subject.Case, through: c.Subject.Case.Domain.Centre(), window: c.Subject.Case.Domain, draft: draft}
	if c.Worst != nil {
		s.through = c.Worst.At
	} else if s.source.Region != nil && s.source.Region.Point != nil {
		s.through = s.source.Region.Point
	}
	return s
}

// view returns curves along one axis or maps over two, and the values that they show.
func (s *scene) view(ctx context.Context, axes []int) ([]*chart.Panel, sample, error) {
	if s.source.Target == nil && s.source.Data == nil {
		panel, err := s.alone(ctx, axes)
		return []*chart.Panel{panel}, sample{}, err
	}
	if len(axes) == 1 {
		return s.curves(ctx, axes[0], s.pair(axes))
	}
	return s.heatMaps(ctx, axes, s.pair(axes))
}

// zoomed returns the scene with a window that reaches only so far from the worst point along an axis.
func (s scene) zoomed(axis int, reach float64) *scene {
	side, at := s.window[axis], s.through[axis]
	s.window = slices.Clone(s.window)
	s.window[axis] = interval.Interval{Lo: max(at-reach, side.Lo), Hi: min(at+reach, side.Hi)}
	return &s
}

func (s *scene) axis(variable int) chart.Axis {
	side := s.window[variable]
	return chart.Linear(s.source.Variables[variable], chart.Span(side.Lo, side.Hi))
}

func (s *scene) pair(axes []int) pair {
	condition := s.source.Region.Condition()
	p := pair{approximant: s.slice(s.Subject.Approximant.Where(condition), axes), region: s.slice(condition, axes)}
	if s.source.Target == nil {
		return p
	}
	p.target = s.slice(s.source.Target.Where(condition), axes)
	if s.source.Weight != nil {
		p.weight = s.slice(s.source.Weight.Of(s.source.Target).Where(condition), axes)
	}
	return p
}

// affordable returns at how many points to evaluate a pair.
func (s *scene) affordable(least, most int, p pair) int {
	if s.draft {
		most /= 4
	}
	for _, f := range []*surface{p.target, p.approximant} {
		if f != nil {
			most = min(most, work/max(f.cost, 1))
		}
	}
	return max(least, most)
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
			place := slices.Index(axes, variable)
			if place >= 0 {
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
	values := s.heldValues(axes)
	switch {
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

// coordinate returns a variable's value, with the digits that it takes to find the place in the window.
func (s *scene) coordinate(variable int, value float64) string {
	side := s.window[variable]
	const allDigits = 17
	if math.Abs(value) < 1e-7*side.Rad() {
		return "0"
	}
	shared := 0 // the leading digits that the whole window has in common
	if side.Rad() > 0 {
		shared = int(math.Log10(side.Mag() / side.Rad()))
	}
	return show.Rounded(value, min(show.Digits+shared, allDigits))
}
