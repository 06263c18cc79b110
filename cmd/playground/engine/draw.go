package engine

import (
	"context"
	"strings"

	"approx/internal/parallel"
	"approx/verify/plot"
	"approx/verify/result"
)

// mostDrawn is how many architectures of a spec get plots of their own.
const mostDrawn = 6

// A Drawing is the plots of one spec, or of an answer.
type Drawing struct {
	Spec  int    `json:"spec"`
	Plots []Plot `json:"plots,omitempty"`
}

// A Plot is a row of pictures.
type Plot struct {
	Caption string  `json:"caption"`
	Images  []Image `json:"images,omitempty"`
}

// An Image is one picture.
type Image struct {
	Description string `json:"description"`
	SVG         []byte `json:"svg"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
}

func (s *checkedSpec) drawing(ctx context.Context, index int, v View) *Drawing {
	return &Drawing{Spec: index, Plots: render(func() (plot.Figure, error) { return s.figure(ctx, v.Cases[index], v.forScreen()) })}
}

// figure draws the spec's sweep, if it has one, above the cases that are shown.
func (s *checkedSpec) figure(ctx context.Context, label string, v plot.View) (plot.Figure, error) {
	cases, err := plot.Cases(ctx, &result.Result{Cases: s.shown(ctx, label)}, mostDrawn, v)
	return plot.Sweep(&s.result).Above(cases), err
}

func (v View) forPaper() plot.View { return plot.View{Zoom: v.Zoom, Units: v.Units} }

func (v View) forScreen() plot.View {
	view := v.forPaper()
	view.Draft = !v.Units // a draft shows only some of them
	return view
}

// render returns a figure's pictures, or a caption that says why there are none.
func render(draw func() (plot.Figure, error)) []Plot {
	var rows []result.Plot
	err := parallel.Protect(func() error {
		figure, err := draw()
		if err != nil {
			return err
		}
		rows, err = figure.Plots()
		return err
	})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return []Plot{{Caption: "No plots: " + cause}}
	}
	return newPlots(rows)
}

func newPlots(rows []result.Plot) (plots []Plot) {
	for _, row := range rows {
		p := Plot{Caption: row.Caption}
		for _, image := range row.Images {
			p.Images = append(p.Images, Image(image))
		}
		plots = append(plots, p)
	}
	return plots
}
