// Package plot draws results: target against approximant and the error between
// them, as curves in one variable and heat maps in more, and error against size
// over a sweep.
//
// The results must come from a run that kept its cases' subjects, as [Run] does.
//
// A case becomes a scene: its target and approximant, on a window of the domain. The scene chooses
// where to evaluate them, with extra places at kinks and jumps and around the worst point, so that
// the picture hides nothing that the proof found. The values go into rows of panels, which package
// chart draws. A [Figure] is such rows, and a [Gallery] makes figures for a web page.
package plot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"approx/internal/report"
	"approx/internal/show"
	"approx/verify/plot/internal/chart"
	"approx/verify/result"
)

// ErrNothingBuilt is the error of a case that has no approximant to draw.
var ErrNothingBuilt = errors.New("there is nothing to draw: no approximant was built")

// Figure is rows of panels, one under another. The zero Figure is empty.
type Figure struct{ rows []chart.Row }

// Formats returns the formats of [Figure.Encode], which are also their files' extensions.
func Formats() []string { return chart.Formats() }

// View chooses what is drawn of a case. Every variable off its axes is held where the error is worst.
type View struct {
	// Axes, counted from 0, are one for curves or two for heat maps. With none, the maps
	// are over the first two variables, and the curves along the third or the only one.
	Axes []int
	// Zoom, if above 1, magnifies the picture that many times around the worst point.
	Zoom float64
	// Draft takes a quarter of the points, which is enough for a screen.
	Draft bool
	// Units adds what each hidden unit of a network adds to its output, and over two axes its linear regions.
	Units bool
	// KeepRing rings the case's worst point even if drawing finds a worse one, since some text names it.
	KeepRing bool
}

// Case draws the target, the approximant and the error of a case.
func Case(ctx context.Context, c *result.Case, v View) (Figure, error) {
	if c.Subject == nil {
		return Figure{}, ErrNothingBuilt
	}
	parts := partsOf(c.Subject.Case)
	if len(parts) > 1 {
		return drawParts(ctx, c, parts, v)
	}
	s, axes := newScene(c, v.Draft), v.Axes
	s.keepsRing = v.KeepRing
	views := [][]int{axes}
	dim := s.source.Dim()
	switch {
	case len(axes) > 2 || len(axes) == 2 && axes[0] == axes[1] || slices.ContainsFunc(axes, func(a int) bool { return a < 0 || a >= dim }):
		return Figure{}, errors.New("a plot has one axis, or two that differ, among the variables")
	case len(axes) > 0:
	case dim > 2 && s.source.Target == nil && s.source.Data != nil:
		return Figure{[]chart.Row{{Panels: s.residuals()}}}.headed(c), nil
	default:
		views = [][][]int{{{0}}, {{0, 1}}, {{0, 1}, {2}}}[min(dim, 3)-1]
	}
	for axis := 0; axis < s.source.Dim() && v.Zoom > 1; axis++ {
		s = s.zoomed(axis, s.window[axis].Rad()/v.Zoom)
	}
	var f Figure
	for i, axes := range views {
		panels, drawn, err := s.view(ctx, axes)
		if err != nil {
			return Figure{}, err
		}
		f.rows = append(f.rows, chart.Row{Note: s.held(axes), Panels: panels})
		if i == 0 && (s.source.Target != nil || s.source.Data != nil) {
			closer, err := s.magnified(ctx, axes, drawn)
			if err != nil {
				return Figure{}, err
			}
			f.rows = append(f.rows, closer...)
		}
	}
	if v.Units {
		rows, whyNone := s.units(ctx, views[0])
		if whyNone != "" && !v.Draft {
			f.rows[0].Note = join("; ", f.rows[0].Note, "no units are drawn, as "+whyNone)
		}
		f.rows = append(f.rows, rows...)
	}
	return f.headed(c), ctx.Err()
}

// Cases draws the cases of r that kept their subjects, up to that many of them.
func Cases(ctx context.Context, r *result.Result, most int, v View) (all Figure, err error) {
	for _, c := range r.Cases {
		if c.Subject == nil || most == 0 {
			continue
		}
		f, err := Case(ctx, &c, v)
		if err != nil {
			return Figure{}, err
		}
		all, most = all.Above(f), most-1
	}
	return all, nil
}

// headed puts the case's architecture, size and verdict over its figure.
func (f Figure) headed(c *result.Case) Figure {
	top := &f.rows[0]
	top.Title, top.Remark = report.Clean(join(", ", c.Name(), c.Params.String(), report.Size(c.Size))), string(c.Status)
	if c.Error != nil {
		top.Remark = verdict(c.Status, c.NormName()+" error "+strings.NewReplacer("<=", "≤", "~", "≈").Replace(report.Error(c)), c.Evidence)
	} else if len(c.Messages) > 0 {
		reason, _, _ := strings.Cut(c.Messages[0], "\n")
		top.Note = join("; ", report.Clean(reason), top.Note)
	}
	return f
}

// verdict words a finding. One that is undecided names no evidence, lest "proved" be taken for a pass.
func verdict(status result.Status, finding string, evidence result.Evidence) string {
	switch status {
	case result.Pass:
		return join(", ", finding, string(evidence))
	case result.Undecided:
		return join(": ", string(status), finding)
	}
	return join(": ", string(status), join(", ", finding, string(evidence)))
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}

func number(x float64) string { return chart.Typeset(show.Number(x)) }

// Rows returns how many rows of panels f has.
func (f Figure) Rows() int { return len(f.rows) }

// Above returns f with g under it.
func (f Figure) Above(g Figure) Figure { return Figure{slices.Concat(f.rows, g.rows)} }

// Titled returns f with title leading its first heading.
func (f Figure) Titled(title string) Figure {
	rows := slices.Clone(f.rows)
	if len(rows) > 0 {
		rows[0].Title = fmt.Sprintf("%s: %s", report.Clean(title), rows[0].Title)
	}
	return Figure{rows}
}

// Untitled returns f without its headings, for a paper that gives it a caption.
func (f Figure) Untitled() Figure {
	rows := slices.Clone(f.rows)
	for i := range rows {
		rows[i].Title, rows[i].Remark = "", ""
	}
	return Figure{rows}
}

// Encode returns f as a file in one of the [Formats].
func (f Figure) Encode(format string) ([]byte, error) {
	if len(f.rows) == 0 {
		return nil, ErrNothingBuilt
	}
	return chart.Encode(format, f.rows...)
}

// Plots returns f with each panel as an image of its own, so that a narrow page can stack them.
func (f Figure) Plots() (plots []result.Plot, err error) {
	for _, row := range f.rows {
		p := result.Plot{Caption: join("; ", row.Title, row.Remark, row.Note)}
		for _, panel := range row.Panels {
			alone := chart.Row{Panels: []*chart.Panel{panel}}
			svg, err := chart.Encode("svg", alone)
			if err != nil {
				return nil, err
			}
			width, height := chart.Size(alone)
			p.Images = append(p.Images, result.Image{Description: panel.Description, SVG: svg, Width: int(width), Height: int(height)})
		}
		plots = append(plots, p)
	}
	return plots, nil
}
