package plot

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"approx/internal/show"
	"approx/spec"
	"approx/verify/plot/internal/chart"
	"approx/verify/result"
)

const boundWidth = 2.6

// Sweep draws the error of every architecture against its size, on log axes,
// with the theorem's bound and the fitted rate. Where errors fall geometrically,
// or a size is 0, a second panel has sizes on a linear axis. If the size does not vary, the swept
// name takes its place. The figure is empty unless r is a sweep with errors above 0.
func Sweep(r *result.Result) Figure {
	all := allSeries(r)
	x := chooseAbscissa(all)
	if x.of == nil || !slices.ContainsFunc(r.Cases, hasError) {
		return Figure{}
	}
	g := graph{all: all, x: x, norm: r.Cases[0].NormName()}
	places := g.span(x.of)
	panels := []*chart.Panel{g.panel(x.isSize || places.Lo > 0 && places.Hi >= 16*places.Lo)}
	if x.isSize && (places.Lo == 0 || slices.ContainsFunc(all, (*series).geometric)) {
		panels = append(panels, g.panel(false))
	}
	return Figure{[]chart.Row{{Title: "error against " + x.name, Remark: verdict(r.Status, tally(r), r.Evidence()), Panels: panels}}}
}

// tally counts the cases that have the spec's verdict.
func tally(r *result.Result) string {
	all, alike := spec.Plural(len(r.Cases), "case"), 0
	for i := range r.Cases {
		if r.Cases[i].Status == r.Status {
			alike++
		}
	}
	if alike == len(r.Cases) {
		return all
	}
	return fmt.Sprint(alike, " of ", all)
}

// graph is a sweep that is being drawn.
type graph struct {
	all  []*series
	x    abscissa
	norm string
	*chart.Panel
	logX bool
	keys map[string]chart.Mark // the legend's entries for what the architectures share
}

func (g *graph) span(value func(*result.Case) float64) (r chart.Range) {
	for _, s := range g.all {
		for _, c := range s.cases {
			r = r.With(value(c))
		}
	}
	return r
}

// positive makes a value that a log axis lacks into one that is skipped.
func positive(value func(*result.Case) float64) func(*result.Case) float64 {
	return func(c *result.Case) float64 {
		x := value(c)
		if x > 0 {
			return x
		}
		return math.NaN()
	}
}

func hasError(c result.Case) bool { return c.Error != nil && !c.Negligible && errorOf(&c) > 0 }

func boundOf(c *result.Case) float64   { return c.Bound.Or(math.NaN()) }
func epsilonOf(c *result.Case) float64 { return c.Epsilon.Or(math.NaN()) }

func (g graph) panel(logX bool) *chart.Panel {
	g.logX, g.keys = logX, map[string]chart.Mark{}
	g.Panel = &chart.Panel{X: chart.Linear(g.x.name, g.span(g.x.of)).Padded(), Y: g.errorAxis(), Description: "The error against " + g.x.name}
	g.X.Whole = g.x.isSize
	if logX {
		g.X = chart.Log(g.x.name, g.span(positive(g.x.of))).Padded()
	}
	epsilon := g.span(positive(epsilonOf))
	if epsilon.Lo > 0 && epsilon.Lo == epsilon.Hi {
		g.add("ε = "+number(epsilon.Lo), chart.Mark{Points: g.across(epsilon.Lo), Colour: chart.Grey, Width: 0.5})
	}
	for i, s := range g.all {
		g.drawSeries(i, s)
	}
	for _, label := range slices.Sorted(maps.Keys(g.keys)) {
		g.Marks = append(g.Marks, g.keys[label])
	}
	return g.Panel
}

// errorAxis holds the errors, and as much of the bounds as does not flatten them.
func (g *graph) errorAxis() chart.Axis {
	const headroom = 1e3
	label, errors := g.norm+" error", g.span(positive(errorOf))
	for _, value := range []func(*result.Case) float64{boundOf, epsilonOf} {
		more := g.span(positive(value))
		if more.Hi > 0 {
			errors = errors.With(min(more.Hi, headroom*errors.Hi), min(max(more.Lo, errors.Lo/headroom), errors.Lo))
		}
	}
	if g.span(errorOf).Lo == 0 {
		errors = errors.With(errors.Lo / 10) // for the zeros
	}
	return chart.Log(label, errors).Padded()
}

func (g *graph) across(y float64) []chart.Point {
	return []chart.Point{{X: g.X.Lo, Y: y}, {X: g.X.Hi, Y: y}}
}

// add draws a mark whose meaning the legend gives once, in grey, for all architectures.
func (g *graph) add(meaning string, m chart.Mark) {
	if slices.ContainsFunc(m.Points, func(p chart.Point) bool { return !math.IsNaN(p.X + p.Y) }) {
		g.Marks = slices.Insert(g.Marks, 0, m) // under every architecture's errors
		m.Label, m.Points, m.Colour = meaning, nil, chart.Grey
		if m.Width == boundWidth {
			m.Colour = chart.Pale(m.Colour)
		}
		g.keys[meaning] = m
	}
}

// style returns the i-th look. Colours and shapes cycle with different periods.
func style(i int) chart.Mark {
	colours := []color.RGBA{chart.Blue, chart.Vermilion, chart.Green, chart.Purple, chart.Orange, chart.Ink, chart.Sky}
	glyphs := []chart.Glyph{{}, {Corners: 4, Turn: 0.125}, {Corners: 3}, {Corners: 4}, {Corners: 5}}
	m := chart.Mark{Colour: colours[i%len(colours)], Glyph: glyphs[i%len(glyphs)], Width: 0.9}
	m.Glyph.Radius = 1.9
	return m
}

func (g *graph) drawSeries(i int, s *series) {
	const mostLooks = 14
	strands, look := s.strands(g.x), style(i)
	apart := len(strands) > 1 && len(strands)*len(g.all) <= mostLooks // each strand gets a look of its own
	if apart {
		g.drawFit(s, chart.Grey, true)
	} else {
		entry := look
		entry.Label = s.name + g.drawFit(s, look.Colour, false)
		if len(s.cases) == 0 {
			entry.Label += " (not measured)"
		}
		g.Marks = append(g.Marks, entry)
	}
	for k, part := range strands {
		if apart {
			look = style(i*len(strands) + k)
			look.Label = s.name + ", " + part.others
		}
		g.drawStrand(part.cases, look)
	}
}

// drawFit returns in words the slope that is straight on these axes, and draws
// its line if that is the better of the two fits. alone gives the line its own entry in the legend.
func (g *graph) drawFit(s *series, colour color.RGBA, alone bool) string {
	name, slope, transform := "decay", s.fit.Decay, identity
	if g.logX {
		name, slope, transform = "rate", s.fit.Rate, math.Log
	}
	l, ok := s.line(slope, transform)
	suits := g.logX != s.geometric()
	if !ok || !s.isFittedAgainst(g.x) || !suits && !g.logX {
		return ""
	}
	words, meaning := fmt.Sprintf(", %s %s", name, chart.Minus(show.Rounded(l.slope, 3))), "fit"
	if alone {
		meaning = "all " + s.name + words
	}
	at := func(n float64) chart.Point { return chart.Point{X: n, Y: math.Exp(l.intercept + l.slope*transform(n))} }
	if suits {
		g.add(meaning, chart.Mark{Points: []chart.Point{at(l.first), at(l.last)}, Colour: colour, Width: 0.8, Dashes: chart.Dotted()})
	}
	return words
}

func (g *graph) drawStrand(cases []*result.Case, look chart.Mark) {
	const crowded, loose = 40, 1.1
	if len(cases) > crowded {
		look.Glyph.Radius = 0.8
	}
	// A bound is often attained, so it is drawn wide and pale to show from under the errors.
	bounds := chart.Mark{Colour: chart.Pale(look.Colour), Width: boundWidth}
	zeros := chart.Mark{Colour: look.Colour, Glyph: chart.Glyph{Radius: 2, Corners: 3, Turn: 0.5, Hollow: true}}
	ranges := chart.Mark{Colour: look.Colour, Width: 0.4}
	for _, c := range cases {
		x := g.x.of(c)
		if math.IsNaN(x) { // it has no size, so it is a level to compare with
			look.Points = append(append(look.Points, g.across(errorOf(c))...), chart.Point{X: x})
			continue
		}
		look.Points = append(look.Points, chart.Point{X: x, Y: errorOf(c)})
		bounds.Points = append(bounds.Points, chart.Point{X: x, Y: boundOf(c)})
		if errorOf(c) == 0 {
			zeros.Points = append(zeros.Points, chart.Point{X: x, Y: g.Y.Value(0.03)})
		}
		if lower, ok := c.Error.Lower.Get(); ok && !c.Negligible && c.Error.Upper.Or(g.Y.Hi) > loose*lower {
			ranges.Points = append(ranges.Points, chart.Point{X: x, Y: max(lower, g.Y.Lo)}, chart.Point{X: x, Y: c.Error.Upper.Or(g.Y.Hi)}, chart.Point{X: math.NaN()})
		}
	}
	g.add("bound", bounds)
	g.add("exactly 0", zeros)
	g.add("enclosure", ranges)
	g.Marks = append(g.Marks, look)
}
