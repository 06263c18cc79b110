// Package chart draws curves, dots and heat maps on gonum/plot, in one style.
// It knows nothing of specs.
//
// A [Panel] is one pair of axes with what is drawn on them, a [Row] is panels side by side, and [Encode]
// writes rows one under another. [Envelope] reduces a long curve to the few points that draw the same.
//
// gonum is handed only coordinates in the unit square, since its own scales
// panic or loop on ranges that are empty, huge or reach 0 on a log axis.
package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panel is one pair of axes and what is drawn on them.
type Panel struct {
	Description string // says what it shows to those who cannot see it
	X, Y        Axis
	Heat        *Heat // lies under the marks, if there is one
	Marks       []Mark
}

// A page is as wide as the text of a two-column paper. It holds two plain
// panels, or three with heat maps, side by side.
const (
	pageWidth   = 492
	plainHeight = 168
	heatHeight  = 156
	margin      = 5
	gutter      = 52 // about what the upright axis and the margins take of a panel's width
)

func (p *Panel) width() vg.Length {
	if p.Heat != nil {
		return pageWidth / 3
	}
	return pageWidth / 2
}

// upperHeight is the height without the legend.
func (p *Panel) upperHeight() vg.Length {
	if p.Heat != nil {
		return heatHeight + barHeight
	}
	return plainHeight
}

func (p *Panel) height() vg.Length {
	return p.upperHeight() + p.legend().height() + margin
}

// draw fills c from its top down.
func (p *Panel) draw(c draw.Canvas) {
	c = draw.Crop(c, margin, -margin, 0, 0)
	upper, rest := cut(c, p.upperHeight())
	upper.Max.Y -= margin
	axes := newPlot(p.X, p.Y, p.width()-gutter)
	if p.Heat != nil {
		var bar draw.Canvas
		upper, bar = cut(upper, heatHeight-margin)
		axes.Add(painter(func(area draw.Canvas) { p.Heat.draw(area, p.X, p.Y) }))
		area := axes.DataCanvas(upper)
		p.Heat.drawBar(bar, area.Min.X, area.Max.X)
	} else {
		axes.Add(painter(p.drawGrid))
	}
	axes.Add(painter(func(area draw.Canvas) {
		for _, m := range p.Marks {
			m.draw(area, p.X, p.Y)
		}
	}))
	axes.Draw(upper)
	p.legend().draw(rest)
}

func (p *Panel) drawGrid(c draw.Canvas) {
	style := draw.LineStyle{Color: faint, Width: 0.3}
	_, ticks := p.Y.ticks(upright)
	for _, t := range ticks {
		if !t.IsMinor() {
			c.StrokeLine2(style, c.Min.X, c.Y(t.Value), c.Max.X, c.Y(t.Value))
		}
	}
}

// cut returns the top of c, of that height, and the rest.
func cut(c draw.Canvas, height vg.Length) (top, rest draw.Canvas) {
	top, rest = c, c
	top.Min.Y, rest.Max.Y = c.Max.Y-height, c.Max.Y-height
	return top, rest
}

func newPlot(x, y Axis, width vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	x.configure(&p.X, width)
	y.configure(&p.Y, upright)
	p.X.Tick.Label.YAlign -= 0.15 // clear of the ticks
	return p
}

// painter is a plot.Plotter that is told the area within the axes.
type painter func(draw.Canvas)

func (paint painter) Plot(c draw.Canvas, _ *plot.Plot) { paint(c) }
