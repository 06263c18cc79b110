package chart

import (
	"image"
	"image/color"
	"math"

	"approx/internal/floating"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const barHeight, limitWidth = 31, 1.2

// Heat is a square of values shown as colours, with a bar that gives their scale.
type Heat struct {
	Side   int
	Values []float64 // Side rows, from the bottom up; one that is not finite is grey
	// Excluded, unless nil, says which of the values are left blank.
	Excluded []bool
	Dots     []Dot // values at scattered places; with these, Side may be 0
	Scale    Axis
	Signed   bool    // the scale is centred on 0, which is white
	Limit    float64 // if positive, ±Limit are marked on the bar
}

// LimitKey returns the legend's entry for the marks of a Heat's Limit.
func LimitKey(label string) Mark {
	return Mark{Label: label, Colour: Green, Width: limitWidth, upright: true}
}

// Dot is a value at a place.
type Dot struct {
	Point
	Value float64
}

// Span returns the range of the values.
func (h *Heat) Span() Range {
	span := Span(h.Values...)
	for _, d := range h.Dots {
		span = span.With(d.Value)
	}
	return span
}

// Stamp puts value in the cell at a place in the unit square, unless one further from 0 is there.
func (h *Heat) Stamp(x, y, value float64) {
	column, row := min(int(clamp(x)*float64(h.Side)), h.Side-1), min(int(clamp(y)*float64(h.Side)), h.Side-1)
	cell := &h.Values[row*h.Side+column]
	if math.Abs(value) > math.Abs(*cell) {
		*cell = value
	}
}

// shades is odd, so that a signed scale has one for 0.
const shades = 127

// palette returns the shades, and then grey. They run through stops of viridis,
// whose lightness rises steadily, or of ColorBrewer's blue to red.
func (h *Heat) palette() (palette color.Palette) {
	stops := []int{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}
	if h.Signed {
		stops = []int{0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xfafafa, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b}
	}
	for i := range shades {
		place := float64(i*(len(stops)-1)) / (shades - 1)
		k := min(int(place), len(stops)-2)
		blend := func(shift int) uint8 {
			from, to := float64(stops[k]>>shift&0xff), float64(stops[k+1]>>shift&0xff)
			return uint8(math.Round(from + (place-float64(k))*(to-from)))
		}
		palette = append(palette, color.RGBA{blend(16), blend(8), blend(0), 0xff})
	}
	return append(palette, Blank)
}

// shade returns the place of a value's colour in the palette.
func (h *Heat) shade(value float64) uint8 {
	if !floating.Finite(value) {
		return shades
	}
	return uint8(math.Round(clamp(h.Scale.Unit(value)) * (shades - 1)))
}

func (h *Heat) draw(c draw.Canvas, x, y Axis) {
	if h.Side > 0 {
		palette := h.palette()
		if h.Excluded != nil {
			palette = append(palette, color.White)
		}
		img := image.NewPaletted(image.Rect(0, 0, h.Side, h.Side), palette)
		for i, value := range h.Values {
			shade := h.shade(value)
			if h.Excluded != nil && h.Excluded[i] {
				shade = shades + 1
			}
			img.SetColorIndex(i%h.Side, h.Side-1-i/h.Side, shade)
		}
		c.DrawImage(c.Rectangle, img)
	}
	h.drawDots(c, x, y)
}

// drawDots draws the dots of each shade together. Of very many, it keeps the furthest from 0 in each neighbourhood.
func (h *Heat) drawDots(c draw.Canvas, x, y Axis) {
	const cells = 64
	dots, glyph := h.Dots, Glyph{Radius: min(max(vg.Length(25/math.Sqrt(float64(len(h.Dots)))), 1), 2.6)}
	if len(dots) > fewPoints {
		dots, glyph.Corners = make([]Dot, cells*cells), 4
		for i := range dots {
			dots[i].X = math.NaN()
		}
		for _, d := range h.Dots {
			column, row := min(int(clamp(x.Unit(d.X))*cells), cells-1), min(int(clamp(y.Unit(d.Y))*cells), cells-1)
			kept := &dots[row*cells+column]
			if !(math.Abs(d.Value) < math.Abs(kept.Value)) {
				*kept = d
			}
		}
	}
	rim, marks := Mark{Colour: Grey, Glyph: Glyph{Radius: glyph.Radius + 0.3}}, make([]Mark, shades+1)
	for _, d := range dots {
		m := &marks[h.shade(d.Value)]
		m.Points = append(m.Points, d.Point)
		if glyph.Corners == 0 {
			rim.Points = append(rim.Points, d.Point)
		}
	}
	rim.draw(c, x, y) // shows a white dot on the white page
	for i, colour := range h.palette() {
		marks[i].Colour, marks[i].Glyph = colour.(color.RGBA), glyph
		marks[i].draw(c, x, y)
	}
}

// drawBar draws the scale in c, from left to right.
func (h *Heat) drawBar(c draw.Canvas, left, right vg.Length) {
	// The two rows keep a renderer that smooths images from fading the bar's edges.
	ramp := image.NewPaletted(image.Rect(0, 0, shades, 2), h.palette())
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % shades)
	}
	bar := newPlot(h.Scale, h.Scale, right-left)
	bar.HideY()
	bar.Y.Label.Text = ""
	bar.Add(painter(func(area draw.Canvas) {
		area.DrawImage(area.Rectangle, ramp)
		for _, limit := range []float64{-h.Limit, h.Limit} {
			unit := h.Scale.Unit(limit)
			if h.Limit > 0 && unit == clamp(unit) {
				area.StrokeLine2(draw.LineStyle{Color: Green, Width: limitWidth}, area.X(unit), area.Min.Y, area.X(unit), area.Max.Y+1.5)
			}
		}
	}))
	c.Min.X, c.Max.X, c.Max.Y = left, right, c.Max.Y-3
	bar.Draw(c)
}
